package balance

import "slices"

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
