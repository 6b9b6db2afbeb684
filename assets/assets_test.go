package assets

import (
	"bytes"
	"image/png"
	"testing"
	"unicode/utf8"

	"github.com/golang/freetype/truetype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Names are typed in filters, where a space ends a term.
const plainName = `^[a-z-]+$`

func TestNamesFindTheirValues(t *testing.T) {
	for _, theme := range Themes {
		got, _ := ThemeNamed(theme.Name)
		assert.Equal(t, theme, got)
		assert.Regexp(t, plainName, theme.Name)
	}
	for _, font := range Fonts {
		got, _ := FontNamed(font.Name)
		assert.Same(t, font.regular, got.regular)
		assert.Regexp(t, plainName, font.Name)
	}
	red, _ := ColorNamed("red")
	assert.Equal(t, "#E63232", red.Hex())
	_, found := ColorNamed("teal")
	assert.False(t, found)
}

func TestFontsAreCompleteAndCredited(t *testing.T) {
	require.True(t, utf8.ValidString(Notices))
	for _, font := range Fonts {
		for bold, weight := range map[bool]string{false: "Regular|Book", true: "Bold"} {
			outlines := font.Outlines(bold)
			assert.Regexp(t, weight, outlines.Name(truetype.NameIDFontSubfamily), font.Name)
			assert.Contains(t, Notices, outlines.Name(truetype.NameIDFontFamily))
			for r := ' '; r <= '~'; r++ {
				assert.NotZero(t, outlines.Index(r), "%s lacks %q", font.Name, r)
			}
		}
	}
}

func TestAppIconDecodes(t *testing.T) {
	config, err := png.DecodeConfig(bytes.NewReader(AppIconPNG))
	require.NoError(t, err)
	assert.Equal(t, [2]int{512, 512}, [2]int{config.Width, config.Height})
}
