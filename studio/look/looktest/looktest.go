// Package looktest helps to test the studio's surfaces without a real window.
package looktest

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"winnow/studio/look"
)

// Start makes a test application with the studio's theme. It must come before any widget is made.
func Start(tb testing.TB) {
	test.NewTempApp(tb).Settings().SetTheme(look.Theme(look.Light))
}

// Window shows content at a size, in a window that closes with the test.
func Window(tb testing.TB, content fyne.CanvasObject, width, height float32) fyne.Window {
	w := test.NewTempWindow(tb, content)
	w.SetPadded(false)
	w.Resize(fyne.NewSize(width, height))
	return w
}

// Type replaces a field's text as a user would, and leaves the cursor in it.
func Type(entry *look.Entry, text string) {
	entry.Focus()
	for entry.Text != "" {
		entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	}
	test.Type(entry, text)
}
