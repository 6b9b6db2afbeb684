package balance

import (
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
	// weights are some that level the scales.
	weights vector
}

func (p puzzle) rows() [scaleCount]vector {
	return [scaleCount]vector{p.scales[0].counts, p.scales[1].counts, p.scales[2].counts}
}

// quartet holds a puzzle for each of relations, in that order.
type quartet [len(relations)]puzzle

const (
	// maxStep is the most that an object's weight differs between the two weighings of a quartet.
	maxStep   = 2
	stepTries = 8
)

// drawQuartet fills q for all four relations or fails for all, so that a failure says nothing about the one that is
// then shown. The four have the same objects on the scales, and queries with the same outline. Their numbers come from
// two close weighings: a query balances on the scales of its own weighing and tips on those of the other, so each
// number is as likely under one relation as under another.
func drawQuartet(r *rng.Rand, lim limits, q *quartet) bool {
	f := &families()[r.Intn(len(families()))]
	if f.size > lim.objects || f.effort < lim.effort.Lo || f.effort > lim.effort.Hi {
		return false
	}
	// The shorter the drift, the more weights give the same numbers. Thinning those systems keeps their puzzles from
	// recurring often enough to be learned by heart.
	if r.Intn(maxDrift) >= geom.Abs(f.drift[objects-1]) {
		return false
	}
	var weights vector
	for i := range weights {
		weights[i] = r.Between(1, maxWeight)
	}
	first, ok := f.weighed(weights, lim.heaviest)
	if !ok {
		return false
	}
	for range stepTries {
		var near vector
		for i, weight := range weights {
			near[i] = r.Between(max(1, weight-maxStep), min(maxWeight, weight+maxStep))
		}
		if second, ok := f.weighed(near, lim.heaviest); ok && f.cross(r, first, second, q) {
			return true
		}
	}
	return false
}

// cross makes a quartet of two weighings, and reports whether it is sound and its echoes give nothing away.
func (f *family) cross(r *rng.Rand, first, second puzzle, q *quartet) bool {
	if first.query == second.query {
		return false
	}
	if first.query.number > second.query.number {
		first, second = second, first
	}
	pair := []puzzle{first, second}
	open := rng.Pick(r, pair)
	open.query = load{f.open, rng.Pick(r, pair).query.number}
	*q = quartet{first, second, rng.Pick(r, pair), open}
	q[0].query, q[1].query = second.query, first.query
	for _, p := range q[1:] {
		if p.echoes() != q[0].echoes() {
			return false
		}
	}
	return f.leavesOpen(open)
}

// weighed adds the numbers that level the scales and the settled query, and reports whether none is too heavy.
func (f *family) weighed(weights vector, heaviest int) (p puzzle, ok bool) {
	p.query, p.weights = load{f.settled, -f.settled.dot(weights)}, weights
	most := geom.Abs(p.query.number)
	for i, row := range f.rows {
		p.scales[i] = load{row, -row.dot(weights)}
		most = max(most, geom.Abs(p.scales[i].number))
	}
	return p, most <= heaviest
}

// leavesOpen reports whether whole weights in range that level the puzzle's scales give its query several relations.
// The scales must hold the system's rows.
func (s system) leavesOpen(p puzzle) bool {
	var found Relation
	// With one weight given, Cramer's rule on two scales gives the others.
	i := s.drift.firstUsed()
	j, k := (i+1)%objects, (i+2)%objects
	a, b := s.rows[0], s.rows[1]
	det := a.cross(b)[i]
	var weights vector
	for weights[i] = 1; weights[i] <= maxWeight; weights[i]++ {
		restA, restB := -p.scales[0].number-a[i]*weights[i], -p.scales[1].number-b[i]*weights[i]
		ofJ, ofK := restA*b[k]-restB*a[k], restB*a[j]-restA*b[j]
		if ofJ*det < det*det || ofK*det < det*det || max(ofJ*det, ofK*det) > maxWeight*det*det || ofJ%det != 0 || ofK%det != 0 {
			continue
		}
		weights[j], weights[k] = ofJ/det, ofK/det
		relation := relationOf(p.query.excess(weights))
		if found != "" && found != relation {
			return true
		}
		found = relation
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
	p.query, p.weights = p.query.renamed(names), p.weights.renamed(names)
	return p
}

// mirror exchanges the query's pans in each puzzle, and so the puzzles for left and right.
func (q *quartet) mirror() {
	for i := range q {
		q[i].query = q[i].query.times(-1)
	}
	q[0], q[1] = q[1], q[0]
}
