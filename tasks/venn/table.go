package venn

import (
	"math/bits"
	"slices"
	"sync"

	"winnow/generator"
	"winnow/generator/rng"
)

// A row of a table is a way to fill the diagram. Its contenders are the regions that could hold the marked icon: each
// has a decoy, and a number of targets that no other has.
//
// Two things keep the answer hidden. A row has one weight for all its contenders, so without the marker each is as
// likely as the next. And many rows share their totals, so a region's total says little about its targets.
type row struct {
	// counts holds the contenders' numbers of targets, in rising order.
	counts []int
	// totals holds the regions' numbers of icons: the contenders' first, in rising order.
	totals [regions]int
	weight int
}

// table holds, under each answer, the rows that have it and their weights.
type table map[int]column

type column struct {
	rows    []row
	weights []int
}

// spareIcons is what an item needs beside the counted icons: the marked one, a target elsewhere and a second decoy.
const spareIcons = 3

// tables keeps each table under its two ranges, since making one takes far longer than drawing from it.
var tables sync.Map

func tableFor(answers, objects generator.Value) table {
	key := [2]generator.Value{answers, objects}
	if known, ok := tables.Load(key); ok {
		return known.(table)
	}
	rows := rowsFor(answers, objects)
	balance(rows, answers)
	t := table{}
	for _, row := range rows {
		for _, count := range row.counts {
			t[count] = column{append(t[count].rows, row), append(t[count].weights, row.weight)}
		}
	}
	tables.Store(key, t)
	return t
}

// The weights that rows start from. They were tuned on the standard ranges, where icons are scarce: a further contender
// makes the marker matter more, but leaves too few decoys to level the totals.
const (
	fullWeight = 1 << 24
	// A row with one contender more than can be levelled weighs this much, in percent of one without.
	extraContenderPercent = 20
	// A lone contender gives the answer away, so it serves only where nothing else fits.
	loneContenderDivisor = 1000
	// Each icon that an item lacks to level all four regions divides its weight by this.
	missingIconDivisor = 2
)

func rowsFor(answers, objects generator.Value) []row {
	var rows []row
	span, level := answers.Hi-answers.Lo+1, answers.Hi+1
	weight := fullWeight
	for n := objects.Hi; n >= objects.Lo; n-- {
		levelled := min(regions, span, n/level)
		for contenders := levelled; contenders <= min(regions, levelled+1); contenders++ {
			share := weight
			if contenders == 1 {
				share /= loneContenderDivisor
			} else if contenders > levelled {
				share = share * extraContenderPercent / 100
			}
			totals := totalsFor(n, contenders, level)
			sets := countSets(answers, totals[:contenders])
			for _, counts := range sets {
				rows = append(rows, row{counts, totals, max(1, share/len(sets)/contenders)})
			}
		}
		if n <= min(regions, span)*level {
			weight /= missingIconDivisor
		}
	}
	return rows
}

// totalsFor shares out n icons. A region with level icons could hold any answer, so the last contender gets that many
// first, and the others come as near to it as they can. What is left goes to the emptiest regions.
func totalsFor(n, contenders, level int) (totals [regions]int) {
	totals[contenders-1] = level
	for range n - level {
		open := totals[:contenders]
		if slices.Min(open) >= level {
			open = totals[:]
		}
		open[slices.Index(open, slices.Min(open))]++
	}
	slices.Sort(totals[:contenders])
	return totals
}

// countSets lists the sets of different answers that leave room for a decoy under each of the rising totals.
func countSets(answers generator.Value, totals []int) (sets [][]int) {
	for members := range uint(1) << (answers.Hi - answers.Lo + 1) {
		if bits.OnesCount(members) != len(totals) {
			continue
		}
		var counts []int
		for rest := members; rest != 0; rest &= rest - 1 {
			counts = append(counts, answers.Lo+bits.TrailingZeros(rest))
		}
		if fits(counts, totals) {
			sets = append(sets, counts)
		}
	}
	return sets
}

func fits(counts, totals []int) bool {
	for i, count := range counts {
		if count >= totals[i] {
			return false
		}
	}
	return true
}

// balance scales the weights until the rows of every answer weigh the same (iterative proportional fitting). Then
// drawing an answer and one of its rows is the same as drawing a row and any of its contenders.
func balance(rows []row, answers generator.Value) {
	const rounds, goal = 40, 1 << 30
	for range rounds {
		for answer := answers.Lo; answer <= answers.Hi; answer++ {
			sum := 0
			for _, row := range rows {
				if slices.Contains(row.counts, answer) {
					sum += row.weight
				}
			}
			for i, row := range rows {
				if slices.Contains(row.counts, answer) {
					rows[i].weight = max(1, row.weight*goal/sum)
				}
			}
		}
	}
}

// deal fills the regions so that the marked one holds answer targets.
func (t table) deal(r *rng.Rand, answer int, marked Region) (tallies [regions]tally) {
	row := t[answer].rows[r.Weighted(t[answer].weights)]
	counts := slices.Clone(row.counts)
	for ok := false; !ok; ok = fits(counts, row.totals[:]) {
		rng.Shuffle(r, counts)
	}
	if len(counts) == 1 {
		// Some target must always lie elsewhere.
		counts = append(counts, 1)
	}
	places := r.Perm(regions)
	i, j := slices.Index(counts, answer), slices.Index(places, int(marked))
	places[i], places[j] = places[j], places[i]
	for i, place := range places {
		tallies[place].total = row.totals[i]
		if i < len(counts) {
			tallies[place].targets = counts[i]
		}
	}
	return tallies
}
