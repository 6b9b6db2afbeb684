package venn

import (
	"image/color"

	"winnow/generator/geom"
	"winnow/generator/paint"
)

// Paint implements generator.Scene.
func (s *Scene) Paint(c *paint.Canvas) {
	theme := c.Style.Theme
	c.RoundRectOutline(s.panel(), 12, 2, theme.Border)

	// Tints are faint, so that they don't change how an icon's colour reads.
	const tint = 9
	ground := theme.Card
	if theme.Dark {
		ground = theme.Page
	}
	inks := [2]color.RGBA{theme.Accent, theme.Accent2}
	for i, circle := range s.Circles {
		c.Disc(paint.At(circle.Center), paint.Pixels(circle.Radius), paint.Mix(ground, inks[i], tint))
	}
	c.Polygon(paint.Mix(paint.Mix(ground, inks[0], tint), inks[1], tint), s.lens())
	for i, circle := range s.Circles {
		const width = outlineWidth * paint.Px
		c.Ring(paint.At(circle.Center), paint.Pixels(circle.Radius)+width/2, width, inks[i])
	}

	for _, icon := range s.Icons {
		c.Icon(icon.Shape, icon.Square, icon.Color.RGB, icon.Fill)
		if icon.ID == s.Marked {
			paintFrame(c, frameAround(icon.Square))
		}
	}
}

// lens outlines the overlap of the circles, which are level and of one size.
func (s *Scene) lens() []paint.Vec {
	left, right := s.Circles[0], s.Circles[1]
	half := (right.Center.X - left.Center.X) / 2
	tip := geom.Atan2(geom.Pt(half, -geom.Sqrt(left.Radius*left.Radius-half*half)))
	radius := paint.Pixels(left.Radius)
	return append(
		paint.Arc(paint.At(left.Center), radius, radius, tip, geom.Turn/2-tip),
		paint.Arc(paint.At(right.Center), radius, radius, geom.Turn/2+tip, geom.Turn-tip)...)
}

// paintFrame draws dashes just inside a square, spaced so that each corner is whole.
func paintFrame(c *paint.Canvas, frame geom.Box) {
	const dashes, gap, width = 5, 5, 3
	period := frame.W() + gap
	for i := range dashes {
		from, to := period*i/dashes, period*(i+1)/dashes-gap
		for _, edge := range [...]int{0, frame.W() - width} {
			c.Rect(geom.Rect(from, edge, to, edge+width).Add(frame.Min()), c.Style.Theme.Ink)
			c.Rect(geom.Rect(edge, from, edge+width, to).Add(frame.Min()), c.Style.Theme.Ink)
		}
	}
}
