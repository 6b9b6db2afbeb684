package shrink_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"

	"winnow/generator/shrink"
)

func TestShrinkAveragesWhatEachPixelCovers(t *testing.T) {
	src := image.NewRGBA(image.Rect(0, 0, 5, 2))
	src.SetRGBA(2, 1, color.RGBA{R: 30, G: 60, B: 90, A: 240})
	src.SetRGBA(3, 1, color.RGBA{R: 90, G: 0, B: 30, A: 240})
	part, _ := src.SubImage(image.Rect(2, 1, 5, 2)).(*image.RGBA)
	assert.Equal(t, []byte{50, 40, 70, 240, 30, 0, 10, 80}, shrink.To(part, image.Pt(2, 1)).Pix)
}

func TestShrinkKeepsAFlatColour(t *testing.T) {
	flat := func(size image.Point) *image.RGBA {
		img := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{R: 255, G: 1, B: 128, A: 255}), image.Point{}, draw.Src)
		return img
	}
	for _, size := range []image.Point{{}, {1, 1}, {7, 3}, {599, 39}, {600, 40}, {601, 90}} {
		assert.Equal(t, flat(size), shrink.To(flat(image.Pt(600, 40)), size), size)
	}
}

func BenchmarkShrink(b *testing.B) {
	src := image.NewRGBA(image.Rect(0, 0, 1024, 768))
	for b.Loop() {
		shrink.To(src, image.Pt(760, 570))
	}
}
