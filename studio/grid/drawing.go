package grid

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"winnow/generator"
	"winnow/studio/look"
)

// drawing is a thumbnail with its overlays. They go into its pixels, so that a cell is one texture however many it has.
type drawing struct {
	pixels     *image.RGBA
	full       image.Point // the size to which the annotation refers
	annotation generator.Annotation
	scale      float32
}

func (d drawing) equal(other drawing) bool {
	return d.pixels == other.pixels && d.scale == other.scale && d.annotation.Equal(other.annotation)
}

func (d drawing) render() *image.RGBA {
	if d.pixels == nil || len(d.annotation.Marks) == 0 {
		return d.pixels
	}
	img := &image.RGBA{Pix: slices.Clone(d.pixels.Pix), Stride: d.pixels.Stride, Rect: d.pixels.Rect}
	halo := int(max(1, d.scale+0.25))
	width := halo
	if float32(img.Rect.Dx()) > MinCellWidth*d.scale {
		width = int(2 * max(1, d.scale))
	}
	d.marks(img, width, halo, look.HaloColour)
	d.marks(img, width, 0, look.MarkColour)
	return img
}

func (d drawing) marks(img *image.RGBA, width, halo int, colour color.Color) {
	sx, sy := float64(img.Rect.Dx())/float64(d.full.X), float64(img.Rect.Dy())/float64(d.full.Y)
	figure := d.annotation.Type.Figure()
	if figure != generator.Point && figure != generator.Segment {
		for _, m := range d.annotation.Marks {
			box := image.Rect(round(m.X0*sx), round(m.Y0*sy), round(m.X1*sx), round(m.Y1*sy))
			// The frame lies outside its box, or at this size it would bury a small object.
			outline(img, box.Inset(-width-halo), width+halo, colour)
		}
		return
	}
	width += 2 * halo
	dc := gg.NewContextForRGBA(img)
	dc.SetColor(colour)
	dc.SetLineWidth(float64(width))
	for _, m := range d.annotation.Marks {
		if figure == generator.Point {
			dc.DrawCircle(m.X0*sx, m.Y0*sy, float64(width)/2+2*float64(d.scale))
			dc.Fill()
		} else {
			dc.DrawLine(m.X0*sx, m.Y0*sy, m.X1*sx, m.Y1*sy)
			dc.Stroke()
		}
	}
}

func round(v float64) int { return int(math.Round(v)) }

// outline draws a frame just inside a rectangle.
func outline(img *image.RGBA, out image.Rectangle, width int, colour color.Color) {
	in, ink := out.Inset(width), image.NewUniform(colour)
	for _, side := range []image.Rectangle{
		image.Rect(out.Min.X, out.Min.Y, out.Max.X, in.Min.Y), image.Rect(out.Min.X, in.Max.Y, out.Max.X, out.Max.Y),
		image.Rect(out.Min.X, in.Min.Y, in.Min.X, in.Max.Y), image.Rect(in.Max.X, in.Min.Y, out.Max.X, in.Max.Y),
	} {
		draw.Draw(img, side, ink, image.Point{}, draw.Over)
	}
}
