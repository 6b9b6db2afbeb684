package paint

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fogleman/gg"
	"github.com/stretchr/testify/require"

	"winnow/assets"
	"winnow/generator/geom"
)

func TestPolygonPaintsWhatPlainGGDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for n := range 400 {
		size := geom.Size{W: 40 + r.IntN(200), H: 40 + r.IntN(100)}
		c := New(size, Style{Theme: assets.Theme{Page: White}})
		want := &image.RGBA{Pix: slices.Clone(c.img.Pix), Stride: c.img.Stride, Rect: c.img.Rect}
		col := Translucent(color.RGBA{200, 90, 7, 0xFF}, []int{100, 100, 100, 40}[r.IntN(4)])
		// A coarse grid gives level edges, and overhang gives shapes that the canvas clips.
		grid, overhang := []int{1, 32, 640}[r.IntN(3)], []int{0, 0, 20}[r.IntN(3)]
		place := func(side int) Fixed {
			return Fixed(r.IntN(int(Pixels(side+2*overhang)))/grid*grid) - Pixels(overhang)
		}

		dc := gg.NewContextForRGBA(want)
		contours := make([][]Vec, 1+r.IntN(2))
		for i := range contours {
			for range 3 + r.IntN(4) {
				p := Vec{place(size.W), place(size.H)}
				contours[i] = append(contours[i], p)
				dc.LineTo(float64(p.X)/float64(Px), float64(p.Y)/float64(Px))
			}
			dc.NewSubPath()
		}
		dc.SetFillRuleEvenOdd()
		dc.SetColor(col)
		dc.Fill()

		c.Polygon(col, contours...)
		require.True(t, bytes.Equal(want.Pix, c.img.Pix), "case %d: %v", n, contours)
	}
}
