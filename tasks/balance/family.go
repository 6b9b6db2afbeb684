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
	maxDrift     = 4
)

// system is the objects on three scales of rank 2: they stay level while the weights move along drift. They settle a
// query exactly if its weight stays the same too.
type system struct {
	rows  [scaleCount]vector
	drift vector
}

// settling is a system that settles a family's query.
type settling struct {
	system
	effort int
	// The query's objects are those of the first two scales, times these numbers of shares.
	first, second int
}

// shares is divisible by every determinant of two rows that a family keeps.
const shares = 720720

func settle(s system, query vector) (settling, bool) {
	axis, a, b := s.drift.firstUsed(), s.rows[0], s.rows[1]
	det := a.cross(b)[axis]
	uses := effort(s.rows, query)
	return settling{s, uses, query.cross(b)[axis] * shares / det, a.cross(query)[axis] * shares / det}, uses > 1 && shares%det == 0
}

// outcome returns the query's relation when the system is levelled by numbers, whether or not any weights fit.
func (s *settling) outcome(numbers vector, query load) Relation {
	return relationOf(query.number*shares - s.first*numbers[0] - s.second*numbers[1])
}

// A family is one query with systems that can't be told apart by their layout: their pans hold equally many objects,
// and the same numbers can level them. Some settle the query, at different values, and the others leave it open.
type family struct {
	query   vector
	settled []settling
	open    []system
	// size is the most objects on one scale.
	size int
}

// layout is what the systems of a family share.
type layout struct {
	pans [scaleCount][2]int
	// tie holds the multiples of the rows that add up to nothing, as the numbers must too.
	tie vector
}

func (s system) layout() (l layout) {
	axis := s.drift.firstUsed()
	for i, row := range s.rows {
		l.pans[i][0], l.pans[i][1] = row.sides()
		l.tie[i] = s.rows[(i+1)%scaleCount].cross(s.rows[(i+2)%scaleCount])[axis]
	}
	divisor := gcd(geom.Abs(l.tie[0]), gcd(geom.Abs(l.tie[1]), geom.Abs(l.tie[2]))) * cmp.Compare(l.tie[0], 0)
	l.tie = vector{l.tie[0] / divisor, l.tie[1] / divisor, l.tie[2] / divisor}
	return l
}

// families lists every family that could give all four relations, for one naming of the objects.
var families = sync.OnceValue(func() (all []family) {
	rows := slices.DeleteFunc(directions(panObjects), func(row vector) bool {
		left, _ := row.sides()
		return left > panObjects || row.total() > scaleObjects
	})
	queries := slices.DeleteFunc(slices.Clone(rows), func(row vector) bool { return row.total() == 1 || !slices.IsSorted(row[:]) })
	for _, systems := range byLayout(systemsOf(rows)) {
		for _, query := range queries {
			if f, ok := familyOf(query, systems); ok {
				all = append(all, f)
			}
		}
	}
	return all
})

func familyOf(query vector, systems []system) (family, bool) {
	f := family{query: query, size: max(query.total(), systems[0].rows[scaleCount-1].total())}
	var values [][2]int
	for _, s := range systems {
		if query.dot(s.drift) != 0 {
			continue
		}
		if settled, ok := settle(s, query); ok {
			f.settled = append(f.settled, settled)
			if value := [2]int{settled.first, settled.second}; !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	if len(values) < len(relations)-1 {
		return f, false
	}
	f.open = slices.DeleteFunc(slices.Clone(systems), func(s system) bool { return query.dot(s.drift) == 0 })
	return f, len(f.open) > 0
}

// byLayout groups systems, keeping their order.
func byLayout(systems []system) (groups [][]system) {
	index := map[layout]int{}
	for _, s := range systems {
		l := s.layout()
		if _, ok := index[l]; !ok {
			index[l], groups = len(groups), append(groups, nil)
		}
		groups[index[l]] = append(groups[index[l]], s)
	}
	return groups
}

// systemsOf returns the systems that can be made of rows, in every arrangement that has the pans sorted as rows are.
func systemsOf(rows []vector) (systems []system) {
	for _, drift := range directions(maxDrift) {
		var level []vector
		for _, row := range rows {
			if left, right := row.sides(); row.dot(drift) == 0 && left == right {
				level = append(level, row, row.times(-1))
			} else if row.dot(drift) == 0 {
				level = append(level, row)
			}
		}
		follows := func(a, b vector) bool { return comparePans(a, b) <= 0 && a.cross(b) != vector{} }
		for _, a := range level {
			for _, b := range level {
				for _, c := range level {
					if follows(a, b) && follows(b, c) && follows(a, c) {
						systems = append(systems, system{[scaleCount]vector{a, b, c}, drift})
					}
				}
			}
		}
	}
	return systems
}

// comparePans orders rows by their total, and then by their left pan.
func comparePans(a, b vector) int {
	leftA, _ := a.sides()
	leftB, _ := b.sides()
	return cmp.Or(a.total()-b.total(), leftA-leftB)
}

// directions returns the shortest vector of each direction that has one within bound, with its larger side on the left.
// They are sorted by comparePans.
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
	slices.SortStableFunc(all, comparePans)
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
