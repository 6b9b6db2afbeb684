package paint

import (
	"fmt"
	"slices"

	"winnow/generator/geom"
	"winnow/generator/internal/rowdiff"
)

// Noises lists the kinds of noise. Each is mild, moves nothing and compresses well.
var Noises = []string{"speckle", "scanlines", "soften"}

func (c *Canvas) noise() {
	below := c.Style.random(noiseStream)
	w, h := c.bounds.W(), c.bounds.H()
	switch c.Style.Noise {
	case "none", "":
	case "speckle":
		for range w * h / 1200 {
			at, side := geom.Pt(below(w), below(h)), 1+below(2)
			c.Rect(geom.BoxAt(at, side, side), Translucent(c.Style.Theme.Muted, 14+8*below(2)))
		}
	case "scanlines":
		pitch := 4 + below(3)
		for y := below(pitch); y < h; y += pitch {
			c.Rect(geom.Rect(0, y, w, y+1), Translucent(c.Style.Theme.Muted, 5))
		}
	case "soften":
		c.soften()
	default:
		c.fail(fmt.Errorf("unknown noise %q", c.Style.Noise))
	}
}

// soften averages each pixel with its four neighbours. It skips flat areas, which would not change.
func (c *Canvas) soften() {
	w, h := c.bounds.W(), c.bounds.H()
	if w < 3 || h < 3 {
		return
	}
	above, row := slices.Clone(c.pixels(0, w, 0)), make([]byte, 4*w)
	var spans []rowdiff.Span
	for y := 1; y < h-1; y++ {
		out, below := c.pixels(0, w, y), c.pixels(0, w, y+1)
		copy(row, out)
		spans = rowdiff.Append(spans[:0], row, above)
		spans = rowdiff.Append(spans, row, below)
		spans = rowdiff.Append(spans, row[:len(row)-4], row[4:])
		for _, s := range spans {
			for i := max(s.From, 4); i <= min(s.To, len(row)-8); i += 4 {
				sum := 4*load(row[i:]) + load(row[i-4:]) + load(row[i+4:]) + load(above[i:]) + load(below[i:])
				((sum + 4*eachChannel) >> 3 & lowBytes).store(out[i:])
			}
		}
		above, row = row, above
	}
}
