package paint

import (
	"fmt"
	"image/color"

	"github.com/fogleman/gg"

	"winnow/assets/icons"
	"winnow/generator/geom"
)

// The fills of an icon's body.
const (
	Solid   = "solid"
	Striped = "striped"
	Dotted  = "dotted"
)

// Fills lists the fills of an icon's body.
var Fills = []string{Solid, Striped, Dotted}

// Icon draws a shape in the largest square in the middle of box, and returns IconInk. Paint the
// surface first: the outline is chosen to stand out from the colour at the middle of the box.
func (c *Canvas) Icon(shape *icons.Shape, box geom.Box, col color.RGBA, fill string) geom.Box {
	square := squareIn(box)
	if square.Empty() {
		return geom.Box{}
	}
	s, at := sprites.get(spriteKey{shape, square.W()}), square.Min()
	surface := c.ColorAt(box.Center())
	c.stamp(s.whole, at, c.bounds, IconOutline(col, surface))
	if isDark(surface) {
		// Only the rim turns pale. Eyes and other details stay dark, or the icon would read as a negative.
		c.stamp(s.details, at, c.bounds, Mix(col, Black, 65))
	}
	c.stamp(s.light, at, c.bounds, Mix(col, White, 78))
	c.stamp(s.body, at, c.bounds, col)
	switch fill {
	case Solid:
	case Striped, Dotted:
		// A dark colour shows a slight tint well, and a strong one would turn maroon pink.
		tint := 25 + 60*luminance(col)/luminance(White)
		c.texture(s.body, at, tiles.get(tileKey{fill, max(6, square.W()/8)}), Mix(col, White, tint))
	default:
		c.fail(fmt.Errorf("unknown icon fill %q", fill))
	}
	return s.ink.Add(at)
}

// IconOutline returns the colour of an icon's outer edge on a surface. It exceeds ShapeContrast by
// enough to hold on a tint or a pattern beside that surface too.
func IconOutline(col, surface color.RGBA) color.RGBA {
	if isDark(surface) {
		return Legible(Mix(col, White, 30), surface, TextContrast)
	}
	return Legible(Mix(col, Black, 50), surface, TextContrast)
}

// IconInk returns the box around the ink that Icon paints for a shape in a square.
func IconInk(shape *icons.Shape, square geom.Box) geom.Box {
	square = squareIn(square)
	if square.Empty() {
		return geom.Box{}
	}
	return inks.get(spriteKey{shape, square.W()}).Add(square.Min())
}

func squareIn(box geom.Box) geom.Box {
	side := min(box.W(), box.H())
	return geom.BoxAt(box.Center(), side, side)
}

type spriteKey struct {
	shape *icons.Shape
	side  int
}

// pen returns the width of the line along a part's contours.
func (k spriteKey) pen(role icons.Role) Fixed {
	outline := Px*3/4 + Pixels(k.side)/56
	switch role {
	case icons.Dark:
		return 0
	case icons.Line:
		return outline * 5 / 4
	default:
		return outline
	}
}

// contours fits a part into the square, leaving room for the widest pen.
func (k spriteKey) contours(part icons.Part) [][]Vec {
	margin := k.pen(icons.Line) / 2
	span := int(Pixels(k.side) - 2*margin)
	out := make([][]Vec, len(part.Contours))
	for i, contour := range part.Contours {
		out[i] = make([]Vec, len(contour))
		for j, p := range contour {
			out[i][j] = vec(geom.Point(p).Scale(span, icons.Grid)).Add(Vec{margin, margin})
		}
	}
	return out
}

var inks = newCache(8192, func(k spriteKey) geom.Box {
	var ink geom.Box
	for _, part := range k.shape.Parts {
		ink = ink.Union(extent(k.contours(part), k.pen(part.Role)/2))
	}
	return ink
})

// sprite is an icon at one size, in layers that take any colours.
type sprite struct {
	ink                         geom.Box
	whole, details, light, body *mask
}

