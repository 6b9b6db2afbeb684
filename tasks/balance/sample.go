package balance

import (
	"winnow/generator/geom"
	"winnow/generator/rng"
)

// puzzle is three level scales and a query.
type puzzle struct {
	scales [scaleCount]load
	query  load
	// weights are some that level the scales.
	weights vector
}

func (p puzzle) rows() [scaleCount]vector { return rowsOf(p.scales) }

// quartet holds a puzzle for each of relations, in that order.
type quartet [len(relations)]puzzle

// drawQuartet fills q for all four relations or fails for all, so that a failure says nothing about the one that is
// then shown. The four have equally many tokens on every pan and the same numbers in the same places, so no rule that
// sees only those can beat chance.
func drawQuartet(r *rng.Rand, plans []plan, heaviest int, q *quartet) bool {
	// Staying with one plan keeps those that few numbers fit as frequent as the rest, which their evenness relies on.
	const tries = 2000
	p := &plans[r.Intn(len(plans))]
	for range tries {
		if p.fill(r.Between(-heaviest, heaviest), r.Between(-heaviest, heaviest), heaviest, q) {
			return true
		}
	}
	return false
}

// fill puts numbers on the first two scales, and on the third and the query those that make the balanced puzzle so. It
// reports whether none is too heavy and each puzzle has its relation.
func (p *plan) fill(first, second, heaviest int, q *quartet) bool {
	model := &p[balancedAt]
	level, ok := model.weigh(first, second)
	if !ok {
		return false
	}
	third, asked := -model.rows[2].dot(level.weights), -level.least
	if max(geom.Abs(third), geom.Abs(asked)) > heaviest {
		return false
	}
	for i := range p {
		f := &p[i]
		w, ok := f.weigh(first, second)
		if !ok || w.relation(asked) != relations[i] {
			return false
		}
		q[i] = puzzle{[scaleCount]load{{f.rows[0], first}, {f.rows[1], second}, {f.rows[2], third}}, load{f.query, asked}, w.weights}
	}
	return true
}

// weighing sums up the whole weights in range that level some scales.
type weighing struct {
	// weights are one such choice.
	weights vector
	// least and most bound the excess of the query's objects.
	least, most int
}

// relation returns what the scales say of the query with a number added.
func (w weighing) relation(number int) Relation {
	if relation := relationOf(w.least + number); relation == relationOf(w.most+number) {
		return relation
	}
	return NotDetermined
}

// weigh levels the first two scales with the given numbers, and reports whether any weights do.
func (f *filling) weigh(first, second int) (w weighing, ok bool) {
	// With one weight given, Cramer's rule gives the others.
	a, b := f.rows[0], f.rows[1]
	drift := a.cross(b)
	i := drift.firstUsed()
	j, k, det := (i+1)%objects, (i+2)%objects, drift[i]
	for given := 1; given <= maxWeight; given++ {
		restA, restB := -first-a[i]*given, -second-b[i]*given
		ofJ, ofK := restA*b[k]-restB*a[k], restB*a[j]-restA*b[j]
		if min(ofJ*det, ofK*det) < det*det || max(ofJ*det, ofK*det) > maxWeight*det*det || ofJ%det != 0 || ofK%det != 0 {
			continue
		}
		w.weights[i], w.weights[j], w.weights[k] = given, ofJ/det, ofK/det
		excess := f.query.dot(w.weights)
		if !ok {
			w.least, w.most, ok = excess, excess, true
		}
		w.least, w.most = min(w.least, excess), max(w.most, excess)
	}
	return w, ok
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
