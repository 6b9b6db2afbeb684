package balance

import (
	"slices"
	"sync"

	"winnow/generator/geom"
)

const (
	scaleCount = 3
	// panObjects leaves room for a weight in a pan's first row.
	panObjects   = rowTokens - 1
	scaleObjects = 7
	maxDrift     = 7
)

// system is the objects on three scales of rank 2: they stay level while the weights move along drift. They settle a
// query exactly if its weight stays the same too.
type system struct {
	rows [scaleCount]vector
	// drift has its largest number last.
	drift vector
}

// A family is a system with two queries that have the same outline: it settles one and leaves the other open.
type family struct {
	system
	settled, open vector
	effort        int
	// size is the most objects on one scale.
	size int
}

// outline is what a reader learns of a query by telling the objects apart and counting, without substituting.
type outline struct {
	// tallies pairs each object's total on the scales with its count in the query. It is sorted, so it has no names.
	tallies [objects][2]int
	// repeats counts, for each of the query's pans, the pans of the scales that hold just the same objects.
	repeats [2]int
	// alike counts the scales that set the same kinds of object against each other as the query does, and present
	// those that hold the same kinds on whichever pan.
	alike, present int
}

func outlineOf(rows [scaleCount]vector, query vector) (o outline) {
	for object, total := range tallies(rows) {
		o.tallies[object] = [2]int{total, query[object]}
	}
	slices.SortFunc(o.tallies[:], func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	kinds := query.clamped(-1, 1)
	for _, row := range rows {
		for _, turned := range [...]vector{row, row.times(-1)} {
			for side, asked := range [...]vector{query, query.times(-1)} {
				if turned.leftPan() == asked.leftPan() {
					o.repeats[side]++
				}
			}
			if turned.clamped(-1, 1) == kinds {
				o.alike++
			}
		}
		if row.abs().clamped(0, 1) == kinds.abs() {
			o.present++
		}
	}
	return o
}

// tallies counts how often each object appears.
func tallies(rows [scaleCount]vector) (sum vector) {
	for _, row := range rows {
		sum = sum.plus(1, row.abs())
	}
	return sum
}

// families lists every family, leaving out most of those that only rename the objects of another.
var families = sync.OnceValue(func() (all []family) {
	rows := slices.DeleteFunc(directions(panObjects), func(row vector) bool {
		left, right := row.sides()
		return max(left, right) > panObjects || row.total() > scaleObjects
	})
	for _, drift := range directions(maxDrift) {
		if sizes := drift.abs(); !slices.IsSorted(sizes[:]) {
			continue
		}
		level := slices.DeleteFunc(slices.Clone(rows), func(row vector) bool { return row.dot(drift) != 0 })
		for i, a := range level {
			for j, b := range level[:i] {
				for _, c := range level[:j] {
					all = system{[scaleCount]vector{a, b, c}, drift}.appendFamilies(all, level)
				}
			}
		}
	}
	return all
})

// appendFamilies tries each query that the system settles against those that exchange two objects in it. Only objects
// that the scales hold equally often can be exchanged without changing the outline.
func (s system) appendFamilies(all []family, settled []vector) []family {
	totals := tallies(s.rows)
	for i := range objects {
		j := (i + 1) % objects
		if totals[i] != totals[j] {
			continue
		}
		for _, query := range settled {
			open := query
			open[i], open[j] = query[j], query[i]
			if open.dot(s.drift) == 0 || slices.Contains(s.rows[:], query) || outlineOf(s.rows, open) != outlineOf(s.rows, query) {
				continue
			}
			size := max(query.total(), s.rows[0].total(), s.rows[1].total(), s.rows[2].total())
			all = append(all, family{s, query, open, effort(s.rows, query), size})
		}
	}
	return all
}

// directions returns the shortest vector of each direction that has one within bound, but not its opposite.
func directions(bound int) (found []vector) {
	side := 2*bound + 1
	for i := range side * side * side / 2 {
		v := vector{i/side/side - bound, i/side%side - bound, i%side - bound}
		if gcd(geom.Abs(v[0]), gcd(geom.Abs(v[1]), geom.Abs(v[2]))) == 1 {
			found = append(found, v)
		}
	}
	return found
}

// effort counts the fewest uses of the scales that give the objects of a query, or returns 0 if none do. Adding one
// scale to another is 2, and twice one to another 3. Where that gives several copies of the query, each further copy
// counts too.
func effort(rows [scaleCount]vector, query vector) (least int) {
	// try takes a way to make copies of the query from so many of each scale, apart from signs.
	try := func(copies int, of vector) {
		if copies == 0 {
			return
		}
		of = of.abs()
		if uses := (copies+of.total())/gcd(gcd(copies, of[0]), gcd(of[1], of[2])) - 1; least == 0 || uses < least {
			least = uses
		}
	}
	// Cramer's rule, for one scale, for two and for all three.
	var ofAll vector
	for i, a := range rows {
		b := rows[(i+1)%scaleCount]
		if a.cross(query) == (vector{}) {
			try(a.total(), vector{query.total()})
		}
		drift := a.cross(b)
		if ofAll[i] = drift.dot(query); ofAll[i] == 0 {
			try(drift.total(), vector{query.cross(b).total(), query.cross(a).total()})
		}
	}
	try(geom.Abs(rows[0].cross(rows[1]).dot(rows[2])), ofAll)
	return least
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
