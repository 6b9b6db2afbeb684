// Package filterbox is the field in which filters are typed, with suggestions.
package filterbox

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"winnow/store/filter"
	"winnow/studio/look"
)

// Box is a filter field with a button that clears it. Its callbacks report the user's actions, never SetText.
type Box struct {
	widget.BaseWidget
	// Entry is the field, for reading and for its placeholder. Its callbacks belong to the box.
	Entry *look.Entry
	// OnSubmit receives the expression on Enter, and the empty one when the field is cleared.
	OnSubmit func(expr string)
	// OnLeave receives the text when the keyboard leaves. While the list is open the box must not move, so this is the
	// time for anything that changes the layout around it.
	OnLeave func(expr string)
	// OnEscape reports an Esc that had no list to close.
	OnEscape func()

	clear     *look.Button
	line      *fyne.Container
	suggester filter.Suggester
	list      *list
}

// New returns an empty box.
func New() *Box {
	b := &Box{Entry: look.NewEntry("Filter, such as answer=3 tag=hard")}
	b.clear = look.SmallButton("", look.IconReject, "Clear the filter", func() {
		b.list.close()
		b.SetText("")
		b.Entry.Blur()
		b.report(b.OnSubmit)
	})
	b.clear.Hide()
	b.line = look.Row(2, look.Grow(b.Entry), b.clear)
	b.list = newList(b)
	b.Entry.OnChanged = func(string) { b.edited() }
	b.Entry.OnSubmitted = func(string) { b.enter() }
	b.Entry.OnBlur = func() {
		if !b.list.open() {
			b.report(b.OnLeave)
		}
	}
	b.Entry.OnStep = func(by int) {
		if !b.list.open() {
			b.suggest()
		}
		b.list.step(-by)
	}
	b.Entry.OnEscape = func() {
		if b.list.open() {
			b.list.close()
		} else if b.OnEscape != nil {
			b.OnEscape()
		}
	}
	b.ExtendBaseWidget(b)
	return b
}

// SetSuggester sets where suggestions come from.
func (b *Box) SetSuggester(s filter.Suggester) {
	b.suggester = s
	if b.list.open() {
		b.suggest()
	}
}

// Text returns the expression as typed so far.
func (b *Box) Text() string { return strings.TrimSpace(b.Entry.Text) }

// SetText replaces the expression.
func (b *Box) SetText(text string) {
	b.Entry.Replace(text)
	b.fit()
}

// Focus takes the keyboard. An empty field lists the names that a filter may use.
func (b *Box) Focus() {
	b.Entry.Focus()
	if b.Entry.Text == "" {
		b.suggest()
	}
}

func (b *Box) fit() {
	look.SetVisible(b.clear, b.Entry.Text != "")
	look.Relayout(b.line)
}

func (b *Box) report(to func(string)) {
	if to != nil {
		to(b.Text())
	}
}

func (b *Box) edited() {
	b.fit()
	if b.Entry.Focused() {
		b.suggest()
	}
}

func (b *Box) suggest() { b.list.show(b.suggester.Suggest(b.Entry.Text, b.Entry.CursorColumn)) }

func (b *Box) complete(s filter.Suggestion) {
	b.Entry.Replace(s.Text)
	b.Entry.CursorColumn = s.Cursor
	b.Entry.Refresh()
	b.edited()
}

// enter applies the expression, with the chosen suggestion if there is one. A name alone waits for its value.
func (b *Box) enter() {
	if s, ok := b.list.choice(); ok {
		b.complete(s)
		if _, err := filter.Parse(b.Text()); err != nil {
			// The field lets go of the keyboard after Enter.
			fyne.Do(func() { fyne.CurrentApp().Driver().CanvasForObject(b).Focus(b.Entry) })
			return
		}
	}
	b.list.close()
	b.report(b.OnSubmit)
}

// CreateRenderer implements fyne.Widget.
func (b *Box) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(b.line) }