// Each role is drawn in one channel of a sheet, which then holds how much of it stays visible.
var (
	bodyInk  = color.RGBA{R: 0xFF, A: 0xFF}
	lightInk = color.RGBA{G: 0xFF, A: 0xFF}
	darkInk  = color.RGBA{B: 0xFF, A: 0xFF}
)

var sprites = newCache(3072, func(k spriteKey) sprite {
	ink := inks.get(k)
	s := newSheet(ink.Inset(-1))
	for _, part := range k.shape.Parts {
		contours := k.contours(part)
		switch part.Role {
		case icons.Body:
			s.fill(contours, gg.FillRuleEvenOdd, bodyInk)
		case icons.Light:
			s.fill(contours, gg.FillRuleEvenOdd, lightInk)
		case icons.Dark:
			s.fill(contours, gg.FillRuleEvenOdd, darkInk)
		case icons.Line:
		}
		var edges [][]Vec
		for _, contour := range contours {
			if part.Role != icons.Line {
				contour = closed(contour)
			}
			edges = append(edges, stroke(contour, k.pen(part.Role))...)
		}
		s.fill(edges, gg.FillRuleWinding, darkInk)
	}
	return sprite{ink, s.mask(alphaChannel), s.details(k.pen(icons.Body).ceil()), s.mask(greenChannel), s.mask(redChannel)}
})

// details returns the dark ink that lies at least depth pixels inside the silhouette.
func (s sheet) details(depth int) *mask {
	w, h := s.box.W(), s.box.H()
	pix, stride := s.img.Pix, s.img.Stride
	slant := (depth*7 + 5) / 10
	around := [...]int{
		4 * depth, depth * stride, slant * (stride + 4), slant * (stride - 4),
	}
	inside := make([]uint8, w*h)
	for y := depth; y < h-depth; y++ {
		for x := depth; x < w-depth; x++ {
			i := y*stride + 4*x
			if pix[i+blueChannel] == 0 {
				continue
			}
			alpha := pix[i+alphaChannel]
			for _, d := range around {
				alpha = min(alpha, pix[i+d+alphaChannel], pix[i-d+alphaChannel])
			}
			inside[y*w+x] = alpha
		}
	}
	return newMask(s.box, inside, w, 1)
}

type tileKey struct {
	fill  string
	pitch int
}

// tiles holds one period of each patterned fill. The pattern covers under a third
// of the body, so that the colour which a prompt names stays the main one.
var tiles = newCache(256, func(k tileKey) sheet {
	side := Pixels(k.pitch)
	s := newSheet(geom.Rect(0, 0, k.pitch, k.pitch))
	if k.fill == Dotted {
		s.fill([][]Vec{Arc(Vec{side / 2, side / 2}, side/4, side/4, 0, geom.Turn)}, gg.FillRuleEvenOdd, White)
		return s
	}
	w := side * 3 / 10
	s.fill([][]Vec{{{0, 0}, {w, 0}, {0, w}}, {{side, 0}, {side, w}, {w, side}, {0, side}}}, gg.FillRuleEvenOdd, White)
	return s
})

// texture paints col through both m and a repeating tile.
func (c *Canvas) texture(m *mask, at geom.Point, tile sheet, col color.RGBA) {
	ink, pitch := widen(col), tile.box.W()
	for _, r := range m.runs {
		x0, x1, y, cut := r.in(at, c.bounds)
		if x0 >= x1 {
			continue
		}
		pix, row := c.pixels(x0, x1, y), tile.img.Pix[(int(r.y)+pitch)%pitch*tile.img.Stride:]
		column := (x0 - at.X + pitch) % pitch
		for i := range x1 - x0 {
			if alpha := row[4*column+alphaChannel]; alpha != 0 {
				shade := ink.times(alpha)
				if r.alpha != solid {
					shade = shade.times(m.alpha[int(r.alpha)+cut+i])
				}
				shade.over(pix[4*i:])
			}
			if column++; column == pitch {
				column = 0
			}
		}
	}
}
