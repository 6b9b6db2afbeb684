package path

import (
	"slices"

	"winnow/generator/geom"
	"winnow/generator/paint"
)

// pieces is the number of straight pieces that stand for a leg when distances are measured.
const pieces = 8

// leg is the route from one stop to the next: a cubic Bézier curve.
type leg struct {
	control [4]geom.Point
	points  [pieces + 1]geom.Point
	bounds  geom.Box
}

// route returns the smooth curve through the stops. Leg i leaves stop i.
func (s *scene) route() []leg {
	const unit, longestHandle = 1024, 100
	last := len(s.Stops) - 1
	// At each stop the route heads halfway between the way it came and the way it goes.
	headings := make([]geom.Point, last+1)
	for i := range last {
		ahead := resized(s.Stops[i+1].Center.Sub(s.Stops[i].Center), unit)
		headings[i], headings[i+1] = headings[i].Add(ahead), ahead
	}
	legs := make([]leg, last)
	for i := range legs {
		l, from, to := &legs[i], s.Stops[i].Center, s.Stops[i+1].Center
		handle := min(geom.Dist(from, to)/3, longestHandle)
		l.control = [4]geom.Point{from, from.Add(resized(headings[i], handle)), to.Sub(resized(headings[i+1], handle)), to}
		for k := range l.points {
			l.points[k] = l.at(k, pieces).Round()
			l.bounds = l.bounds.Union(geom.BoxAt(l.points[k], 1, 1))
		}
	}
	return legs
}

// resized returns an offset of the given length in the direction of p, or none if p has no direction.
func resized(p geom.Point, length int) geom.Point {
	return p.Scale(length, max(1, geom.Dist(p, geom.Point{})))
}

// at returns the point that lies k of n steps along the leg.
func (l *leg) at(k, n int) paint.Vec {
	rest := n - k
	var sum geom.Point
	for i, weight := range [...]int{rest * rest * rest, 3 * rest * rest * k, 3 * rest * k * k, k * k * k} {
		sum = sum.Add(l.control[i].Mul(weight))
	}
	return paint.At(sum).Scale(1, n*n*n)
}

// passes reports whether the leg comes closer to p than distance.
func (l *leg) passes(p geom.Point, distance int) bool {
	if !l.bounds.Inset(-distance).Contains(p) {
		return false
	}
	for k := range pieces {
		if near(p, l.points[k], l.points[k+1], distance) {
			return true
		}
	}
	return false
}

// enters reports whether the leg has a point in a box.
func (l *leg) enters(box geom.Box) bool {
	if !l.bounds.Overlaps(box) {
		return false
	}
	corners := box.Corners()
	for k := range pieces {
		a, b := l.points[k], l.points[k+1]
		if geom.SegmentsCross(a, b, corners[0], corners[2]) || geom.SegmentsCross(a, b, corners[1], corners[3]) {
			return true
		}
	}
	return slices.ContainsFunc(l.points[:], box.Contains)
}

// linesMeet reports whether two polylines come closer than distance.
func linesMeet(p, q []geom.Point, distance int) bool {
	for i := 1; i < len(p); i++ {
		reach := boxAround(p[i-1], p[i]).Inset(-distance)
		for k := 1; k < len(q); k++ {
			if reach.Overlaps(boxAround(q[k-1], q[k])) && geom.SegmentDist(p[i-1], p[i], q[k-1], q[k]) < distance {
				return true
			}
		}
	}
	return false
}

// near reports whether p is closer to the segment ab than distance.
func near(p, a, b geom.Point, distance int) bool {
	return boxAround(a, b).Inset(-distance).Contains(p) && geom.DistToSegment(p, a, b) < distance
}

func boxAround(a, b geom.Point) geom.Box {
	return geom.Rect(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X)+1, max(a.Y, b.Y)+1)
}
