// Package icons holds the named shapes that pictures are made of. The geometry is
// computed in integers, so it is the same on every processor.
package icons

import (
	"math"
	"slices"
	"sync"
)

// Grid is the side of the square that a shape is centred in. Its longer side spans it.
const Grid = 1000

// Point is a position on the grid, with Y growing downwards.
type Point struct{ X, Y int }

// Contour is a polygon whose last point joins its first, or an open polyline in a Line part.
type Contour []Point

// Role says how a part is painted.
type Role int

const (
	// Body takes the icon's colour and fill pattern, and is outlined.
	Body Role = iota
	// Light takes a pale tint, and is outlined.
	Light
	// Dark is filled with the outline colour.
	Dark
	// Line is stroked in the outline colour and never filled.
	Line
)

// Part is one layer of a shape. Its contours are filled together by the even-odd rule.
type Part struct {
	Contours []Contour
	Role     Role
}

// Shape is a named drawing. Shapes are shared, so callers must not change them.
type Shape struct {
	// Name is the everyday word for the thing, as prompts quote it.
	Name string
	// Parts are painted in order.
	Parts []Part
}

var shapes = sync.OnceValue(func() []*Shape {
	return slices.Concat(symbols(), nature(), animals(), food(), vehicles(), household(), objects())
})

// All returns every shape in a fixed order. The slice is the caller's to reorder.
func All() []*Shape { return slices.Clone(shapes()) }

// Named returns the shape with that name, or nil if there is none.
func Named(name string) *Shape {
	for _, s := range shapes() {
		if s.Name == name {
			return s
		}
	}
	return nil
}

func body(f figure) Part  { return Part{f, Body} }
func light(f figure) Part { return Part{f, Light} }
func dark(f figure) Part  { return Part{f, Dark} }
func line(f figure) Part  { return Part{f, Line} }

// shape fits parts, drawn anywhere and at any size, to the grid.
func shape(name string, parts ...Part) *Shape {
	lo, hi := bounds(parts)
	side := max(hi.X-lo.X, hi.Y-lo.Y)
	fit := func(p Point) Point {
		return Point{
			divide((2*p.X-lo.X-hi.X+side)*(Grid/2), side),
			divide((2*p.Y-lo.Y-hi.Y+side)*(Grid/2), side),
		}
	}
	for i, part := range parts {
		fitted := figure(part.Contours).mapped(fit)
		for j, c := range fitted {
			// Strokers can't take the direction of an edge without length.
			c = slices.Compact(c)
			if part.Role != Line && c[0] == c[len(c)-1] {
				c = c[:len(c)-1]
			}
			fitted[j] = c
		}
		parts[i].Contours = fitted
	}
	return &Shape{Name: name, Parts: parts}
}

// tilted is shape for a drawing that was made upright and is shown turned clockwise.
func tilted(name string, degrees int, parts ...Part) *Shape {
	for i, part := range parts {
		parts[i].Contours = figure(part.Contours).turned(degrees)
	}
	return shape(name, parts...)
}

func bounds(parts []Part) (lo, hi Point) {
	lo, hi = Point{math.MaxInt, math.MaxInt}, Point{math.MinInt, math.MinInt}
	for _, part := range parts {
		for _, c := range part.Contours {
			for _, p := range c {
				lo = Point{min(lo.X, p.X), min(lo.Y, p.Y)}
				hi = Point{max(hi.X, p.X), max(hi.Y, p.Y)}
			}
		}
	}
	return lo, hi
}
