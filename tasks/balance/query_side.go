package balance

import (
	"slices"
	"strconv"

	"winnow/generator"
	"winnow/prompts"
	"winnow/tasks/cards"
)

var (
	labels = cards.Letters(len(relations))

	effortParam = generator.Param{
		Name: "effort", Label: "Substitution steps",
		Help: "How many uses of the scales settle a query: adding one scale to another is 2, and twice one to another 3.",
		Kind: generator.Range, Min: 2, Max: 12, Default: generator.Span(2, 4), Hard: new(generator.Span(3, 12)),
	}
	objectsParam = generator.Param{
		Name: "scale_objects", Label: "Objects on a scale", Help: "The most objects on the two pans of a scale together.",
		Kind: generator.Integer, Min: 5, Max: scaleObjects, Default: generator.Exactly(6), Hard: new(generator.Exactly(scaleObjects)),
	}
	heaviestParam = generator.Param{
		Name: "heaviest", Label: "Heaviest weight", Help: "The largest number on a weight.",
		Kind: generator.Integer, Min: 12, Max: maxWeight, Default: generator.Exactly(maxWeight),
	}
)

var querySide = generator.Define(generator.Spec[*Scene]{
	Info: generator.Info{
		ID: "task_puzzles__balance_scale__query_side_relation_label", Version: 1, Core: true,
		Title: "Balance: heavier side", Summary: "Use three level scales to tell which of two pans is heavier, if they settle it.",
		AnswerType: generator.StringAnswer, AnnotationType: generator.BBox,
		Params: []generator.Param{effortParam, objectsParam, heaviestParam, variantParam},
	},
	Answers: func(generator.Params) []string { return labels },
	Sample:  sampleQuerySide,
	Solve:   (*Scene).solve,
	Key:     (*Scene).key,
	Facts: []generator.FactOf[*Scene]{
		{Name: "relation", Help: "What the right card says: left, right, balanced or not_determined.", Of: func(s *Scene) string {
			return string(implied(claimsOf(s.Scales[:]), s.Query.load()))
		}},
		{Name: effortParam.Name, Help: "How many uses of the scales settle the query, or 0 if none do.", Of: func(s *Scene) string {
			p := s.puzzle()
			return strconv.Itoa(effort([scaleCount]vector{p.scales[0].counts, p.scales[1].counts, p.scales[2].counts}, p.query.counts))
		}},
		{Name: "token_count", Help: "The objects and weights in the picture.", Of: func(s *Scene) string { return strconv.Itoa(len(s.tokens())) }},
		{Name: "query_tokens", Help: "The objects and weights on the query's pans.", Of: func(s *Scene) string {
			return strconv.Itoa(len(s.Query.Left) + len(s.Query.Right))
		}},
		{Name: "largest_number", Help: "The largest number on a weight, or 0.", Of: func(s *Scene) string { return strconv.Itoa(largest(s.tokens())) }},
		{Name: variantParam.Name, Help: variantParam.Help, Of: func(s *Scene) string { return s.Look.Variant }},
	},
	Shortcuts: shortcuts,
	Ask: func(*Scene) generator.Question {
		return generator.Question{Keys: prompts.Keys{Scene: "balance_scale", Task: "balance_scale_query", Query: "query_side_relation_label"}}
	},
	Trace: (*Scene).trace,
})

func sampleQuerySide(d *generator.Draw) (*Scene, string, bool) {
	lim := limits{
		objects: d.Params.Of(objectsParam).Lo, heaviest: d.Params.Of(heaviestParam).Lo,
		effort: d.Params.Of(effortParam),
	}
	const tries = 1000
	var puzzles quartet
	for range tries {
		if !drawQuartet(d.Rand, lim, &puzzles) {
			continue
		}
		set, truth := cards.Deal(d.Rand, labels, relations[:])
		if d.Bool() {
			puzzles.mirror()
		}
		p := puzzles[slices.Index(relations[:], truth.Value)].shuffled(d.Rand)
		s := &Scene{Query: newScale("query", "Query", p.query, NotDetermined), Cards: set, Look: drawLook(d)}
		for i, l := range p.scales {
			number := strconv.Itoa(i + 1)
			s.Scales[i] = newScale("scale_"+number, "Scale "+number, l, Balanced)
		}
		return s, truth.Label, true
	}
	return nil, "", false
}

func (s *Scene) tokens() (tokens []Token) {
	for _, scale := range s.all() {
		tokens = append(append(tokens, scale.Left...), scale.Right...)
	}
	return tokens
}

func largest(tokens []Token) (number int) {
	for _, token := range tokens {
		number = max(number, token.Weight)
	}
	return number
}
