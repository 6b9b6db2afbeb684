package paint

import (
	"fmt"
	"math/rand/v2"

	"winnow/generator/geom"
)

// Backgrounds lists the patterns of the page.
var Backgrounds = []string{"plain", "grid", "dots", "ruled", "crosses"}

// The random streams of a style.
const (
	backgroundStream = iota
	noiseStream
)

// random returns a source of numbers below n. PCG's output is fixed by its definition.
func (s Style) random(stream uint64) func(n int) int {
	source := rand.NewPCG(s.Seed, stream)
	return func(n int) int { return int(source.Uint64() % uint64(n)) }
}

func (c *Canvas) background() {
	below := c.Style.random(backgroundStream)
	pitch := 24 + 4*below(4)
	var marks []geom.Box // within one square of the pattern
	switch c.Style.Background {
	case "plain", "":
	case "grid":
		marks = []geom.Box{geom.Rect(0, 0, pitch, 1), geom.Rect(0, 0, 1, pitch)}
	case "dots":
		marks = []geom.Box{geom.Rect(1, 0, 3, 4), geom.Rect(0, 1, 4, 3)}
	case "ruled":
		marks = []geom.Box{geom.Rect(0, 0, pitch, 1)}
	case "crosses":
		marks = []geom.Box{geom.Rect(4, 0, 5, 9), geom.Rect(0, 4, 9, 5)}
		pitch += 12
	default:
		c.fail(fmt.Errorf("unknown background %q", c.Style.Background))
	}

	// One band of the pattern is painted, and the rest copied from it.
	band := geom.Rect(0, 0, c.bounds.X1, pitch)
	c.Rect(band, c.Style.Theme.Page)
	shift := geom.Pt(below(pitch), below(pitch))
	for _, y := range []int{shift.Y - pitch, shift.Y} {
		for x := shift.X - pitch; x < band.X1; x += pitch {
			for _, mark := range marks {
				c.Rect(mark.Add(geom.Pt(x, y)).Intersect(band), c.Style.Theme.Pattern)
			}
		}
	}
	size := pitch * c.img.Stride
	for at := size; at < len(c.img.Pix); at += size {
		copy(c.img.Pix[at:], c.img.Pix[:size])
	}
}
