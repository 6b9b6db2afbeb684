package canvas

import "math"

// Figure says how an overlay's Box is read.
type Figure int

// The figures.
const (
	Boxes    Figure = iota
	Points          // at X0,Y0, which X1,Y1 repeat
	Segments        // from X0,Y0 to X1,Y1, which are never reordered
)

// The grips of a segment's ends.
var start, end = grip{-1, -1}, grip{1, 1}

func (p Point) length() float64 { return math.Hypot(p.X, p.Y) }

func (p Point) box() Box { return Box{p.X, p.Y, p.X, p.Y} }

func (b Box) ends() (from, to Point) { return Point{b.X0, b.Y0}, Point{b.X1, b.Y1} }

func (b Box) sorted() Box {
	return Box{min(b.X0, b.X1), min(b.Y0, b.Y1), max(b.X0, b.X1), max(b.Y0, b.Y1)}
}

// distance is how far a place is from a segment, or from a point.
func (b Box) distance(at Point) float64 {
	from, to := b.ends()
	along, off := to.minus(from), at.minus(from)
	var share float64
	if from != to {
		share = clamp((off.X*along.X+off.Y*along.Y)/(along.X*along.X+along.Y*along.Y), 0, 1)
	}
	return off.minus(Point{share * along.X, share * along.Y}).length()
}

// rank reports whether the pointer is on a figure in the view. Of several the lowest rank wins: the smallest box,
// so that one inside another can be reached, or the nearest point or segment.
func (f Figure) rank(b Box, at Point) (rank float64, on bool) {
	if f == Boxes {
		return b.area(), b.near(at, reach/2)
	}
	distance := b.distance(at)
	return distance, distance <= reach+pointRadius/2
}

// dragged returns a figure after its grip has travelled. Of a point or a segment, a coordinate that moves lands on
// a whole pixel of the image, and any other stays exactly as it was.
func (f Figure) dragged(b Box, g grip, by, size Point) Box {
	if f == Boxes {
		return b.dragged(g, by, size)
	}
	held := b
	if g != (grip{}) {
		held = b.handle(g).box()
	}
	held.X0, held.X1 = shift(held.X0, held.X1, by.X, size.X)
	held.Y0, held.Y1 = shift(held.Y0, held.Y1, by.Y, size.Y)
	switch g {
	case start:
		held.X1, held.Y1 = b.X1, b.Y1
	case end:
		held.X0, held.Y0 = b.X0, b.Y0
	}
	return held
}

func shift(a, b, by, limit float64) (newA, newB float64) {
	if by = math.Round(by); by == 0 {
		return a, b
	}
	a, b = math.Round(a), math.Round(b)
	by = clamp(by, -min(a, b), limit-max(a, b))
	return clamp(a+by, 0, limit), clamp(b+by, 0, limit)
}

// begun returns a figure that is about to be drawn from a place, and the grip that the drawing holds.
func (f Figure) begun(at, size Point) (Box, grip) {
	if f == Boxes {
		return at.box(), end
	}
	b := Point{clamp(math.Round(at.X), 0, size.X), clamp(math.Round(at.Y), 0, size.Y)}.box()
	if f == Points {
		return b, grip{}
	}
	return b, end
}

// extent is the measure that tells a drawn figure from a slip of the hand. A point is never a slip.
func (f Figure) extent(b Box) float64 {
	from, to := b.ends()
	switch f {
	case Points:
		return math.Inf(1)
	case Segments:
		return to.minus(from).length()
	default:
		return min(b.X1-b.X0, b.Y1-b.Y0)
	}
}
