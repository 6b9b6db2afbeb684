package geom

import "math/bits"

// Distances are rounded down, so "distance >= n" is exact for any whole n.

// Abs returns the magnitude of n.
func Abs(n int) int { return max(n, -n) }

// DivRound returns a/b rounded to the nearest integer, with halves away from zero.
func DivRound(a, b int) int {
	if (a < 0) != (b < 0) {
		return (a - b/2) / b
	}
	return (a + b/2) / b
}

// Sqrt returns the square root of n, rounded down, or 0 if n is negative.
func Sqrt(n int) int {
	if n <= 0 {
		return 0
	}
	root := 1 << ((bits.Len(uint(n)) + 1) / 2)
	for {
		next := (root + n/root) / 2
		if next >= root {
			return root
		}
		root = next
	}
}

// Dist2 returns the square of the distance between two points.
func Dist2(a, b Point) int {
	d := a.Sub(b)
	return d.Dot(d)
}

// Dist returns the distance between two points.
func Dist(a, b Point) int { return Sqrt(Dist2(a, b)) }

// DistToBox returns the distance from p to the nearest edge of b, or 0 if p is inside.
func DistToBox(p Point, b Box) int {
	return Dist(p, Point{min(max(p.X, b.X0), b.X1), min(max(p.Y, b.Y0), b.Y1)})
}

// DistToSegment returns the distance from p to the segment ab. Offsets must be below 30,000.
func DistToSegment(p, a, b Point) int {
	ab, ap := b.Sub(a), p.Sub(a)
	along, length2 := ap.Dot(ab), ab.Dot(ab)
	switch {
	case along <= 0:
		return Dist(p, a)
	case along >= length2:
		return Dist(p, b)
	}
	cross := ab.Cross(ap)
	return Sqrt(cross * cross / length2)
}

// SegmentDist returns the distance between the segments ab and cd.
func SegmentDist(a, b, c, d Point) int {
	if SegmentsCross(a, b, c, d) {
		return 0
	}
	return min(DistToSegment(a, c, d), DistToSegment(b, c, d), DistToSegment(c, a, b), DistToSegment(d, a, b))
}

// SegmentsCross reports whether the segments ab and cd share a point. Touching counts.
func SegmentsCross(a, b, c, d Point) bool {
	apart := max(a.X, b.X) < min(c.X, d.X) || max(c.X, d.X) < min(a.X, b.X) ||
		max(a.Y, b.Y) < min(c.Y, d.Y) || max(c.Y, d.Y) < min(a.Y, b.Y)
	return !apart && straddles(a, b, c, d) && straddles(c, d, a, b)
}

// straddles reports whether the segment cd meets the line through a and b.
func straddles(a, b, c, d Point) bool {
	ab := b.Sub(a)
	u, v := ab.Cross(c.Sub(a)), ab.Cross(d.Sub(a))
	return min(u, v) <= 0 && max(u, v) >= 0
}
