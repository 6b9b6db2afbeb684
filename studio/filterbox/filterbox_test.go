package filterbox

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"

	"winnow/store/filter"
	"winnow/studio/look"
	"winnow/studio/look/looktest"
	"winnow/studio/modal"
)

func TestCompletingInAWindowAndInADialog(t *testing.T) {
	places := map[string]func(*testing.T, *Box) fyne.Window{
		"window": func(t *testing.T, b *Box) fyne.Window {
			t.Helper()
			return looktest.Window(t, look.Column(0, b), 800, 600)
		},
		"dialog": func(t *testing.T, b *Box) fyne.Window {
			t.Helper()
			host := modal.Host{Window: looktest.Window(t, look.Column(0), 800, 600)}
			host.Show("Export", modal.Wide, b, "", nil)
			return host.Window
		},
	}
	for name, place := range places {
		t.Run(name, func(t *testing.T) {
			looktest.Start(t)
			b := New()
			b.SetSuggester(filter.Suggester{Fields: []filter.Field{{Name: "answer"}, {Name: "theme", Values: []string{"dark", "light", "paper"}}}})
			var submitted []string
			var escapes int
			b.OnSubmit, b.OnEscape = func(expr string) { submitted = append(submitted, expr) }, func() { escapes++ }
			c := place(t, b).Canvas()
			overlays := len(c.Overlays().List())
			press := func(keys ...fyne.KeyName) {
				for _, key := range keys {
					c.Focused().TypedKey(&fyne.KeyEvent{Name: key})
				}
			}

			b.Focus()
			test.Type(c.Focused(), "th")
			c.FocusNext()
			assert.Equal(t, "theme=", b.Text())
			press(fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn)
			assert.Equal(t, []string{"theme=light"}, submitted)
			assert.Nil(t, c.Focused())
			assert.Len(t, c.Overlays().List(), overlays)

			b.Focus()
			test.Type(c.Focused(), " an")
			test.TapCanvas(c, fyne.CurrentApp().Driver().AbsolutePositionForObject(b.list.rows).AddXY(30, 10))
			test.Type(c.Focused(), "3 ")
			assert.Equal(t, "theme=light answer=3", b.Text())
			press(fyne.KeyEscape)
			assert.True(t, b.Entry.Focused(), "the first Esc only closes the list")
			assert.Zero(t, escapes)
			press(fyne.KeyEscape)
			assert.Equal(t, 1, escapes)

			test.Tap(b.clear)
			assert.Equal(t, []string{"theme=light", ""}, submitted)
			assert.Len(t, c.Overlays().List(), overlays)
		})
	}
}
