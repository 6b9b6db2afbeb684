package look_test

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"

	"winnow/studio/look"
	"winnow/studio/look/looktest"
)

func luminance(c color.Color) float64 {
	linear := func(v uint32) float64 { return math.Pow((float64(v)/0xffff+0.055)/1.055, 2.4) }
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestTextIsLegibleInBothThemes(t *testing.T) {
	for _, mode := range []look.Mode{look.Light, look.Dark} {
		for _, ink := range []fyne.ThemeColorName{look.Ink, look.Muted, look.Accent, look.Good, look.Bad, look.Warn, look.Violet} {
			for _, ground := range []fyne.ThemeColorName{look.Sidebar, look.Surface, theme.ColorNameForegroundOnPrimary} {
				a, b := luminance(look.Theme(mode).Color(ink, 0))+0.05, luminance(look.Theme(mode).Color(ground, 0))+0.05
				assert.Greater(t, max(a/b, b/a), 4.5, "%s on %s, %s", ink, ground, mode)
			}
		}
	}
}

func TestOnlySystemModeFollowsTheSystem(t *testing.T) {
	stage := func(mode look.Mode, system fyne.ThemeVariant) color.Color {
		return look.Theme(mode).Color(look.Stage, system)
	}
	assert.Equal(t, stage(look.Dark, theme.VariantLight), stage(look.System, theme.VariantDark))
	assert.Equal(t, stage(look.Light, theme.VariantDark), stage(look.System, theme.VariantLight))
	assert.NotEqual(t, stage(look.System, theme.VariantDark), stage(look.System, theme.VariantLight))
}

func TestVerdictsDifferBySymbol(t *testing.T) {
	looktest.Start(t)
	symbols := map[string]bool{}
	for _, v := range []look.Verdict{look.Unjudged, look.Approved, look.Rejected, look.Flagged, look.Disputed, look.Stale} {
		symbols[string(v.Icon().In(look.Ink).Content())] = true
	}
	assert.Len(t, symbols, 6)
}

func TestControlsLeaveTheKeyboardToTheWindow(t *testing.T) {
	looktest.Start(t)
	var checked bool
	var index int
	check := look.NewCheck("Check", func(on bool) { checked = on })
	segmented := look.NewSegmented([]string{"a", "b"}, func(i int) { index = i })
	w := looktest.Window(t, look.Column(0, check, segmented, look.NewSelect([]string{"a"}, nil)), 300, 300)
	test.Tap(check)
	test.Tap(segmented.Buttons[1])
	w.Canvas().FocusNext()
	assert.True(t, checked)
	assert.Equal(t, 1, index)
	assert.Nil(t, w.Canvas().Focused())
}

func TestEntryGivesTheKeyboardBack(t *testing.T) {
	looktest.Start(t)
	line, lines := look.NewEntry(""), look.NewMultiLineEntry("", 2)
	blurs := 0
	line.OnBlur = func() { blurs++ }
	looktest.Window(t, look.Column(0, line, lines), 300, 300)
	keeps := func(e *look.Entry, key fyne.KeyName) bool {
		e.Focus()
		e.TypedKey(&fyne.KeyEvent{Name: key})
		return e.Focused()
	}
	assert.False(t, keeps(line, fyne.KeyEscape))
	assert.False(t, keeps(line, fyne.KeyReturn))
	assert.True(t, keeps(lines, fyne.KeyReturn))
	assert.False(t, keeps(lines, fyne.KeyEscape))
	assert.Equal(t, 2, blurs)
}

func TestWrappedTextFitsAndLosesNothing(t *testing.T) {
	looktest.Start(t)
	const words = `Reply like {"annotation":[[100,200,300,400],[100,200,300,400]]} and déjà vu, then stop.`
	text := look.Paragraph(words)
	looktest.Window(t, look.Column(0, text), 120, 400)
	var shown strings.Builder
	for _, object := range test.WidgetRenderer(text).Objects() {
		line, _ := object.(*canvas.Text)
		assert.LessOrEqual(t, line.MinSize().Width, float32(121))
		assert.LessOrEqual(t, line.Position().Y+line.Size().Height, text.Size().Height+0.01)
		shown.WriteString(line.Text)
	}
	assert.Equal(t, words, shown.String())
}
