package canvas

import (
	"image"
	"math"
)

// Point is a place in the image, in pixels from its top left corner.
type Point struct{ X, Y float64 }

func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Box is a rectangle in image pixels. X1 and Y1 are its right and bottom edges.
type Box struct{ X0, Y0, X1, Y1 float64 }

// Rect returns the box in whole pixels.
func (b Box) Rect() image.Rectangle {
	return image.Rect(int(math.Round(b.X0)), int(math.Round(b.Y0)), int(math.Round(b.X1)), int(math.Round(b.Y1)))
}

func (b Box) area() float64 { return (b.X1 - b.X0) * (b.Y1 - b.Y0) }

func (b Box) near(p Point, reach float64) bool {
	return p.X >= b.X0-reach && p.X <= b.X1+reach && p.Y >= b.Y0-reach && p.Y <= b.Y1+reach
}

// grip is the part of a box that is held. On each axis -1 is the low edge, 1 the high edge and 0 neither.
// The zero grip holds the whole box.
type grip struct{ x, y int }

// handles lists the corners first, so that they win where a small box's handles overlap.
var handles = [...]grip{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}

func (b Box) handle(g grip) Point {
	return Point{[3]float64{b.X0, (b.X0 + b.X1) / 2, b.X1}[g.x+1], [3]float64{b.Y0, (b.Y0 + b.Y1) / 2, b.Y1}[g.y+1]}
}

// dragged returns the box after its grip has travelled: whole pixels, inside the image, and never empty.
func (b Box) dragged(g grip, by, size Point) Box {
	if g == (grip{}) {
		b.X0, b.X1 = slide(b.X0, b.X1, by.X, size.X)
		b.Y0, b.Y1 = slide(b.Y0, b.Y1, by.Y, size.Y)
		return b
	}
	b.X0, b.X1 = stretch(b.X0, b.X1, g.x, by.X, size.X)
	b.Y0, b.Y1 = stretch(b.Y0, b.Y1, g.y, by.Y, size.Y)
	return b
}

func slide(low, high, by, limit float64) (newLow, newHigh float64) {
	length := clamp(math.Round(high-low), 1, limit)
	low = clamp(math.Round(low+by), 0, limit-length)
	return low, low + length
}

func stretch(low, high float64, edge int, by, limit float64) (newLow, newHigh float64) {
	fixed, held := low, high
	if edge < 0 {
		fixed, held = high, low
	}
	if edge != 0 {
		held += by
	}
	fixed, held = clamp(math.Round(fixed), 0, limit), clamp(math.Round(held), 0, limit)
	if held == fixed {
		held++
		if held > limit || edge < 0 && fixed > 0 {
			held -= 2
		}
	}
	return min(fixed, held), max(fixed, held)
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }
