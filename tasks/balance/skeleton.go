package balance

import (
	"cmp"
	"slices"
	"sync"

	"winnow/generator/geom"
)

const (
	scaleCount = 3
	// panObjects leaves room for a weight in a pan's first row.
	panObjects   = rowTokens - 1
	scaleObjects = 7
	maxDrift     = 3
)

// system is the objects on three scales of rank 2: they stay level while the weights move along drift. They settle a
// query exactly if its weight stays the same too.
type system struct {
	rows  [scaleCount]vector
	drift vector
}

// skeleton is the objects of a puzzle: a query, scales that settle it, and scales of the same census that don't.
type skeleton struct {
	query   vector
	settled system
	open    []system
	// size is the most objects on one scale, and effort that of the query.
	size, effort int
}

// census is all that counting tells of a system: the objects on each pan, and how often each object appears.
type census struct {
	pans    [scaleCount][2]int
	tallies vector
}

func (s system) census() (c census) {
	for i, row := range s.rows {
		c.pans[i][0], c.pans[i][1] = row.sides()
		for object, count := range row {
			c.tallies[object] += geom.Abs(count)
		}
	}
	return c
}

// skeletons lists every skeleton, with the objects named from the rarest to the commonest.
var skeletons = sync.OnceValue(func() (all []skeleton) {
	rows := slices.DeleteFunc(directions(panObjects), func(row vector) bool {
		left, _ := row.sides()
		return left > panObjects || row.total() > scaleObjects
	})
	systems := systemsOf(rows)
	alike := map[census][]system{}
	for _, s := range systems {
		alike[s.census()] = append(alike[s.census()], s)
	}
	for _, s := range systems {
		for _, query := range rows {
			if query.dot(s.drift) != 0 || slices.Contains(s.rows[:], query) {
				continue
			}
			open := slices.DeleteFunc(slices.Clone(alike[s.census()]), func(other system) bool { return !other.leavesOpen(query) })
			if len(open) > 0 {
				all = append(all, skeleton{query, s, open, max(query.total(), s.rows[scaleCount-1].total()), effort(s.rows, query)})
			}
		}
	}
	return all
})

// systemsOf returns the systems that can be made of rows, keeping their order.
func systemsOf(rows []vector) (systems []system) {
	for _, drift := range directions(maxDrift) {
		// An object that doesn't drift has a known weight, which would make queries about it stand out.
		if slices.Contains(drift[:], 0) {
			continue
		}
		level := slices.DeleteFunc(slices.Clone(rows), func(row vector) bool { return row.dot(drift) != 0 })
		for k := range level {
			for j := range k {
				for i := range j {
					s := system{[scaleCount]vector{level[i], level[j], level[k]}, drift}
					if tallies := s.census().tallies; slices.IsSorted(tallies[:]) {
						systems = append(systems, s)
					}
				}
			}
		}
	}
	return systems
}

// leavesOpen reports whether the system doesn't settle a query, though it looks as if it could: the query's objects
// don't all pull the same way as the weights drift, and it is not a scale's two objects in other numbers.
func (s system) leavesOpen(query vector) bool {
	up, down := vector{query[0] * s.drift[0], query[1] * s.drift[1], query[2] * s.drift[2]}.sides()
	absent := slices.Index(query[:], 0)
	samePair := absent >= 0 && slices.ContainsFunc(s.rows[:], func(row vector) bool { return row[absent] == 0 })
	return up != down && up > 0 && down > 0 && !samePair
}

// directions returns the shortest vector of each direction that has one within bound, with its larger side on the left.
// They are sorted by their total, and then by that side.
func directions(bound int) (found []vector) {
	side := 2*bound + 1
	var all []vector
	for i := range side * side * side / 2 {
		v := vector{i/side/side - bound, i/side%side - bound, i%side - bound}
		if left, right := v.sides(); left < right {
			v = v.times(-1)
		}
		all = append(all, v)
	}
	slices.SortStableFunc(all, func(a, b vector) int {
		leftA, _ := a.sides()
		leftB, _ := b.sides()
		return cmp.Or(a.total()-b.total(), leftA-leftB)
	})
	for _, v := range all {
		if !slices.ContainsFunc(found, func(w vector) bool { return v.cross(w) == vector{} }) {
			found = append(found, v)
		}
	}
	return found
}

// effort counts the fewest uses of two scales that give the objects of a query, or returns 0 if none do. Adding one
// scale to another is 2, and twice one to another 3. Where that gives several copies of the query, each further copy
// counts too.
func effort(rows [scaleCount]vector, query vector) (least int) {
	for i, a := range rows {
		for _, b := range rows[:i] {
			drift := a.cross(b)
			if drift == (vector{}) || drift.dot(query) != 0 {
				continue
			}
			// By Cramer's rule, copies*query = ofA*a + ofB*b, apart from signs.
			copies, ofA, ofB := drift.total(), query.cross(b).total(), query.cross(a).total()
			if uses := (copies+ofA+ofB)/gcd(copies, gcd(ofA, ofB)) - 1; least == 0 || uses < least {
				least = uses
			}
		}
	}
	return least
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
