package inspector

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"golang.org/x/text/width"

	"winnow/studio/look"
)

const (
	// readerLines is how many lines are in sight at once.
	readerLines = 12
	readerSize  = 11
	// readerWidth is what the margins, a card and a scroll bar leave.
	readerWidth = Width - 4*look.Margin - 4
)

// reader scrolls a text of any length. Its type has one width, so breaking lines measures nothing,
// and only the lines in sight are objects.
type reader struct {
	box     *fyne.Container
	columns int

	lines       []string
	lineHeight  float32
	rows        []*look.Text
	whole, seen canvas.Rectangle // stand for the heights of the text and of the part in sight
	scroll      *container.Scroll
	wheel       *wheelCatcher
}

func newReader(in *Inspector) *reader {
	style := fyne.TextStyle{Monospace: true}
	const sample = "MMMMMMMMMM"
	size := fyne.MeasureText(sample, readerSize, style)
	r := &reader{columns: int(readerWidth / size.Width * float32(len(sample))), lineHeight: size.Height + 2, wheel: newWheelCatcher(in)}
	page := container.NewWithoutLayout()
	for range readerLines + 1 {
		row := look.NewText("")
		row.TextSize, row.Style = readerSize, style
		row.Resize(fyne.NewSize(readerWidth, r.lineHeight))
		r.rows, page.Objects = append(r.rows, row), append(page.Objects, row)
	}
	r.scroll = container.NewVScroll(container.NewStack(&r.whole, look.Grow(container.New(unplaced{}, page))))
	r.scroll.OnScrolled = func(fyne.Position) { r.place() }
	r.box = container.NewStack(&r.seen, r.scroll, r.wheel)
	return r
}

// unplaced fills its area with its object, and asks for no room.
type unplaced struct{}

func (unplaced) MinSize([]fyne.CanvasObject) fyne.Size              { return fyne.Size{} }
func (unplaced) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

func (r *reader) show(lines []string) {
	r.lines = lines
	r.whole.SetMinSize(fyne.NewSize(0, float32(len(lines))*r.lineHeight))
	r.seen.SetMinSize(fyne.NewSize(0, float32(min(len(lines), readerLines))*r.lineHeight))
	look.SetVisible(r.wheel, len(lines) <= readerLines)
	r.scroll.Offset = fyne.Position{}
	r.scroll.Refresh()
	r.place()
}

func (r *reader) place() {
	first := max(0, int(r.scroll.Offset.Y/r.lineHeight))
	for i, row := range r.rows {
		var line string
		if first+i < len(r.lines) {
			line = r.lines[first+i]
		}
		row.SetText(line)
		row.Move(fyne.NewPos(0, float32(first+i)*r.lineHeight))
	}
}

// breakLines breaks a text into lines of at most so many columns, after a space where there is one.
func breakLines(text string, columns int) []string {
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\t", "  ")) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		for {
			cut := lineEnd(line, columns)
			lines, line = append(lines, line[:cut]), line[cut:]
			if line == "" {
				break
			}
		}
	}
	return lines
}

func lineEnd(text string, columns int) int {
	var afterSpace int
	for i, r := range text {
		columns--
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns--
		}
		switch {
		case columns < 0 && afterSpace > 0:
			return afterSpace
		case columns < 0 && i > 0:
			return i
		case r == ' ':
			afterSpace = i + 1
		}
	}
	return len(text)
}
