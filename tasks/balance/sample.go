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
}

func (p puzzle) rows() [scaleCount]vector {
	return [scaleCount]vector{p.scales[0].counts, p.scales[1].counts, p.scales[2].counts}
}

// quartet holds a puzzle for each of relations, in that order.
type quartet [len(relations)]puzzle

// drawQuartet fills q for all four relations or fails for all, so that a failure says nothing about the one that is
// then shown. The four have the same query, the same numbers and equally many tokens on every pan. They differ only in
// which objects lie on the scales, and in that as little as the family allows.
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

	var left, right nearest
	for i := range f.settled {
		if s := &f.settled[i]; lim.allows(s) {
			switch s.outcome(numbers, query) {
			case Left:
				left.offer(r, &s.system, &model.system)
			case Right:
				right.offer(r, &s.system, &model.system)
			}
		}
	}
	if left.system == nil || right.system == nil || left.relation(numbers, query) == "" || right.relation(numbers, query) == "" {
		return false
	}
	var open nearest
	like := rng.Pick(r, []*system{left.system, right.system, &model.system})
	for i := range f.open {
		if s := &f.open[i]; open.couldTake(s, like) && s.relation(numbers, query) == NotDetermined {
			open.offer(r, s, like)
		}
	}
	if open.system == nil {
		return false
	}
	for i, s := range [...]*system{left.system, right.system, &model.system, open.system} {
		q[i] = puzzle{[scaleCount]load{{s.rows[0], numbers[0]}, {s.rows[1], numbers[1]}, {s.rows[2], numbers[2]}}, query}
	}
	return true
}

// nearest keeps the offered system whose tallies are most like those of another; equals have the same chance.
type nearest struct {
	*system
	distance, equals int
}

func tallyDistance(a, b *system) int { return tallies(a.rows).plus(-1, tallies(b.rows)).total() }

func (n *nearest) couldTake(s, like *system) bool {
	return n.system == nil || tallyDistance(s, like) <= n.distance
}

func (n *nearest) offer(r *rng.Rand, s, like *system) {
	if !n.couldTake(s, like) {
		return
	}
	if distance := tallyDistance(s, like); distance != n.distance {
		n.distance, n.equals = distance, 0
	}
	if n.equals++; r.Intn(n.equals) == 0 {
		n.system = s
	}
}

// tallies counts how often each object appears.
func tallies(rows [scaleCount]vector) (sum vector) {
	for _, row := range rows {
		for object, count := range row {
			sum[object] += geom.Abs(count)
		}
	}
	return sum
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
