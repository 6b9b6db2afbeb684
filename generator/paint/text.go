package paint

import (
	"fmt"
	"image"
	"image/color"

	"github.com/golang/freetype/truetype"
	"golang.org/x/image/math/fixed"

	"winnow/assets"
	"winnow/generator/geom"
)

// Anchor says which point of a text is placed. Combine one of each group, as in Left|Baseline;
// a group that is left out is centred.
type Anchor int

// Anchors refer to the ink box, except Baseline and Middle, which keep different texts level.
const (
	Center Anchor = 0

	Left Anchor = 1 << iota
	Right

	Top
	Bottom
	Baseline
	Middle // halfway up a capital letter
)

// TextStyle is how one line of text is set.
type TextStyle struct {
	Size   int // the em, in pixels
	Bold   bool
	Color  color.RGBA
	Anchor Anchor
}

// TextMark records a text that was drawn, as evidence that it can be read. Colours are those before noise.
type TextMark struct {
	Text     string   `json:"text"`
	Size     int      `json:"size_px"`
	Bold     bool     `json:"bold"`
	Box      geom.Box `json:"bbox"`
	Color    string   `json:"color"`
	Under    string   `json:"background"` // of the colours under the ink, the one with least contrast
	Contrast int      `json:"contrast_x100"`
}

// Texts returns every text drawn so far, in order.
func (c *Canvas) Texts() []TextMark { return c.texts }

// Text draws one line in the canvas's font and returns its ink box.
// A character that the font lacks is drawn as the font's placeholder, and sets Err.
func (c *Canvas) Text(text string, at geom.Point, style TextStyle) geom.Box {
	line := setLine(c.Style.Font, text, at, style)
	if line.missing != nil {
		c.fail(fmt.Errorf("font %s lacks %q, needed for %q", c.Style.Font.Name, string(line.missing), text))
	}
	if line.ink.Empty() {
		return line.ink
	}
	under := c.worstUnder(line, style.Color)
	for _, g := range line.glyphs {
		c.stamp(g.mask, g.at.Add(line.origin), c.bounds, style.Color)
	}
	c.texts = append(c.texts, TextMark{
		Text: text, Size: style.Size, Bold: style.Bold, Box: line.ink,
		Color: assets.Hex(style.Color), Under: assets.Hex(under), Contrast: Contrast(style.Color, under),
	})
	return line.ink
}

// TextInk returns the ink box that Text would return, without a canvas.
func TextInk(font assets.Font, text string, at geom.Point, style TextStyle) geom.Box {
	return setLine(font, text, at, style).ink
}

// FitText returns the largest size up to style.Size at which the ink fits into room, or 0 if there is none.
func FitText(font assets.Font, text string, room geom.Size, style TextStyle) int {
	for ; style.Size > 0; style.Size-- {
		if ink := TextInk(font, text, geom.Point{}, style); ink.W() <= room.W && ink.H() <= room.H {
			return style.Size
		}
	}
	return 0
}

// worstUnder returns the colour with least contrast among those that the line is about to cover.
func (c *Canvas) worstUnder(line textLine, ink color.RGBA) color.RGBA {
	// Text that lies wholly off the canvas can't be read, and so counts as ink on ink.
	worst, least := ink, 0
	var last color.RGBA
	for _, g := range line.glyphs {
		for _, r := range g.mask.runs {
			x0, x1, y, _ := r.in(g.at.Add(line.origin), c.bounds)
			for pix := c.img.Pix[y*c.img.Stride:]; x0 < x1; x0++ {
				p := pix[4*x0:][:4]
				if under := (color.RGBA{p[0], p[1], p[2], p[3]}); under != last {
					last = under
					if contrast := Contrast(ink, under); least == 0 || contrast < least {
						worst, least = under, contrast
					}
				}
			}
		}
	}
	return worst
}

type textLine struct {
	glyphs  []placedGlyph
	origin  geom.Point // the start of the baseline
	ink     geom.Box
	missing []rune
}

type placedGlyph struct {
	mask *mask
	at   geom.Point // from the line's origin
}

// glyphStep is how finely glyphs are placed along the line. Coarser steps fill the cache sooner.
const glyphStep = Px / 4

func setLine(font assets.Font, text string, at geom.Point, style TextStyle) textLine {
	var line textLine
	if style.Size <= 0 {
		return line
	}
	outlines, scale := font.Outlines(style.Bold), fixed.I(style.Size)
	line.glyphs = make([]placedGlyph, 0, len(text))
	var pen Fixed
	var previous truetype.Index
	for i, r := range text {
		index := outlines.Index(r)
		if index == 0 {
			line.missing = append(line.missing, r)
		}
		if i > 0 {
			pen += Fixed(outlines.Kern(scale, previous, index))
		}
		p, within := Vec{X: (pen + glyphStep/2) &^ (glyphStep - 1)}.split()
		m := glyphs.get(glyph{outlines, style.Size, r, within.X})
		line.glyphs = append(line.glyphs, placedGlyph{m, p})
		line.ink = line.ink.Union(m.bounds.Add(p))
		pen += Fixed(outlines.HMetric(scale, index).AdvanceWidth)
		previous = index
	}

	anchor := line.ink.Center()
	switch {
	case style.Anchor&Left != 0:
		anchor.X = line.ink.X0
	case style.Anchor&Right != 0:
		anchor.X = line.ink.X1
	}
	switch {
	case style.Anchor&Top != 0:
		anchor.Y = line.ink.Y0
	case style.Anchor&Bottom != 0:
		anchor.Y = line.ink.Y1
	case style.Anchor&Baseline != 0:
		anchor.Y = 0
	case style.Anchor&Middle != 0:
		anchor.Y = glyphs.get(glyph{outlines, style.Size, 'H', 0}).bounds.Center().Y
	}
	line.origin = at.Sub(anchor)
	line.ink = line.ink.Add(line.origin)
	return line
}

type glyph struct {
	outlines *truetype.Font
	size     int
	char     rune
	shift    Fixed
}

// Unhinted TrueType outlines are scaled and rasterised in integers.
var glyphs = newCache(16384, func(g glyph) *mask {
	face := truetype.NewFace(g.outlines, &truetype.Options{Size: float64(g.size), GlyphCacheEntries: 1})
	rect, coverage, from, _, ok := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(g.shift)}, g.char)
	if !ok || rect.Empty() {
		return &mask{}
	}
	alpha := coverage.(*image.Alpha)
	box := geom.Rect(rect.Min.X, rect.Min.Y, rect.Max.X, rect.Max.Y)
	return newMask(box, alpha.Pix[alpha.PixOffset(from.X, from.Y):], alpha.Stride, 1)
})
