// Package paint draws scenes, with the same pixels on every processor.
//
// Boxes, text and icons are placed in whole pixels. Curves and lines take Vec and Fixed, which count
// 1/64 px: c.Ring(paint.At(center), paint.Pixels(radius), 3*paint.Px/2, ink).
//
// gg rasterises every edge, but gets only straight segments on that grid: its curves, strokes and
// transforms use floats, which round differently where a processor fuses multiply and add.
package paint

import (
	"image"
	"sync"

	"winnow/assets"
	"winnow/generator/geom"
)

// Style is everything about an image's look that has no bearing on its answer.
type Style struct {
	Theme      assets.Theme
	Font       assets.Font
	Background string // one of Backgrounds
	Noise      string // one of Noises, or "none"
	Seed       uint64 // places the background's pattern and the noise
}

// Canvas is an image being painted, by one goroutine. What falls outside it is clipped.
type Canvas struct {
	Style Style

	img    *image.RGBA
	bounds geom.Box
	row    []byte // scratch: a run of one colour, to copy from
	texts  []TextMark
	err    error
}

var images sync.Pool

// New returns a canvas with its background painted.
func New(size geom.Size, style Style) *Canvas {
	n := 4 * size.W * size.H
	var pix []byte
	if old, ok := images.Get().(*image.RGBA); ok && cap(old.Pix) >= n {
		pix = old.Pix[:n]
	} else {
		pix = make([]byte, n)
	}
	c := &Canvas{
		Style:  style,
		img:    &image.RGBA{Pix: pix, Stride: 4 * size.W, Rect: image.Rect(0, 0, size.W, size.H)},
		bounds: size.Box(),
		row:    make([]byte, 4*size.W),
	}
	c.background()
	return c
}

// Bounds returns the box of the whole canvas.
func (c *Canvas) Bounds() geom.Box { return c.bounds }

// Err reports the first thing that could not be drawn as asked, such as a character that the font lacks.
func (c *Canvas) Err() error { return c.err }

func (c *Canvas) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Finish applies the noise and returns the image. Nothing may be drawn afterwards.
func (c *Canvas) Finish() *image.RGBA {
	c.noise()
	return c.img
}

// Recycle offers a finished image's memory to a later canvas. The caller must be its last user.
func Recycle(img *image.RGBA) {
	if img != nil {
		images.Put(img)
	}
}

// pixels returns the bytes of row y from x0 up to x1.
func (c *Canvas) pixels(x0, x1, y int) []byte {
	at := y * c.img.Stride
	return c.img.Pix[at+4*x0 : at+4*x1]
}
