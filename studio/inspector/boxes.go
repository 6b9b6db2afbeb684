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

func coordinateNames(t generator.AnnotationType) []string {
	if t.Figure() == generator.Point {
		return []string{"x", "y"}
	}
	return []string{"x0", "y0", "x1", "y1"}
}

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
	columns       list[*look.Text]
	orderColumn   fyne.CanvasObject
	page          *look.Text
	none, refusal *look.Text
}

type boxRow struct {
	key            *look.Select
	number, remove *look.Button
	earlier, later *look.Button
	order          *fyne.Container
	cells          [4]fyne.CanvasObject
	fields         [4]*draft
}

func newBoxes(in *Inspector) *boxes {
	b := &boxes{
		in: in, selected: -1, corrected: look.NewChip("Corrected", look.Accent), page: look.Caption(""),
		none: look.Hint("", look.Muted), refusal: look.Hint("", look.Bad),
		add:   look.SmallButton("", look.IconDrawBox, "", ask(&in.OnAddBox)),
		reset: look.SmallButton("", look.IconReset, "", ask(&in.OnResetBoxes)),
	}
	b.rows = list[*boxRow]{box: look.Column(4), build: b.newRow}
	b.columns = list[*look.Text]{box: look.Row(4), build: func(int) (*look.Text, fyne.CanvasObject) {
		name := look.Caption("")
		return name, look.Grow(look.Pad(look.Gap, 0, name))
	}}
	b.orderColumn = look.Width(2*buttonWidth, look.Caption(""))
	b.header = look.Row(4, look.Width(numberWidth, look.Caption("")), look.Grow(b.columns.box), b.orderColumn, look.Width(buttonWidth, look.Caption("")))
	b.pager = look.Row(4, look.Grow(),
		look.SmallButton("", look.IconPrevious, "Previous page", func() { b.turnTo(b.first - pageSize) }), b.page,
		look.SmallButton("", look.IconNext, "Next page", func() { b.turnTo(b.first + pageSize) }), look.Grow())
	b.section = look.NewSection("Boxes", true, look.Column(2, b.header, b.rows.box, b.none, b.refusal, b.pager), b.corrected, b.reset, b.add)
	return b
}

func (b *boxes) newRow(place int) (*boxRow, fyne.CanvasObject) {
	choose := func() { b.follow(b.first + place) }
	row := &boxRow{
		key:     look.NewSelect(nil, func(key string) { b.rekey(b.first+place, key) }),
		earlier: look.SmallButton("", look.IconUp, "Move earlier", func() { b.reorder(b.first+place, -1) }),
		later:   look.SmallButton("", look.IconDown, "Move later", func() { b.reorder(b.first+place, 1) }),
		number:  look.SmallButton(strconv.Itoa(place+1), look.Icon{}, "Select it in the picture", choose),
		remove: look.SmallButton("", look.IconDelete, "Delete", func() {
			b.flush()
			b.report(slices.Delete(slices.Clone(b.marks()), b.first+place, b.first+place+1))
		}),
	}
	row.key.Small, row.order = true, look.Width(2*buttonWidth, look.Row(0, row.earlier, row.later))
	line := look.Row(4, look.Width(numberWidth, row.number))
	for axis := range row.fields {
		field := newDraft(look.NewNumberEntry(), func(text string) { b.typed(b.first+place, axis, text) })
		field.OnFocus = choose
		field.OnStep = func(by int) {
			field.flush()
			b.typed(b.first+place, axis, formatCoordinate(math.Round(*coordinates(&b.marks()[b.first+place])[axis])+float64(by)))
		}
		row.fields[axis], row.cells[axis] = field, look.Grow(field.Entry)
		line.Add(row.cells[axis])
	}
	line.Add(row.order)
	line.Add(row.remove)
	return row, look.Column(2, row.key, line)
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
		row.show(item.Annotation, b.first+place, editable)
		row.number.SetActive(b.first+place == b.selected)
	}
	b.blur(len(shown))
	b.showType()
	setLines(b.refusal)
	b.page.SetText(fmt.Sprintf("%d–%d of %d", b.first+1, b.first+len(shown), len(marks)))
	b.add.SetEnabled(editable)
	b.reset.SetEnabled(item.Corrected)
	look.SetVisible(b.corrected, item.Corrected)
	look.SetVisible(b.header, len(marks) > 0)
	look.SetVisible(b.pager, len(marks) > pageSize)
}

