package abacus

import (
	"fmt"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/generator/rng"
)

const (
	oneBead   = "one_bead"
	lowerBead = "lower_bead"
	upperBead = "upper_bead"
	unrelated = "unrelated"
)

var (
	digitsParam = generator.Param{
		Name: "digits", Label: "Digits", Help: "The digits that a rod can show.",
		Kind: generator.Range, Max: 9, Default: generator.Span(0, 9),
	}
	confusionParam = generator.Param{
		Name: "confusion", Label: "Wrong digits differ by",
		Help: "How the two digits that the cards offer for a rod differ: by any one bead, by a lower or the upper bead, or in any way.",
		Kind: generator.Choice, Choices: []string{oneBead, lowerBead, upperBead, unrelated},
		Default: generator.Chosen(oneBead), Hard: new(generator.Chosen(lowerBead)),
	}
)

// confusable lists the pairs of digits within a range that differ in the named way.
func confusable(digits generator.Value, confusion string) [][2]int {
	pairs := make([][2]int, 0, 16)
	for a := digits.Lo; a <= digits.Hi; a++ {
		for b := a + 1; b <= digits.Hi; b++ {
			lower, upper := b-a == 1 && b != upperWorth, b-a == upperWorth
			if confusion == unrelated || lower && confusion != upperBead || upper && confusion != lowerBead {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	return pairs
}

func validateValues(p generator.Params) error {
	for _, confusion := range confusionParam.Choices {
		chosen := p.Of(confusionParam).Choice
		if (chosen == confusion || chosen == generator.Any) && len(confusable(p.Of(digitsParam), confusion)) == 0 {
			return digitsParam.Refuse(fmt.Sprintf("%s has no two digits that suit confusion=%s", p.Of(digitsParam), confusion))
		}
	}
	return nil
}

// drawValues returns six values made of two confusable digits a rod. Of the eight combinations it leaves out two
// opposite ones, so that each digit is on three cards and each card has two neighbours: no card stands out, and each
// rod rules out half of them.
func drawValues(d *generator.Draw) []int {
	const combinations = 1 << rods
	pairs := confusable(d.Params.Of(digitsParam), d.Choice(confusionParam))
	var offered [rods][2]int
	for rod := range offered {
		offered[rod] = rng.Pick(d.Rand, pairs)
	}
	values, omitted := make([]int, 0, combinations), d.Intn(combinations)
	for bits := range combinations {
		if bits != omitted && bits != combinations-1-omitted {
			values = append(values, Digits{offered[0][bits&1], offered[1][bits>>1&1], offered[2][bits>>2]}.Value())
		}
	}
	return values
}

// differingRods counts the rods on which two values differ.
func differingRods(a, b int) (count int) {
	for rod, digit := range digitsOf(a) {
		count += min(1, geom.Abs(digit-digitsOf(b)[rod]))
	}
	return count
}
