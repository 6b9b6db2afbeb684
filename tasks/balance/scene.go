package balance

import (
	"slices"
	"strconv"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/generator/paint"
	"winnow/generator/rng"
	"winnow/tasks/cards"
)

// Scene is three scales, a query of two loose pans, and cards with relations.
type Scene struct {
	Scales [scaleCount]Scale
	Query  Scale
	Cards  cards.Set[Relation]
	Look   Look

	// weights level the scales, as others may. Only editing reads them.
	weights vector
	// loaded is the scales before a run of changes to the weights. Each change starts from it, so that none leaves a mark
	// on the next.
	loaded *[scaleCount]Scale
}

var (
	relations    = [...]Relation{Left, Right, Balanced, NotDetermined}
	relationText = map[Relation]string{
		Left: "Left is heavier", Right: "Right is heavier", Balanced: "Balanced", NotDetermined: "Cannot determine",
	}
	anyRelation = cards.OneOf(relations[:], func(r Relation) string { return relationText[r] })

	gridsBelow = []cards.Grid{
		{Columns: 4, Min: geom.Size{W: 252, H: 64}, Max: geom.Size{W: 262, H: 100}},
		{Columns: 2, Min: geom.Size{W: 280, H: 58}, Max: geom.Size{W: 460, H: 80}},
	}
	gridsBeside = []cards.Grid{
		{Columns: 1, Min: geom.Size{W: 290, H: 62}, Max: geom.Size{W: 460, H: 96}},
		{Columns: 2, Min: geom.Size{W: 222, H: 164}, Max: geom.Size{W: 244, H: 184}},
	}
)

func (s *Scene) Size() geom.Size { return geom.Size{W: 1120, H: 840} }

// Layout sets the four panels in two rows above the cards, or the scales in a column beside the query and the cards.
func (s *Scene) Layout(r *rng.Rand) bool {
	const gap = 14
	page := s.Size().Box().Inset(r.Between(14, 26))
	width := (page.W() - gap) / 2
	cell := func(column, row, height int) geom.Box {
		return geom.Rect(0, 0, width, height).Add(page.Min()).Add(geom.Pt(column*(width+gap), row*(height+gap)))
	}
	area, grids := page, gridsBelow
	if height := r.Between(276, 310); r.Bool() {
		for i := range s.Scales {
			s.Scales[i].Box = cell(i%2, i/2, height)
		}
		s.Query.Box = cell(1, 1, height)
	} else {
		for i := range s.Scales {
			s.Scales[i].Box = cell(0, i, (page.H()-2*gap)/scaleCount)
		}
		s.Query.Box = cell(1, 0, s.Scales[0].Box.H())
		area.X0, grids = s.Query.Box.X0, gridsBeside
	}
	area.Y0 = s.Query.Box.Y1 + gap
	return s.Cards.Arrange(r, area, grids...)
}

// all returns the scales and then the query.
func (s *Scene) all() []Scale { return slices.Concat(s.Scales[:], []Scale{s.Query}) }

func (s *Scene) Check() error {
	for _, scale := range s.all() {
		if err := scale.Check(); err != nil {
			return err
		}
	}
	if s.Query.load() == (load{}) {
		return fault("the query has the same load on both pans", s.Query)
	}
	return nil
}

func (s *Scene) Candidates() []geom.Box { return s.Cards.Boxes() }

func (s *Scene) Paint(c *paint.Canvas) {
	for _, scale := range s.all() {
		scale.Paint(c, s.Look)
	}
	s.Cards.Paint(c, 25, anyRelation.Text)
}

func (s *Scene) solve() (generator.Solution, error) {
	relation, err := relate(s.Scales[:], s.Query)
	if err != nil {
		return generator.Solution{}, err
	}
	return s.Cards.Pick(relation, anyRelation)
}

func (s *Scene) puzzle() puzzle {
	p := puzzle{query: s.Query.load()}
	for i, scale := range s.Scales {
		p.scales[i] = scale.load()
	}
	return p
}

// key is the same whatever the objects are called, and in whatever order and direction the scales stand.
func (s *Scene) key() string {
	p := s.puzzle()
	var least [scaleCount + 1]load
	for i, names := range permutations {
		var loads [scaleCount + 1]load
		for j, l := range p.scales {
			if loads[j] = l.renamed(names); loads[j].compare(load{}) < 0 {
				loads[j] = loads[j].times(-1)
			}
		}
		slices.SortFunc(loads[:scaleCount], load.compare)
		loads[scaleCount] = p.query.renamed(names)
		if i == 0 || slices.CompareFunc(loads[:], least[:], load.compare) < 0 {
			least = loads
		}
	}
	var key []byte
	for _, l := range least {
		for _, n := range append(l.counts[:], l.number) {
			key = append(strconv.AppendInt(key, int64(n), 10), ' ')
		}
	}
	return string(key)
}

type option struct {
	Label string   `json:"label"`
	Value Relation `json:"relation"`
	Box   geom.Box `json:"bbox"`
}

func (s *Scene) trace(found generator.Solution) generator.Sections {
	var entities []cards.Entity
	panels := map[string]geom.Box{}
	for _, scale := range s.all() {
		panels[scale.ID] = scale.Box
		entities = append(entities, cards.Entity{ID: scale.ID, Type: "scale_panel", Box: scale.Box})
		boxes := append(scale.TokenBoxes(0), scale.TokenBoxes(1)...)
		for i, token := range scale.tokens() {
			entities = append(entities, cards.Entity{ID: token.ID, Type: "pan_token", Box: boxes[i]})
		}
	}
	shown := cards.ByLabel(s.Cards, func(c cards.Card[Relation]) Relation { return c.Value })
	return generator.Sections{
		Visible: generator.JSON(struct {
			Scales  [scaleCount]Scale `json:"scales"`
			Query   Scale             `json:"query"`
			Options []option          `json:"options"`
			Objects [objects]Figure   `json:"objects"`
		}{s.Scales, s.Query, cards.Map(s.Cards, func(c cards.Card[Relation]) option { return option(c) }), s.Look.Figures}),
		Entities: generator.JSON(append(entities, s.Cards.Entities()...)),
		Params:   generator.JSON(s.Look),
		RenderMap: generator.JSON(struct {
			cards.RenderMap
			Panels map[string]geom.Box `json:"panel_bboxes_px"`
		}{s.Cards.RenderMap(found), panels}),
		Execution: generator.JSON(struct {
			Relation Relation            `json:"target_relation"`
			Options  map[string]Relation `json:"option_relations_by_label"`
			Correct  string              `json:"correct_label"`
			Support  [2]int              `json:"weight_support"`
			Weights  []vector            `json:"consistent_weights"`
		}{shown[found.Answer], shown, found.Answer, [2]int{1, maxWeight}, wholeWeights(claimsOf(s.Scales[:]))}),
	}
}
