package paint

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/assets"
	"winnow/generator/geom"
)

func blank(w, h int, page color.RGBA) *Canvas {
	return New(geom.Size{W: w, H: h}, Style{Theme: assets.Theme{Page: page}, Font: assets.Fonts[0]})
}

func eachPixel(box geom.Box, visit func(geom.Point)) {
	for y := box.Y0; y < box.Y1; y++ {
		for x := box.X0; x < box.X1; x++ {
			visit(geom.Pt(x, y))
		}
	}
}

// painted returns the box around every pixel that differs from the page.
func painted(c *Canvas) geom.Box {
	var ink geom.Box
	eachPixel(c.bounds, func(p geom.Point) {
		if c.ColorAt(p) != c.Style.Theme.Page {
			ink = ink.Union(geom.BoxAt(p, 1, 1))
		}
	})
	return ink
}

// requireShape compares white on black with a shape's signed distance in pixels, negative inside.
func requireShape(t *testing.T, c *Canvas, distance func(x, y float64) float64) {
	t.Helper()
	eachPixel(c.bounds, func(p geom.Point) {
		d, got := distance(float64(p.X)+0.5, float64(p.Y)+0.5), c.ColorAt(p)
		if d < -0.85 && got.R < 0xFC || d > 0.85 && got != Black || got.A != 0xFF {
			require.Failf(t, "wrong pixel", "%v is %v at distance %.2f", p, got, d)
		}
	})
}

func float(f Fixed) float64 { return float64(f) / float64(Px) }

func TestPolylinesCoverWhatLiesWithinHalfTheirWidth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		spread := []int{60, 8}[i%2] // some have segments shorter than their width
		points := make([]Vec, 1+r.IntN(5))
		for j := range points {
			points[j] = XY(20, 20).Add(Vec{Fixed(r.IntN(spread * 64)), Fixed(r.IntN(spread * 64))})
		}
		if i%3 == 0 {
			points = closed(points)
		}
		width, c := Px+Fixed(r.IntN(16*64)), blank(100, 100, Black)
		if len(points) == 2 {
			c.Line(points[0], points[1], width, White)
		} else {
			c.Polyline(points, width, White)
		}
		requireShape(t, c, func(x, y float64) float64 {
			p, nearest := geom.Pt(int(x*64), int(y*64)), math.MaxInt
			for j, b := range points {
				nearest = min(nearest, geom.DistToSegment(p, points[max(j-1, 0)].raw(), b.raw()))
			}
			return float(Fixed(nearest) - width/2)
		})
	}
}

func TestRings(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		center := Vec{Fixed(r.IntN(9000) - 1500), Fixed(r.IntN(9000) - 1500)} // some leave the canvas
		radius, width := Px+Fixed(r.IntN(4000)), Px+Fixed(r.IntN(1500))
		c := blank(100, 100, Black)
		c.Ring(center, radius, width, White)
		requireShape(t, c, func(x, y float64) float64 {
			d := math.Hypot(x-float(center.X), y-float(center.Y)) - float(radius)
			return max(d, -d-float(width))
		})
	}
}

func TestRoundRects(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		box := geom.BoxAt(geom.Pt(r.IntN(60), r.IntN(60)), 1+r.IntN(60), 1+r.IntN(60))
		radius, width := r.IntN(20), 1+r.IntN(8)
		inside := func(box geom.Box, radius int) func(x, y float64) float64 {
			core := box.Inset(radius)
			return func(x, y float64) float64 {
				dx, dy := max(float64(core.X0)-x, x-float64(core.X1)), max(float64(core.Y0)-y, y-float64(core.Y1))
				return math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - float64(radius)
			}
		}
		fitted := min(radius, box.W()/2, box.H()/2)
		outer, hole := inside(box, fitted), inside(box.Inset(width), max(fitted-width, 0))

		c := blank(60, 60, Black)
		c.RoundRect(box, radius, White)
		requireShape(t, c, outer)
		require.True(t, painted(c).Empty() || painted(c).In(box))

		c = blank(60, 60, Black)
		c.Panel(box, radius, width, Black, White)
		requireShape(t, c, func(x, y float64) float64 { return max(outer(x, y), -hole(x, y)) })

		c = blank(60, 60, Black)
		c.RoundRectOutline(box, radius, width, Translucent(White, 50))
		eachPixel(c.bounds, func(p geom.Point) {
			if c.ColorAt(p).R > 128 {
				require.Failf(t, "painted twice", "%v of %v, radius %d, width %d", p, box, radius, width)
			}
		})
	}
}