// showType words the section for the item's kind of annotation.
func (b *boxes) showType() {
	a := b.in.item.Annotation
	b.section.SetTitle(b.in.figures())
	names := coordinateNames(a.Type)
	for i, column := range b.columns.take(len(names)) {
		column.SetText(names[i])
	}
	look.SetVisible(b.orderColumn, a.Type.Grouping() == generator.Sequence)
	b.add.Tip = "Draw a " + b.in.figure() + ", or Shift-drag on the image"
	if a.Type.Figure() == generator.Point {
		b.add.Tip = "Place a point, or Shift-click on the image"
	}
	b.reset.Tip = "Reset to the original " + b.in.figures()
	switch {
	case len(a.EmptyKeys) > 0:
		setLines(b.none, "Nothing is marked for "+strings.Join(a.EmptyKeys, ", ")+".")
	case len(a.Marks) == 0:
		setLines(b.none, "Nothing is marked in this item.")
	default:
		setLines(b.none)
	}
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

func (r *boxRow) show(a generator.Annotation, index int, editable bool) {
	mark := a.Marks[index]
	r.key.Options = a.Keys()
	r.key.SetSelected(mark.Key)
	r.key.SetEnabled(editable)
	look.SetVisible(r.key, len(r.key.Options) > 0)
	look.SetVisible(r.order, a.Type.Grouping() == generator.Sequence)
	r.earlier.SetEnabled(editable && index > 0)
	r.later.SetEnabled(editable && index < len(a.Marks)-1)
	r.number.SetText(strconv.Itoa(index + 1))
	r.remove.SetEnabled(editable)
	for axis, value := range coordinates(&mark) {
		field := r.fields[axis]
		field.show(formatCoordinate(*value), true)
		used := axis < len(coordinateNames(a.Type))
		look.SetVisible(r.cells[axis], used)
		if !used {
			field.Blur()
		}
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
	refusal := setCoordinate(&marks[index], b.in.item.Annotation.Type, axis, text, b.in.item.ImageSize)
	if refusal == "" && marks[index] != b.marks()[index] {
		b.report(marks)
		return
	}
	b.show(false)
	setLines(b.refusal, refusal)
	b.in.relayout()
}

// setCoordinate changes one coordinate of a mark, or returns what it must be to leave the mark in the image and not empty.
func setCoordinate(mark *generator.Mark, t generator.AnnotationType, axis int, text string, size image.Point) (refusal string) {
	values := coordinates(mark)
	low, high := 0.0, float64([2]int{size.X, size.Y}[axis%2])
	opposite, figure := values[(axis+2)%4], t.Figure()
	switch {
	case figure == generator.Point || figure == generator.Segment:
	case axis < 2:
		high = math.Ceil(*opposite) - 1
	default:
		low = math.Floor(*opposite) + 1
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(n) || n < low || n > high {
		return fmt.Sprintf("%s must be a number from %g to %g, not %q.", coordinateNames(t)[axis], low, high, text)
	}
	*values[axis] = n
	switch {
	case figure == generator.Point:
		*opposite = n
	case figure == generator.Segment && mark.X0 == mark.X1 && mark.Y0 == mark.Y1:
		return "The ends of a segment must differ."
	}
	return ""
}

// rekey gives a mark another name. Where a name has one mark only, the two marks swap names.
func (b *boxes) rekey(index int, key string) {
	b.flush()
	marks := slices.Clone(b.marks())
	holder := slices.IndexFunc(marks, func(m generator.Mark) bool { return m.Key == key })
	a := b.in.item.Annotation
	if a.Type.Grouping() == generator.Map && holder >= 0 && len(a.Under(marks[index].Key)) == 1 {
		marks[holder].Key = marks[index].Key
	}
	marks[index].Key = key
	b.report(marks)
	b.follow(slices.Index(b.marks(), marks[index]))
}

// reorder swaps a mark of a sequence with its neighbour.
func (b *boxes) reorder(index, by int) {
	b.flush()
	marks := slices.Clone(b.marks())
	marks[index], marks[index+by] = marks[index+by], marks[index]
	b.report(marks)
	b.follow(index + by)
}

// follow selects a mark, here and in the picture.
func (b *boxes) follow(index int) {
	if index != b.selected {
		b.choose(index)
		tell(b.in.OnSelectBox, index)
	}
}

// report shows the marks at once, so that a second edit builds on the first even if the host is slow.
func (b *boxes) report(marks []generator.Mark) {
	b.in.item.Annotation = b.in.item.Annotation.WithMarks(marks)
	b.show(false)
	b.in.relayout()
	if b.in.OnMarks != nil {
		b.in.OnMarks(b.in.item.Key, slices.Clone(b.marks()))
	}
}
