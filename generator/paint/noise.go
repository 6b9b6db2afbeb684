package paint

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"winnow/generator/geom"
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

// soften mixes each pixel half and half with its four neighbours. The canvas's border stays as it is.
func (c *Canvas) soften() {
	w, h := c.bounds.W(), c.bounds.H()
	if w < 4 || h < 3 {
		return
	}
	above, row := slices.Clone(c.pixels(0, w, 0)), make([]byte, 4*w)
	for y, repeats := 1, 0; y < h-1; y++ {
		out, below := c.pixels(0, w, y), c.pixels(0, w, y+1)
		if repeats++; !bytes.Equal(out, above) || !bytes.Equal(out, below) {
			repeats = 0
		}
		if repeats > 1 {
			// This row had the same neighbours as the last.
			copy(out, c.pixels(0, w, y-1))
			continue
		}
		copy(row, out)
		softenRow(out[4:], row, above[4:], below[4:])
		if last := 4 * (w - 3); w%2 == 1 {
			softenRow(out[last:], row[last-4:], above[last:], below[last:])
		}
		above, row = row, above
	}
}

// softenRow works on two pixels at a time. row starts one pixel to the left of the others.
func softenRow(out, row, above, below []byte) {
	pair := func(pix []byte) wide { return wide(binary.LittleEndian.Uint64(pix)) }
	for i := 0; i+16 <= len(row); i += 8 {
		near := row[i : i+16 : i+16]
		left, self, right := pair(near), pair(near[4:]), pair(near[8:])
		up, down := pair(above[i:i+8:i+8]), pair(below[i:i+8:i+8])
		if (self^left)|(self^right)|(self^up)|(self^down) == 0 {
			continue
		}
		mean := func(shift int) wide {
			sum := self>>shift&lowBytes*4 + left>>shift&lowBytes + right>>shift&lowBytes + up>>shift&lowBytes + down>>shift&lowBytes
			return (sum + 4*eachChannel) >> 3 & lowBytes
		}
		binary.LittleEndian.PutUint64(out[i:], uint64(mean(0)|mean(8)<<8))
	}
}
