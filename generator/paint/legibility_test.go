package paint

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/assets"
	"winnow/assets/icons"
	"winnow/generator/geom"
)

func surfaces(t assets.Theme) []color.RGBA { return []color.RGBA{t.Page, t.Pattern, t.Panel, t.Card} }

func TestContrastMatchesPublishedRatios(t *testing.T) {
	assert.Equal(t, 2100, Contrast(Black, White))
	assert.Equal(t, 100, Contrast(White, White))
	assert.Equal(t, 454, Contrast(White, color.RGBA{0x76, 0x76, 0x76, 0xFF}))
	assert.Equal(t, 859, Contrast(color.RGBA{B: 0xFF, A: 0xFF}, White))
	for v := range 256 {
		grey := color.RGBA{uint8(v), uint8(v), uint8(v), 0xFF}
		assert.GreaterOrEqual(t, Contrast(Legible(grey, grey, TextContrast), grey), TextContrast)
	}
}

func TestThemesAreLegible(t *testing.T) {
	for _, theme := range assets.Themes {
		for _, surface := range surfaces(theme) {
			on := theme.Name + " " + assets.Hex(surface)
			assert.Equal(t, theme.Dark, isDark(surface), on)
			assert.GreaterOrEqual(t, Contrast(theme.Border, surface), ShapeContrast, "border on %s", on)
			for _, ink := range []color.RGBA{theme.Ink, theme.Muted, theme.Accent, theme.Accent2} {
				assert.GreaterOrEqual(t, Contrast(ink, surface), TextContrast, "%s on %s", assets.Hex(ink), on)
			}
		}
	}
}

func TestIconsStandOutAndKeepTheirColour(t *testing.T) {
	for _, theme := range assets.Themes {
		for _, surface := range surfaces(theme) {
			for i, named := range assets.Colors {
				outline := IconOutline(named.RGB, surface)
				for _, beside := range surfaces(theme) {
					assert.GreaterOrEqual(t, Contrast(outline, beside), ShapeContrast, "%s on %s", named.Name, theme.Name)
				}

				c := blank(40, 40, surface)
				c.Icon(house, c.Bounds(), named.RGB, Fills[i%len(Fills)])
				counts, rim := map[color.RGBA]int{}, 0
				eachPixel(c.bounds, func(p geom.Point) { counts[c.ColorAt(p)]++ })
				delete(counts, surface)
				for col, n := range counts {
					require.LessOrEqual(t, n, counts[named.RGB], "%s is not the main colour", named.Name)
					if Contrast(col, surface) >= ShapeContrast && col != named.RGB {
						rim += n
					}
				}
				assert.Greater(t, rim, 80, "%s on %s", named.Name, theme.Name)
			}
		}
	}
}

func TestIconInkIsTight(t *testing.T) {
	for _, shape := range icons.All() {
		for _, side := range []int{28, 40, 57, 78} {
			c, square := blank(90, 90, White), geom.BoxAt(geom.Pt(44, 45), side, side)
			ink := c.Icon(shape, square, assets.Colors[0].RGB, Striped)
			got := painted(c)
			require.Equal(t, ink, IconInk(shape, square))
			require.True(t, ink.In(square) && got.In(ink) && ink.Inset(1).In(got),
				"%s at %d: ink %v, painted %v", shape.Name, side, ink, got)
		}
	}
}

func TestClippingKeepsTheVisiblePixels(t *testing.T) {
	whole := blank(120, 120, Black)
	draw := func(c *Canvas, at geom.Point) {
		c.Icon(house, geom.BoxAt(at, 70, 70), assets.Colors[1].RGB, Dotted)
		c.Text("Wide text", at, TextStyle{Size: 24, Color: White})
	}
	draw(whole, geom.Pt(60, 60))
	part := blank(30, 30, Black)
	draw(part, geom.Pt(15, 15))
	eachPixel(part.bounds, func(p geom.Point) { require.Equal(t, whole.ColorAt(p.Add(geom.Pt(45, 45))), part.ColorAt(p)) })
}

func TestTextIsAnchoredByItsInk(t *testing.T) {
	at := geom.Pt(110, 40)
	for _, font := range assets.Fonts {
		for _, bold := range []bool{false, true} {
			draw := func(text string, anchor Anchor) geom.Box {
				c, style := blank(220, 80, White), TextStyle{Size: 21, Bold: bold, Color: Black, Anchor: anchor}
				c.Style.Font = font
				ink := c.Text(text, at, style)
				require.NoError(t, c.Err())
				require.Equal(t, painted(c), ink, font.Name)
				require.Equal(t, ink, TextInk(font, text, at, style))
				return ink
			}
			assert.Equal(t, at, draw("Ag 17", Center).Center())
			assert.Equal(t, at, draw("Ag 17", Left|Top).Min())
			assert.Equal(t, at, draw("Ag 17", Right|Bottom).Max())
			assert.Equal(t, at.Y, draw("H", Baseline).Y1)
			assert.Equal(t, draw("H", Center).Y0, draw("Hy", Middle).Y0)
			draw("→×−°·<é?", Center)
		}
	}
}

func TestFitText(t *testing.T) {
	font, room := assets.Fonts[2], geom.Size{W: 150, H: 40}
	size := FitText(font, "Cannot determine", room, TextStyle{Size: 40})
	assert.LessOrEqual(t, TextInk(font, "Cannot determine", geom.Point{}, TextStyle{Size: size}).W(), room.W)
	assert.Greater(t, TextInk(font, "Cannot determine", geom.Point{}, TextStyle{Size: size + 1}).W(), room.W)
}

func TestTextsRecordTheWorstColourUnderThem(t *testing.T) {
	c := blank(100, 40, White)
	c.Rect(geom.Rect(60, 0, 100, 40), color.RGBA{0x76, 0x76, 0x76, 0xFF})
	ink := c.Text("HHHH", geom.Pt(50, 20), TextStyle{Size: 20, Color: Black})
	assert.Equal(t, []TextMark{{Text: "HHHH", Size: 20, Box: ink, Color: "#000000", Under: "#767676", Contrast: 462}}, c.Texts())
}

func TestMissingGlyphIsAnError(t *testing.T) {
	c := blank(100, 40, White)
	c.Text("A漢", geom.Pt(50, 20), TextStyle{Size: 20, Color: Black})
	require.ErrorContains(t, c.Err(), `lacks "漢"`)
}