func TestPolygonHolesAndDashes(t *testing.T) {
	square := func(a, b int) []Vec { return []Vec{XY(a, a), XY(b, a), XY(b, b), XY(a, b)} }
	c, want := blank(40, 40, Black), blank(40, 40, Black)
	c.Polygon(White, square(-5, 30), square(10, 20))
	want.Rect(geom.Rect(0, 0, 30, 30), White)
	want.Rect(geom.Rect(10, 10, 20, 20), Black)
	assert.True(t, bytes.Equal(want.img.Pix, c.img.Pix))

	c = blank(60, 60, Black)
	c.Dashed([]Vec{XY(5, 5), XY(30, 5), XY(30, 45)}, 2*Px, 10*Px, 10*Px, White)
	for p, ink := range map[geom.Point]color.RGBA{
		{X: 10, Y: 5}: White, {X: 20, Y: 5}: Black, {X: 27, Y: 5}: White,
		{X: 30, Y: 8}: White, {X: 30, Y: 15}: Black, {X: 30, Y: 25}: White, {X: 30, Y: 35}: Black,
	} {
		assert.Equal(t, ink, c.ColorAt(p), "%v", p)
	}
}

func TestBackgroundsAndNoisesAreDistinctMildAndOpaque(t *testing.T) {
	paint := func(theme assets.Theme, background, noise string) *image.RGBA {
		c := New(geom.Size{W: 121, H: 90}, Style{Theme: theme, Background: background, Noise: noise, Seed: 7})
		img := c.Finish()
		require.NoError(t, c.Err())
		return img
	}
	for _, theme := range assets.Themes {
		seen := map[[32]byte]bool{}
		for _, background := range Backgrounds {
			seen[hash(paint(theme, background, "none"))] = true
		}
		clean := paint(theme, "grid", "none")
		for _, noise := range Noises {
			img, worst := paint(theme, "grid", noise), 0
			seen[hash(img)] = true
			eachPixel(geom.Rect(0, 0, 121, 90), func(p geom.Point) {
				worst = max(worst, Contrast(img.RGBAAt(p.X, p.Y), clean.RGBAAt(p.X, p.Y)))
			})
			assert.Less(t, worst, 200, "%s on %s", noise, theme.Name)
			assert.True(t, img.Opaque())
		}
		assert.Len(t, seen, len(Backgrounds)+len(Noises))
	}
}

func TestSoftenSpreadsEveryPixelEvenly(t *testing.T) {
	for _, w := range []int{10, 11} {
		for x := 2; x < w-2; x++ {
			c, want := blank(w, 5, Black), blank(w, 5, Black)
			c.Rect(geom.BoxAt(geom.Pt(x, 2), 1, 1), color.RGBA{80, 160, 240, 0xFF})
			c.soften()
			want.Rect(geom.BoxAt(geom.Pt(x, 2), 3, 1), color.RGBA{10, 20, 30, 0xFF})
			want.Rect(geom.BoxAt(geom.Pt(x, 2), 1, 3), color.RGBA{10, 20, 30, 0xFF})
			want.Rect(geom.BoxAt(geom.Pt(x, 2), 1, 1), color.RGBA{40, 80, 120, 0xFF})
			require.Equal(t, want.img.Pix, c.img.Pix, "column %d of %d", x, w)
		}
	}
}

func TestUnknownNamesAreReported(t *testing.T) {
	size := geom.Size{W: 50, H: 50}
	require.ErrorContains(t, New(size, Style{Background: "tartan"}).Err(), "tartan")
	c := New(size, Style{Noise: "hail"})
	c.Finish()
	require.ErrorContains(t, c.Err(), "hail")
	c = blank(50, 50, White)
	c.Icon(house, c.Bounds(), Black, "plaid")
	require.ErrorContains(t, c.Err(), "plaid")
}

func TestHashSeesEveryByteAndTheSize(t *testing.T) {
	img := blank(71, 3, White).Finish()
	seen := map[[32]byte]bool{hash(img): true}
	for i := range img.Pix {
		img.Pix[i]--
		seen[hash(img)] = true
		img.Pix[i]++
	}
	assert.Len(t, seen, 1+len(img.Pix))
	assert.NotEqual(t, hash(image.NewRGBA(image.Rect(0, 0, 4, 6))), hash(image.NewRGBA(image.Rect(0, 0, 6, 4))))

	same := &image.RGBA{Pix: slices.Repeat([]byte{0xFF}, 4*80*3), Stride: 4 * 80, Rect: img.Rect}
	assert.Equal(t, hash(img), hash(same), "the stride is no part of an image")
}
