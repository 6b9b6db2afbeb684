package path

import "winnow/generator/geom"

// tally counts stops by where they lie along one axis, from a pair of stops.
type tally struct {
	before, between, after int
}

// sides is all that the order of the stops by x and by y tells about a pair.
type sides [2]tally

const xAxis, yAxis = 0, 1

func (s *scene) sidesOf(pair span) sides {
	var counts sides
	for i, at := range s.Stops {
		if i != pair.from && i != pair.to {
			counts = counts.with(at.Center, s.Stops[pair.from].Center, s.Stops[pair.to].Center)
		}
	}
	return counts
}

// with counts p too, against the pair a and b.
func (s sides) with(p, a, b geom.Point) sides {
	return sides{s[xAxis].with(p.X, a.X, b.X), s[yAxis].with(p.Y, a.Y, b.Y)}
}

// within reports whether no count exceeds the quota's, in one of its mirror images.
func (s sides) within(quota sides) bool {
	for axis := range s {
		have, most := s[axis].mirrored(), quota[axis].mirrored()
		if have.before > most.before || have.between > most.between || have.after > most.after {
			return false
		}
	}
	return true
}

func (t tally) with(value, a, b int) tally {
	switch {
	case value <= min(a, b):
		t.before++
	case value < max(a, b):
		t.between++
	default:
		t.after++
	}
	return t
}

// mirrored returns the tally or its mirror image, whichever has the fewer stops before the pair.
func (t tally) mirrored() tally {
	return tally{min(t.before, t.after), t.between, max(t.before, t.after)}
}
