package inspector

import (
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"winnow/studio/look"
)

// draft is a text field whose typing is reported once, and never overwritten before that.
type draft struct {
	*look.Entry
	given  string // what the host last gave
	typed  bool
	report func(text string)
}

func newDraft(entry *look.Entry, report func(text string)) *draft {
	d := &draft{Entry: entry, report: report}
	entry.OnChanged = func(string) { d.typed = true }
	entry.OnBlur = d.flush
	return d
}

func (d *draft) flush() {
	if d.typed {
		d.typed = false
		d.report(d.Text)
	}
}

// show takes the host's text. The same text as before, for the same item, is no news: the host may not have
// stored what was reported yet.
func (d *draft) show(text string, force bool) {
	if !d.typed && (force || text != d.given) {
		d.Replace(text)
	}
	d.given = text
}

// notes holds the editors of tags and note.
type notes struct {
	in         *Inspector
	section    *look.Section
	tags, note *draft
}

func newNotes(in *Inspector) *notes {
	n := &notes{in: in}
	n.tags = newDraft(look.NewEntry("Tags, separated by commas"), func(text string) {
		if in.OnTags != nil {
			in.OnTags(in.item.Key, splitTags(text))
		}
	})
	n.note = newDraft(look.NewMultiLineEntry("Your note on this item", 2), func(text string) {
		if in.OnNote != nil {
			in.OnNote(in.item.Key, text)
		}
	})
	wheel := newWheelCatcher(in)
	n.note.OnFocus = wheel.Hide
	n.note.OnBlur = func() {
		wheel.Show()
		n.note.flush()
	}
	for _, field := range []*draft{n.tags, n.note} {
		typed := field.OnChanged
		field.OnChanged = func(text string) {
			typed(text)
			ask(&in.OnTyping)()
		}
	}
	n.section = look.NewSection("Tags and note", true, container.NewStack(look.Column(look.Gap, n.tags.Entry, n.note.Entry), wheel))
	return n
}

// wheelCatcher lies over text fields, whose own scrollers would stop the panel as they pass under the pointer.
type wheelCatcher struct {
	widget.BaseWidget
	in *Inspector
}

func newWheelCatcher(in *Inspector) *wheelCatcher {
	w := &wheelCatcher{in: in}
	w.ExtendBaseWidget(w)
	return w
}

func (w *wheelCatcher) Scrolled(e *fyne.ScrollEvent) { w.in.scroll.Scrolled(e) }

func (w *wheelCatcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack())
}

// splitTags splits at spaces too, since a filter could not name a tag that held one.
func splitTags(text string) []string {
	var tags []string
	for tag := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// Typing reports whether tags or a note have been typed and not yet reported.
func (in *Inspector) Typing() bool { return in.notes.tags.typed || in.notes.note.typed }

func (n *notes) show(other bool) {
	n.tags.show(strings.Join(n.in.item.Tags, ", "), other)
	n.note.show(n.in.item.Note, other)
}

func (n *notes) flush() {
	n.tags.flush()
	n.note.flush()
}

func (n *notes) blur() {
	n.tags.Blur()
	n.note.Blur()
}

func (n *notes) focus(d *draft) {
	if n.in.item.Key == "" {
		return
	}
	n.section.SetOpen(true)
	n.in.reveal(n.section.Box)
	// A field that has long been folded away no longer knows its window.
	if window := fyne.CurrentApp().Driver().CanvasForObject(n.in); window != nil {
		window.Focus(d.Entry)
	}
	d.Focus()
}
