package inspector

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"winnow/generator"
	"winnow/studio/look"
)

const (
	// pageSize bounds the work for an item with very many boxes.
	pageSize    = 12
	numberWidth = 26
	buttonWidth = 24
)

var coordinateNames = [4]string{"x0", "y0", "x1", "y1"}

func coordinates(m *generator.Mark) [4]*float64 { return [4]*float64{&m.X0, &m.Y0, &m.X1, &m.Y1} }

// boxes is the table of the annotation's marks.
type boxes struct {
	in       *Inspector
	section  *look.Section
	rows     list[*boxRow]
	selected int
	first    int // the mark in the first row

	corrected     *look.Chip
	add, reset    *look.Button
	header, pager *fyne.Container
	page          *look.Text
	none, refusal *look.Text
}

type boxRow struct {
	name           *look.Text
	number, remove *look.Button
	fields         [4]*draft
}

func newBoxes(in *Inspector) *boxes {
	b := &boxes{
		in: in, selected: -1, corrected: look.NewChip("Corrected", look.Accent), page: look.Caption(""),
		none: look.Hint("Nothing is marked in this item.", look.Muted), refusal: look.Hint("", look.Bad),
		add:   look.SmallButton("", look.IconDrawBox, "Draw a box, or Shift-drag on the image", ask(&in.OnAddBox)),
		reset: look.SmallButton("", look.IconReset, "Reset to the generated boxes", ask(&in.OnResetBoxes)),
	}
	b.rows = list[*boxRow]{box: look.Column(4), build: b.newRow}
	b.header = look.Row(4, look.Width(numberWidth, look.Caption("")))
	for _, name := range coordinateNames {
		b.header.Add(look.Grow(look.Pad(look.Gap, 0, look.Caption(name))))
	}
	b.header.Add(look.Width(buttonWidth, look.Caption("")))
	b.pager = look.Row(4, look.Grow(),
		look.SmallButton("", look.IconPrevious, "Earlier boxes", func() { b.turnTo(b.first - pageSize) }), b.page,
		look.SmallButton("", look.IconNext, "Later boxes", func() { b.turnTo(b.first + pageSize) }), look.Grow())
	b.section = look.NewSection("Boxes", true, look.Column(2, b.header, b.rows.box, b.none, b.refusal, b.pager), b.corrected, b.reset, b.add)
	return b
}

func (b *boxes) newRow(place int) (*boxRow, fyne.CanvasObject) {
	choose := func() {
		if index := b.first + place; index != b.selected {
			b.choose(index)
			tell(b.in.OnSelectBox, index)
		}
	}
	row := &boxRow{
		name:   look.Hint("", look.Muted),
		number: look.SmallButton(strconv.Itoa(place+1), look.Icon{}, "Select this box", choose),
		remove: look.SmallButton("", look.IconDelete, "Delete this box", func() {
			b.report(slices.Delete(slices.Clone(b.marks()), b.first+place, b.first+place+1))
		}),
	}
	line := look.Row(4, look.Width(numberWidth, row.number))
	for axis := range row.fields {
		field := newDraft(look.NewNumberEntry(), func(text string) { b.typed(b.first+place, axis, text) })
		field.OnFocus = choose
		field.OnStep = func(by int) {
			field.flush()
			b.typed(b.first+place, axis, formatCoordinate(math.Round(*coordinates(&b.marks()[b.first+place])[axis])+float64(by)))
		}
		row.fields[axis] = field
		line.Add(look.Grow(field.Entry))
	}
	line.Add(row.remove)
	return row, look.Column(1, row.name, line)
}

func (b *boxes) marks() []generator.Mark { return b.in.item.Annotation.Marks }

func formatCoordinate(v float64) string { return strconv.FormatFloat(math.Round(v*10)/10, 'f', -1, 64) }

func (b *boxes) show(other bool) {
	item, marks := b.in.item, b.marks()
	if other || b.selected >= len(marks) {
		b.selected = -1
	}
	if other || b.first >= len(marks) {
		b.first = 0
	}
	editable := item.ImageSize != image.Point{}
	shown := marks[b.first:min(len(marks), b.first+pageSize)]
	for place, row := range b.rows.take(len(shown)) {
		row.show(b.first+place, shown[place], editable)
		row.number.SetActive(b.first+place == b.selected)
	}
	b.blur(len(shown))
	setLines(b.refusal)
	b.page.SetText(fmt.Sprintf("%d–%d of %d", b.first+1, b.first+len(shown), len(marks)))
	b.add.SetEnabled(editable)
	b.reset.SetEnabled(item.Corrected)
	look.SetVisible(b.corrected, item.Corrected)
	look.SetVisible(b.header, len(marks) > 0)
	look.SetVisible(b.none, len(marks) == 0)
	look.SetVisible(b.pager, len(marks) > pageSize)
}

// blur takes the keyboard from the rows from a place on, which are out of sight.
func (b *boxes) blur(from int) {
	for _, row := range b.rows.rows[from:] {
		for _, field := range row.fields {
			field.typed = false
			field.Blur()
		}
	}
}

func (r *boxRow) show(index int, mark generator.Mark, editable bool) {
	setLines(r.name, mark.Key)
	r.number.SetText(strconv.Itoa(index + 1))
	r.remove.SetEnabled(editable)
	for axis, value := range coordinates(&mark) {
		field := r.fields[axis]
		field.show(formatCoordinate(*value), true)
		if editable {
			field.Enable()
		} else {
			field.Disable()
		}
	}
}

func (b *boxes) flush() {
	for _, row := range b.rows.rows {
		for _, field := range row.fields {
			field.flush()
		}
	}
}

func (b *boxes) choose(index int) {
	if index == b.selected {
		return
	}
	b.selected = index
	if index >= 0 && index/pageSize != b.first/pageSize {
		b.turnTo(index / pageSize * pageSize)
	}
	for place, row := range b.rows.rows {
		row.number.SetActive(b.first+place == index)
	}
}

func (b *boxes) turnTo(first int) {
	if first >= 0 && first < len(b.marks()) {
		b.flush()
		b.first = first
		b.show(false)
		b.in.relayout()
	}
}

// typed reports a typed coordinate, or puts the old one back and says why.
func (b *boxes) typed(index, axis int, text string) {
	marks := slices.Clone(b.marks())
	refusal := setCoordinate(&marks[index], axis, text, b.in.item.ImageSize)
	if refusal == "" && marks[index] != b.marks()[index] {
		b.report(marks)
		return
	}
	b.show(false)
	setLines(b.refusal, refusal)
	b.in.relayout()
}

// setCoordinate changes one coordinate of a box, or returns what it must be to leave the box in the image and not empty.
func setCoordinate(mark *generator.Mark, axis int, text string, size image.Point) (refusal string) {
	values := coordinates(mark)
	opposite := *values[(axis+2)%4]
	low, high := 0, int(math.Ceil(opposite))-1
	if axis >= 2 {
		low, high = int(opposite)+1, [2]int{size.X, size.Y}[axis%2]
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < low || n > high {
		return fmt.Sprintf("%s must be a whole number from %d to %d, not %q.", coordinateNames[axis], low, high, text)
	}
	*values[axis] = float64(n)
	return ""
}

// report shows the marks at once, so that a second edit builds on the first even if the host is slow.
func (b *boxes) report(marks []generator.Mark) {
	b.in.item.Annotation.Marks = marks
	b.show(false)
	b.in.relayout()
	if b.in.OnMarks != nil {
		b.in.OnMarks(b.in.item.Key, slices.Clone(marks))
	}
}
