package balance

import (
	"cmp"
	"slices"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/generator/rng"
)

// limits are the settings of the sampler.
type limits struct {
	objects, heaviest int
	effort, margin    generator.Value
}

// puzzle is three level scales and a query.
type puzzle struct {
	scales [scaleCount]load
	query  load
}

// drawPuzzles returns a puzzle for each of relations, in that order, or fails for all of them. They have the same
// query, the same census and the same profile, so none of these says which one is then shown.
func drawPuzzles(r *rng.Rand, lim limits) (puzzles [len(relations)]puzzle, ok bool) {
	k := &skeletons()[r.Intn(len(skeletons()))]
	if k.size > lim.objects || k.effort < lim.effort.Lo || k.effort > lim.effort.Hi {
		return puzzles, false
	}
	weights := drawWeights(r, lim)
	query := load{k.query, -k.query.dot(weights)}
	if geom.Abs(query.number) > lim.heaviest {
		return puzzles, false
	}
	model, ok := k.settled.fill(weights, query, lim)
	for i := 0; ok && i < len(relations); i++ {
		switch relations[i] {
		case Left:
			puzzles[i], ok = k.settled.drawLike(r, model, 1, lim)
		case Right:
			puzzles[i], ok = k.settled.drawLike(r, model, -1, lim)
		case Balanced:
			puzzles[i] = model
		case NotDetermined:
			puzzles[i], ok = rng.Pick(r, k.open).drawLike(r, model, 0, lim)
		}
	}
	return puzzles, ok
}

func drawWeights(r *rng.Rand, lim limits) vector {
	return vector{r.Between(2, lim.heaviest), r.Between(2, lim.heaviest), r.Between(2, lim.heaviest)}
}

// fill levels the scales for some weights. Every answer gets weights that can drift both ways within their range,
// since only then does an open query allow every relation.
func (s system) fill(weights vector, query load, lim limits) (p puzzle, ok bool) {
	for i, weight := range weights {
		if room := geom.Abs(s.drift[i]); weight-room < 1 || weight+room > maxWeight {
			return p, false
		}
	}
	for i, row := range s.rows {
		if p.scales[i] = (load{row, -row.dot(weights)}); geom.Abs(p.scales[i].number) > lim.heaviest {
			return p, false
		}
	}
	p.query = query
	return p, true
}

// drawLike looks for a puzzle with the model's query and profile, in which the query's excess has a sign.
func (s system) drawLike(r *rng.Rand, model puzzle, sign int, lim limits) (puzzle, bool) {
	query, profile := model.query, model.profile()
	solved := slices.IndexFunc(query.counts[:], func(count int) bool { return count != 0 })
	const tries = 40
	for range tries {
		weights := drawWeights(r, lim)
		missing := sign*r.Between(lim.margin.Lo, lim.margin.Hi) - query.excess(weights)
		if missing%query.counts[solved] != 0 {
			continue
		}
		weights[solved] += missing / query.counts[solved]
		if p, ok := s.fill(weights, query, lim); ok && p.profile() == profile {
			return p, true
		}
	}
	return puzzle{}, false
}

// profile is what a glance tells of a puzzle's numbers.
type profile struct {
	// sides holds the pan of each scale's number, and ranks how the query's number compares with it.
	sides, ranks [scaleCount]int
	// echo says that the query's number is the sum or difference of two others, as it often is when the query balances.
	echo bool
}

func (p puzzle) profile() (f profile) {
	asked := geom.Abs(p.query.number)
	for i, a := range p.scales {
		f.sides[i], f.ranks[i] = cmp.Compare(a.number, 0), cmp.Compare(asked, geom.Abs(a.number))
		for _, b := range p.scales[:i] {
			f.echo = f.echo || asked == geom.Abs(a.number+b.number) || asked == geom.Abs(a.number-b.number)
		}
	}
	return f
}

// shuffled renames the objects, and reorders and mirrors the scales.
func (p puzzle) shuffled(r *rng.Rand) puzzle {
	names := rng.Pick(r, permutations[:])
	rng.Shuffle(r, p.scales[:])
	for i, l := range p.scales {
		p.scales[i] = l.renamed(names).times(2*r.Intn(2) - 1)
	}
	p.query = p.query.renamed(names)
	return p
}

// mirrored exchanges the query's pans in each puzzle, and so the puzzles for left and right.
func mirrored(puzzles [len(relations)]puzzle) [len(relations)]puzzle {
	for i := range puzzles {
		puzzles[i].query = puzzles[i].query.times(-1)
	}
	puzzles[0], puzzles[1] = puzzles[1], puzzles[0]
	return puzzles
}
