package paint

import (
	"image/color"
	"slices"

	"github.com/fogleman/gg"
)

// Lines are centred on their points, with round caps and joins.

// Line draws a straight line.
func (c *Canvas) Line(a, b Vec, width Fixed, col color.RGBA) {
	// Short lines are ticks and dashes, which recur. A long one would be mostly empty as a mask.
	const short = 32 * Px
	if d := b.Sub(a); max(d.X, -d.X, d.Y, -d.Y) > short {
		c.Polyline([]Vec{a, b}, width, col)
		return
	}
	at, within := a.split()
	c.stamp(ticks.get(tick{within, b.Sub(At(at)), width}), at, c.bounds, col)
}

type tick struct {
	a, b  Vec
	width Fixed
}

var ticks = newCache(8192, func(t tick) *mask {
	return rasterize(stroke([]Vec{t.a, t.b}, t.width), gg.FillRuleWinding)
})

// Polyline draws a line through the points.
func (c *Canvas) Polyline(points []Vec, width Fixed, col color.RGBA) {
	c.fill(stroke(points, width), gg.FillRuleWinding, col)
}

// PolygonOutline draws a line through the points and back to the first.
func (c *Canvas) PolygonOutline(points []Vec, width Fixed, col color.RGBA) {
	c.Polyline(closed(points), width, col)
}

// Dashed draws a dashed line through the points. The caps reach half the width into each gap.
// Without a positive dash and gap the line is unbroken.
func (c *Canvas) Dashed(points []Vec, width, dash, gap Fixed, col color.RGBA) {
	if dash <= 0 || gap <= 0 || len(points) < 2 {
		c.Polyline(points, width, col)
		return
	}
	var contours [][]Vec
	piece, drawing, left := []Vec{points[0]}, true, dash
	for i, b := range points[1:] {
		a := points[i]
		length := b.Sub(a).length()
		for left < length {
			p := a.Add(b.Sub(a).Scale(int(left), int(length)))
			if drawing {
				contours = append(contours, stroke(append(piece, p), width)...)
				left += gap
			} else {
				left += dash
			}
			piece, drawing = []Vec{p}, !drawing
		}
		piece = append(piece, b)
		left -= length
	}
	if drawing {
		contours = append(contours, stroke(piece, width)...)
	}
	c.fill(contours, gg.FillRuleWinding, col)
}

func closed(points []Vec) []Vec { return slices.Concat(points, points[:min(1, len(points))]) }

// stroke returns the edges of a thick line, to be filled by the winding rule.
// A line that ends where it starts is joined there.
func stroke(points []Vec, width Fixed) [][]Vec {
	half := width / 2
	points = slices.Compact(slices.Clone(points))
	last := len(points) - 1
	if last < 0 || half <= 0 {
		return nil
	}
	if last == 0 {
		points, last = append(points, points[0].Add(Vec{X: 1})), 1
	}
	back := slices.Clone(points)
	slices.Reverse(back)
	if points[0] == points[last] {
		return [][]Vec{leftEdge(points[:last], half), leftEdge(back[:last], half)}
	}
	// Going there and back makes a loop whose two U-turns are the caps.
	return [][]Vec{leftEdge(append(points[:last], back[:last]...), half)}
}

// leftEdge returns the curve that keeps a distance to the left of a closed loop.
func leftEdge(loop []Vec, distance Fixed) []Vec {
	edge := make([]Vec, 0, 2*len(loop)+32)
	normal := func(d Vec) Vec { return Vec{d.Y, -d.X}.resized(distance) }
	in := loop[0].Sub(loop[len(loop)-1])
	from := normal(in)
	for i, p := range loop {
		out := loop[(i+1)%len(loop)].Sub(p)
		to := normal(out)
		turn, ahead := in.raw().Cross(out.raw()), in.raw().Dot(out.raw())
		switch {
		case turn < 0:
			edge = innerJoin(edge, p, from, to, min(in.raw().Dot(in.raw()), out.raw().Dot(out.raw())))
		case ahead < 0:
			// Past a right angle the normals nearly cancel, so the directions give the middle.
			tip := Vec{to.Y - from.Y, from.X - to.X}
			if tip == (Vec{}) {
				tip = in
			}
			tip = tip.resized(distance)
			edge = roundJoin(roundJoin(append(edge, p.Add(from)), p, from, tip, distance), p, tip, to, distance)
		default:
			edge = roundJoin(append(edge, p.Add(from)), p, from, to, distance)
		}
		in, from = out, to
	}
	return edge
}

// innerJoin adds the inside of a turn at p: the point where the two edges meet, if the shorter segment
// (whose squared length is room) reaches it, and otherwise a detour through p that the line itself covers.
func innerJoin(edge []Vec, p, from, to Vec, room int) []Vec {
	square := from.raw().Dot(from.raw())
	if spread := square + from.raw().Dot(to.raw()); spread > square/8 {
		meet := from.Add(to).Scale(square, spread)
		if back := meet.Sub(from).raw(); 4*back.Dot(back) <= room {
			return append(edge, p.Add(meet))
		}
	}
	return append(edge, p.Add(from), p, p.Add(to))
}

// roundJoin adds an arc of at most a right angle around p, without its first point.
func roundJoin(edge []Vec, p, from, to Vec, radius Fixed) []Vec {
	// A chord of this length stays within 1/32 px of its arc.
	if chord := to.Sub(from).raw(); chord.Dot(chord) <= 16*int(radius) {
		return append(edge, p.Add(to))
	}
	middle := from.Add(to).resized(radius)
	return roundJoin(roundJoin(edge, p, from, middle, radius), p, middle, to, radius)
}
