package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Entry is a text field that hands the keyboard back to the window on Esc, and on Enter when it has one line.
type Entry struct {
	widget.Entry
	// OnFocus and OnBlur report the keyboard arriving and leaving, for whatever cause.
	OnFocus, OnBlur func()
	// OnStep, when set, receives 1 for the Up key and -1 for Down.
	OnStep func(by int)
	// OnEscape, when set, follows the Esc key.
	OnEscape func()

	focused bool
}

// NewEntry returns a field of one line.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	return extend(e)
}

// NewNumberEntry returns a field for a few digits. It has no scroller, so the wheel moves the panel around it.
func NewNumberEntry() *Entry {
	e := &Entry{}
	e.Scroll = fyne.ScrollNone
	return extend(e)
}

// NewMultiLineEntry returns a field that wraps its text and shows the given number of rows.
func NewMultiLineEntry(placeholder string, rows int) *Entry {
	e := NewEntry(placeholder)
	e.MultiLine, e.Wrapping = true, fyne.TextWrapWord
	e.SetMinRowsVisible(rows)
	return e
}

// Focused reports whether the field has the keyboard.
func (e *Entry) Focused() bool { return e.focused }

// Focus takes the keyboard, with the cursor after the text.
func (e *Entry) Focus() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(e); c != nil {
		c.Focus(e)
		e.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	}
}

// Blur gives the keyboard back to the window, if the field has it.
func (e *Entry) Blur() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(e); c != nil && c.Focused() == e {
		c.Unfocus()
	}
}

// Replace sets the text without calling OnChanged, at no cost when it is the same.
func (e *Entry) Replace(text string) {
	if e.Text == text {
		return
	}
	changed := e.OnChanged
	e.OnChanged = nil
	e.SetText(text)
	e.OnChanged = changed
}

// AcceptsTab lets Tab move on to the next field, from a field of many lines too.
func (e *Entry) AcceptsTab() bool { return false }

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() {
	e.focused = true
	e.Entry.FocusGained()
	if e.OnFocus != nil {
		e.OnFocus()
	}
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.focused = false
	e.Entry.FocusLost()
	if e.OnBlur != nil {
		e.OnBlur()
	}
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape:
		e.Blur()
		if e.OnEscape != nil {
			e.OnEscape()
		}
	case !e.MultiLine && (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter):
		e.Entry.TypedKey(key)
		e.Blur()
	case e.OnStep != nil && key.Name == fyne.KeyUp:
		e.OnStep(1)
	case e.OnStep != nil && key.Name == fyne.KeyDown:
		e.OnStep(-1)
	default:
		e.Entry.TypedKey(key)
	}
}
