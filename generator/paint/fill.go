package paint

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/fogleman/gg"

	"winnow/generator/geom"
)

// rasterizer is a gg context that keeps its buffers from shape to shape. It paints on whatever
// target is set to, which must be no larger than the context.
type rasterizer struct {
	target *image.RGBA
	dc     *gg.Context
}

var rasterizers sync.Pool

// fillPath is the only call into gg's rasteriser. Floats hold multiples of 1/64 exactly.
func fillPath(img *image.RGBA, contours [][]Vec, origin Vec, rule gg.FillRule, col color.RGBA) {
	r, ok := rasterizers.Get().(*rasterizer)
	if !ok || r.dc.Height() < img.Rect.Dy() || r.dc.Width() < img.Rect.Dx() {
		// Only rows take memory, so the width is generous.
		target := &image.RGBA{Rect: image.Rect(0, 0, max(img.Rect.Dx(), 4096), img.Rect.Dy())}
		r = &rasterizer{target, gg.NewContextForRGBA(target)}
	}
	*r.target = *img
	dc := r.dc
	for _, contour := range contours {
		dc.NewSubPath()
		for _, p := range contour {
			dc.LineTo(float64(p.X-origin.X)/float64(Px), float64(p.Y-origin.Y)/float64(Px))
		}
	}
	dc.NewSubPath()
	dc.SetFillRule(rule)
	dc.SetColor(col)
	dc.Fill()
	r.target.Pix = nil
	rasterizers.Put(r)
}

// fill rasterises straight onto the canvas, for shapes that are unlikely to recur.
func (c *Canvas) fill(contours [][]Vec, rule gg.FillRule, col color.RGBA) {
	fillPath(c.img, contours, Vec{}, rule, col)
}

// Polygon fills closed contours by the even-odd rule: one inside another is a hole.
func (c *Canvas) Polygon(col color.RGBA, contours ...[]Vec) {
	// gg blends every pixel, however flat the area. So the interior is copied in, and cut out of what gg gets.
	if box := extent(contours, 0); col.A == 0xFF && box.Intersect(c.bounds) == box {
		contours = slices.Clip(contours)
		for _, flat := range interior(contours, box) {
			c.Rect(flat, col)
			from, to := At(flat.Min()), At(geom.Pt(flat.X1, flat.Y1))
			contours = append(contours, []Vec{from, {to.X, from.Y}, to, {from.X, to.Y}})
		}
	}
	c.fill(contours, gg.FillRuleEvenOdd, col)
}

// interior returns disjoint boxes that lie inside the contours and clear of every edge.
// The contours lie in box, and no coordinate is negative.
func interior(contours [][]Vec, box geom.Box) []geom.Box {
	const height, minWidth = 3, 8
	// reach is the columns that an edge may touch in a band of rows.
	type reach struct {
		x0, x1     int
		crossesTop bool
	}
	var flats []geom.Box
	var edges []reach
	for y := box.Y0; y+height <= box.Y1; y += height {
		top, bottom := Pixels(y), Pixels(y+height)
		edges = edges[:0]
		for _, contour := range contours {
			for i, a := range contour {
				b := contour[(i+1)%len(contour)]
				if a.Y > b.Y {
					a, b = b, a
				}
				if b.Y <= top || a.Y >= bottom {
					continue
				}
				from, to := a.X, b.X
				if d := b.Sub(a); d.Y > 0 {
					from = a.X + d.Scale(int(max(top, a.Y)-a.Y), int(d.Y)).X
					to = a.X + d.Scale(int(min(bottom, b.Y)-a.Y), int(d.Y)).X
				}
				// The margins exceed any rounding, here or in gg.
				edges = append(edges, reach{int((min(from, to) - Px/4) / Px), (max(from, to) + Px/4).ceil(), a.Y <= top})
			}
		}
		slices.SortFunc(edges, func(a, b reach) int { return cmp.Compare(a.x0, b.x0) })
		x, inside := 0, false
		for _, edge := range edges {
			if inside && edge.x0-x >= minWidth {
				flats = append(flats, geom.Rect(x, y, edge.x0, y+height))
			}
			x, inside = max(x, edge.x1), inside != edge.crossesTop
		}
	}
	return flats
}
