package paint

import (
	"image/color"

	"github.com/fogleman/gg"

	"winnow/generator/geom"
)

// The outlines of boxes and circles lie inside the shape, so its ink box is the same filled or outlined.

// Rect fills a box.
func (c *Canvas) Rect(box geom.Box, col color.RGBA) {
	box = box.Intersect(c.bounds)
	b := c.brush(col, box.W())
	for y := box.Y0; y < box.Y1; y++ {
		b.paint(c.pixels(box.X0, box.X1, y))
	}
}

// RectOutline outlines a box.
func (c *Canvas) RectOutline(box geom.Box, width int, col color.RGBA) {
	c.RoundRectOutline(box, 0, width, col)
}

// RoundRect fills a box with rounded corners.
func (c *Canvas) RoundRect(box geom.Box, radius int, col color.RGBA) {
	r := c.corners(box, radius, 0, col)
	c.Rect(geom.Rect(box.X0+r, box.Y0, box.X1-r, box.Y0+r), col)
	c.Rect(geom.Rect(box.X0, box.Y0+r, box.X1, box.Y1-r), col)
	c.Rect(geom.Rect(box.X0+r, box.Y1-r, box.X1-r, box.Y1), col)
}

// RoundRectOutline outlines a box with rounded corners.
func (c *Canvas) RoundRectOutline(box geom.Box, radius, width int, col color.RGBA) {
	if width <= 0 {
		return
	}
	if box.Inset(width).Empty() {
		c.RoundRect(box, radius, col)
		return
	}
	r := c.corners(box, radius, width, col)
	c.Rect(geom.Rect(box.X0+r, box.Y0, box.X1-r, box.Y0+min(r, width)), col)
	c.Rect(geom.Rect(box.X0+r, box.Y1-min(r, width), box.X1-r, box.Y1), col)
	c.Rect(geom.Rect(box.X0, box.Y0+r, box.X0+width, box.Y1-r), col)
	c.Rect(geom.Rect(box.X1-width, box.Y0+r, box.X1, box.Y1-r), col)
	// What remains of the top and bottom when the outline is wider than the radius.
	c.Rect(geom.Rect(box.X0+width, box.Y0+r, box.X1-width, box.Y0+width), col)
	c.Rect(geom.Rect(box.X0+width, box.Y1-width, box.X1-width, box.Y1-r), col)
}

// Panel fills a rounded box and outlines it.
func (c *Canvas) Panel(box geom.Box, radius, width int, fill, border color.RGBA) {
	// The fill ends under the border, so that it leaves no fringe around the corners.
	inset := min(width, 1)
	c.RoundRect(box.Inset(inset), radius-inset, fill)
	c.RoundRectOutline(box, radius, width, border)
}

// corners paints a quarter of a ring (a disc, if width is 0) in each corner, and returns the radius that fitted.
func (c *Canvas) corners(box geom.Box, radius, width int, col color.RGBA) int {
	r := min(radius, box.W()/2, box.H()/2)
	if r <= 0 {
		return 0
	}
	m := ovals.get(oval{rx: Pixels(r), ry: Pixels(r), width: Pixels(width)})
	outer := box.Corners()
	for i, p := range box.Inset(r).Corners() {
		q := outer[i]
		c.stamp(m, p, geom.Rect(min(p.X, q.X), min(p.Y, q.Y), max(p.X, q.X), max(p.Y, q.Y)), col)
	}
	return r
}

// Disc fills a circle.
func (c *Canvas) Disc(center Vec, radius Fixed, col color.RGBA) {
	c.Ellipse(center, radius, radius, col)
}

// Ring outlines a circle. The radius is that of the outer edge.
func (c *Canvas) Ring(center Vec, radius, width Fixed, col color.RGBA) {
	c.EllipseOutline(center, radius, radius, width, col)
}

// Ellipse fills an upright ellipse.
func (c *Canvas) Ellipse(center Vec, rx, ry Fixed, col color.RGBA) {
	c.EllipseOutline(center, rx, ry, min(rx, ry), col)
}

// EllipseOutline outlines an upright ellipse. The radii are those of the outer edge.
func (c *Canvas) EllipseOutline(center Vec, rx, ry, width Fixed, col color.RGBA) {
	if min(rx, ry, width) > 0 {
		at, within := center.split()
		c.stamp(ovals.get(oval{within, rx, ry, width}), at, c.bounds, col)
	}
}

// oval is an ellipse near the origin. It is filled if width is 0 or leaves no hole.
type oval struct {
	center        Vec
	rx, ry, width Fixed
}

var ovals = newCache(2048, func(o oval) *mask {
	contours := [][]Vec{Arc(o.center, o.rx, o.ry, 0, geom.Turn)}
	if o.width > 0 && o.width < min(o.rx, o.ry) {
		contours = append(contours, Arc(o.center, o.rx-o.width, o.ry-o.width, 0, geom.Turn))
	}
	return rasterize(contours, gg.FillRuleEvenOdd)
})

// Arc returns points along an upright ellipse, clockwise between two angles, for Polygon or Polyline.
func Arc(center Vec, rx, ry Fixed, from, to geom.Angle) []Vec {
	// Each step divides a quarter turn, and keeps its chord within 1/20 px of the curve.
	step := geom.Degree
	switch r := max(rx, ry); {
	case r <= 12*Px:
		step *= 10
	case r <= 48*Px:
		step *= 5
	case r <= 300*Px:
		step *= 2
	}
	point := func(a geom.Angle) Vec {
		return center.Add(vec(geom.Pt(int(rx)*geom.Sin(a), -int(ry)*geom.Cos(a)).Scale(1, geom.One)))
	}
	var points []Vec
	for a := from; a < to; a += step {
		points = append(points, point(a))
	}
	return append(points, point(to))
}
