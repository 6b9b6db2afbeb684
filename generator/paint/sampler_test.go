package paint

import (
	"encoding/hex"
	"image"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/blake3"

	"winnow/assets"
	"winnow/assets/icons"
	"winnow/generator/geom"
	"winnow/generator/pngenc"
)

// house has a part of every role. It keeps the golden pixels apart from the real icon set.
var house = &icons.Shape{Name: "house", Parts: []icons.Part{
	{Role: icons.Body, Contours: []icons.Contour{{{X: 500, Y: 0}, {X: 1000, Y: 450}, {X: 850, Y: 1000}, {X: 150, Y: 1000}, {X: 0, Y: 450}}}},
	{Role: icons.Light, Contours: []icons.Contour{{{X: 250, Y: 450}, {X: 480, Y: 450}, {X: 480, Y: 680}, {X: 250, Y: 680}}}},
	{Role: icons.Dark, Contours: []icons.Contour{{{X: 570, Y: 650}, {X: 760, Y: 650}, {X: 760, Y: 1000}, {X: 570, Y: 1000}}}},
	{Role: icons.Line, Contours: []icons.Contour{{{X: 800, Y: 270}, {X: 800, Y: 100}, {X: 950, Y: 20}}}},
}}

// styleNumber steps through every theme, font, background and noise.
func styleNumber(i int) Style {
	return Style{
		Theme:      assets.Themes[i%len(assets.Themes)],
		Font:       assets.Fonts[i%len(assets.Fonts)],
		Background: Backgrounds[i%len(Backgrounds)],
		Noise:      append([]string{"none"}, Noises...)[i%4],
		Seed:       uint64(i),
	}
}

// sampler paints a busy scene that uses everything a canvas can do.
func sampler(style Style) *Canvas {
	c, t := New(geom.Size{W: 980, H: 760}, style), style.Theme
	for i := range 4 {
		center := XY(130+240*i, 140)
		c.Disc(center, 105*Px, t.Card)
		c.Ring(center, 106*Px, 7*Px/2, t.Accent)
		for a := geom.Angle(0); a < geom.Turn; a += 6 * geom.Degree {
			c.Line(Polar(center, 94*Px, a), Polar(center, 99*Px, a), 3*Px/2, t.Border)
		}
		for hour := 1; hour <= 12; hour++ {
			at := Polar(center, 78*Px, geom.Angle(60*hour)).Round()
			c.Text(strconv.Itoa(hour), at, TextStyle{Size: 19, Color: t.Ink})
		}
		c.Line(center, Polar(center, 44*Px, geom.Angle(97+131*i)), 6*Px, t.Ink)
		c.Line(center, Polar(center, 64*Px, geom.Angle(300+60*i)), 4*Px, t.Accent2)
	}
	for i := range 6 {
		card := geom.Rect(25, 540, 320, 625).Add(geom.Pt(318*(i%3), 105*(i/3)))
		c.Panel(card, 12, 2, t.Card, t.Border)
		badge := geom.Pt(card.X0+36, card.Center().Y)
		c.Disc(At(badge), 19*Px, t.Accent)
		c.Text(strconv.Itoa(i+1), badge, TextStyle{Size: 22, Bold: true, Color: t.Card, Anchor: Middle})
		c.Text("B, D, A, C Wavy", badge.Add(geom.Pt(34, 0)), TextStyle{Size: 22, Color: t.Muted, Anchor: Left | Middle})
	}
	for i, named := range assets.Colors {
		c.Icon(house, geom.BoxAt(geom.Pt(70+93*i, 305), 40+4*i, 40+4*i), named.RGB, Fills[i%len(Fills)])
	}
	c.Disc(XY(100, 440), 60*Px, Translucent(t.Accent, 15))
	c.EllipseOutline(XY(170, 440), 70*Px, 45*Px, 2*Px, t.Accent2)
	zigzag := []Vec{XY(280, 500), XY(310, 380), XY(330, 500), XY(420, 470), XY(400, 390)}
	c.Polyline(zigzag, 12*Px, t.Muted)
	c.Dashed(Arc(XY(520, 440), 60*Px, 60*Px, 0, geom.Turn), 3*Px, 10*Px, 9*Px, t.Ink)
	triangle := []Vec{XY(620, 500), XY(690, 380), XY(760, 500)}
	c.Polygon(t.Faint, triangle, Arc(XY(690, 460), 20*Px, 20*Px, 0, geom.Turn))
	c.PolygonOutline(triangle, 3*Px, t.Ink)
	c.RectOutline(geom.Rect(800, 390, 940, 490), 3, t.Border)
	return c
}

func samplerHashes(t *testing.T) string {
	t.Helper()
	all := blake3.New()
	for i := range assets.Themes {
		c := sampler(styleNumber(i))
		img := c.Finish()
		assert.NoError(t, c.Err())
		sum := hash(img)
		_, _ = all.Write(sum[:])
		Recycle(img)
	}
	return hex.EncodeToString(all.Sum(nil)[:12])
}

// The same value must come out on every processor, whatever the caches and recycled buffers hold.
func TestGoldenPixels(t *testing.T) {
	const golden = "f75ebfba7af91fdf5b2b380c"
	require.Equal(t, golden, samplerHashes(t))

	ovals.recent.Purge()
	ticks.recent.Purge()
	glyphs.recent.Purge()
	sprites.recent.Purge()
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() { assert.Equal(t, golden, samplerHashes(t)) })
	}
	group.Wait()
}

func BenchmarkScene(b *testing.B) {
	for i := range 4 {
		style := styleNumber(i)
		img := sampler(style).Finish()
		stage := func(name string, run func(*testing.B, *image.RGBA)) {
			b.Run(name+"/"+style.Background+"-"+style.Noise, func(b *testing.B) {
				for b.Loop() {
					run(b, img)
				}
			})
		}
		stage("paint", func(*testing.B, *image.RGBA) { Recycle(sampler(style).Finish()) })
		stage("hash", func(_ *testing.B, img *image.RGBA) { hash(img) })
		stage("png", func(b *testing.B, img *image.RGBA) { b.ReportMetric(float64(len(pngenc.Encode(img))), "bytes") })
	}
}
