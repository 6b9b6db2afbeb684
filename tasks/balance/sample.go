package balance

import (
	"slices"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/generator/rng"
)

// limits are the settings of the sampler.
type limits struct {
	objects, heaviest int
	effort            generator.Value
}

// puzzle is three level scales and a query.
type puzzle struct {
	scales [scaleCount]load
	query  load
}

// quartet holds a puzzle for each of relations, in that order.
type quartet [len(relations)]puzzle

// drawQuartet fills q for all four relations or fails for all, so that a failure says nothing about the one that is
// then shown. The four have the same query, the same numbers and equally many tokens on every pan. They differ only in
// which objects lie on the scales.
func drawQuartet(r *rng.Rand, lim limits, q *quartet) bool {
	f := &families()[r.Intn(len(families()))]
	model := &f.settled[r.Intn(len(f.settled))]
	if f.size > lim.objects || !lim.allows(model) {
		return false
	}
	weights := vector{r.Between(1, maxWeight), r.Between(1, maxWeight), r.Between(1, maxWeight)}
	query := load{f.query, -f.query.dot(weights)}
	numbers := vector{model.rows[0].dot(weights), model.rows[1].dot(weights), model.rows[2].dot(weights)}.times(-1)
	if max(geom.Abs(query.number), geom.Abs(numbers[0]), geom.Abs(numbers[1]), geom.Abs(numbers[2])) > lim.heaviest {
		return false
	}

	var lighter, heavier bool
	for i := range f.settled {
		if s := &f.settled[i]; lim.allows(s) {
			outcome := s.outcome(numbers, query)
			lighter, heavier = lighter || outcome == Right, heavier || outcome == Left
		}
	}
	if !lighter || !heavier {
		return false
	}

	// Each system that gives a relation has the same chance to stand for it.
	var offers [len(relations)]int
	offer := func(s system, relation Relation) {
		if i := slices.Index(relations[:], relation); i >= 0 {
			if offers[i]++; r.Intn(offers[i]) == 0 {
				q[i] = puzzle{[scaleCount]load{{s.rows[0], numbers[0]}, {s.rows[1], numbers[1]}, {s.rows[2], numbers[2]}}, query}
			}
		}
	}
	for i := range f.settled {
		if s := &f.settled[i]; lim.allows(s) {
			offer(s.system, s.relation(numbers, query))
		}
	}
	if slices.Contains(offers[:len(offers)-1], 0) {
		return false
	}
	start := r.Intn(len(f.open))
	for i := range f.open {
		if s := f.open[(start+i)%len(f.open)]; s.relation(numbers, query) == NotDetermined {
			offer(s, NotDetermined)
			return true
		}
	}
	return false
}

func (lim limits) allows(s *settling) bool {
	return lim.effort.Lo <= s.effort && s.effort <= lim.effort.Hi
}

// relation returns what the system, levelled by numbers, says of a query over whole weights in range, or "" if no such
// weights fit. The numbers must obey the system's tie.
func (s system) relation(numbers vector, query load) (found Relation) {
	// With one weight given, Cramer's rule on two scales gives the others.
	i := s.drift.firstUsed()
	j, k := (i+1)%objects, (i+2)%objects
	a, b := s.rows[0], s.rows[1]
	det := a.cross(b)[i]
	var weights vector
	for weights[i] = 1; weights[i] <= maxWeight; weights[i]++ {
		restA, restB := -numbers[0]-a[i]*weights[i], -numbers[1]-b[i]*weights[i]
		ofJ, ofK := restA*b[k]-restB*a[k], restB*a[j]-restA*b[j]
		if ofJ*det < det*det || ofK*det < det*det || max(ofJ*det, ofK*det) > maxWeight*det*det || ofJ%det != 0 || ofK%det != 0 {
			continue
		}
		weights[j], weights[k] = ofJ/det, ofK/det
		relation := relationOf(query.excess(weights))
		switch {
		case query.counts.dot(s.drift) == 0:
			return relation
		case found != "" && found != relation:
			return NotDetermined
		}
		found = relation
	}
	return found
}

// echoes reports whether the query's number is the sum or difference of two others, as it often is in a query that
// balances.
func (p puzzle) echoes() bool {
	asked := geom.Abs(p.query.number)
	for i, a := range p.scales {
		for _, b := range p.scales[:i] {
			if asked == geom.Abs(a.number+b.number) || asked == geom.Abs(a.number-b.number) {
				return true
			}
		}
	}
	return false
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

// mirror exchanges the query's pans in each puzzle, and so the puzzles for left and right.
func (q *quartet) mirror() {
	for i := range q {
		q[i].query = q[i].query.times(-1)
	}
	q[0], q[1] = q[1], q[0]
}
