package pngenc

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// blotches returns flat areas with an area of noise, so that rows both repeat and differ.
func blotches(r *rand.Rand, w, h int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	pick := func() color.RGBA {
		return color.RGBA{uint8(r.IntN(256)), uint8(r.IntN(256)), uint8(r.IntN(256)), 0xFF}
	}
	area := func() image.Rectangle { return image.Rect(r.IntN(w), r.IntN(h), r.IntN(w+1), r.IntN(h+1)) }
	draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
	for range 8 {
		draw.Draw(img, area(), image.NewUniform(pick()), image.Point{}, draw.Src)
	}
	noise := area()
	for y := noise.Min.Y; y < noise.Max.Y; y++ {
		for x := noise.Min.X; x < noise.Max.X; x++ {
			img.SetRGBA(x, y, pick())
		}
	}
	return img
}

// decode also verifies both of the file's checksums.
func decode(t *testing.T, data []byte) *image.RGBA {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	require.IsType(t, &image.RGBA{}, img, "only opaque RGB decodes to this type")
	return img.(*image.RGBA)
}

func TestRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{1, 1}, {1, 9}, {9, 1}, {2, 2}, {33, 47}, {64, 64}, {981, 300}, {9000, 5}} {
		for range 3 {
			img := blotches(r, size.X, size.Y)
			got := decode(t, Encode(img))
			require.Equal(t, img.Rect, got.Rect)
			require.True(t, bytes.Equal(img.Pix, got.Pix), "size %v", size)
		}
	}
}

func TestSubImage(t *testing.T) {
	part := blotches(rand.New(rand.NewPCG(3, 4)), 80, 60).SubImage(image.Rect(11, 7, 80, 60)).(*image.RGBA)
	want := image.NewRGBA(image.Rect(0, 0, 69, 53))
	draw.Draw(want, want.Rect, part, part.Rect.Min, draw.Src)
	require.Equal(t, want, decode(t, Encode(part)))
}

func TestBytesDoNotDependOnEarlierImages(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	img := blotches(r, 400, 300)
	first := Encode(img)
	kept := slices.Clone(first)
	for range 10 {
		Encode(blotches(r, 1+r.IntN(500), 1+r.IntN(400)))
		require.True(t, bytes.Equal(kept, Encode(img)))
	}
	require.True(t, bytes.Equal(kept, first), "a result must not share memory with the encoder")
}
