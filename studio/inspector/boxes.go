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
	keyWidth    = 124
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

	corrected                *look.Chip
	earlier, later           *look.Button
	add, reset               *look.Button
	header, pager, keyColumn *fyne.Container
	columns                  list[*look.Text]
	page                     *look.Text
	none, refusal            *look.Text
}

type boxRow struct {
	// A box's key has a line of its own; a point leaves room for it beside the coordinates.
	keyAbove, keyBeside *look.Select
	keyCell             fyne.CanvasObject
	number, remove      *look.Button
	cells               [4]fyne.CanvasObject
	fields              [4]*draft
}

func newBoxes(in *Inspector) *boxes {
	b := &boxes{
		in: in, selected: -1, corrected: look.NewChip("Corrected", look.Accent), page: look.Caption(""),
		none: look.Hint("", look.Muted), refusal: look.Hint("", look.Bad),
		add:   look.SmallButton("", look.IconDrawBox, "", ask(&in.OnAddBox)),
		reset: look.SmallButton("", look.IconReset, "", ask(&in.OnResetBoxes)),
	}
	b.earlier = look.SmallButton("", look.IconUp, "Move the selected one earlier", func() { b.reorder(-1) })
	b.later = look.SmallButton("", look.IconDown, "Move the selected one later", func() { b.reorder(1) })
	b.rows = list[*boxRow]{box: look.Column(4), build: b.newRow}
	b.columns = list[*look.Text]{box: look.Row(4), build: func(int) (*look.Text, fyne.CanvasObject) {
		name := look.Caption("")
		return name, look.Grow(look.Pad(look.Gap, 0, name))
	}}
	b.keyColumn = look.Width(keyWidth, look.Pad(look.Gap, 0, look.Caption("key")))
	b.header = look.Row(4, look.Width(numberWidth, look.Caption("")), b.keyColumn,
		look.Grow(b.columns.box), look.Width(buttonWidth, look.Caption("")))
	b.pager = look.Row(4, look.Grow(),
		look.SmallButton("", look.IconPrevious, "Previous page", func() { b.turnTo(b.first - pageSize) }), b.page,
		look.SmallButton("", look.IconNext, "Next page", func() { b.turnTo(b.first + pageSize) }), look.Grow())
	b.section = look.NewSection("Boxes", true, look.Column(2, b.header, b.rows.box, b.none, b.refusal, b.pager),
		b.corrected, b.earlier, b.later, b.reset, b.add)
	return b
}

func (b *boxes) newRow(place int) (*boxRow, fyne.CanvasObject) {
	choose := func() { b.follow(b.first + place) }
	row := &boxRow{
		number: look.SmallButton(strconv.Itoa(place+1), look.Icon{}, "Select it in the picture", choose),
		remove: look.SmallButton("", look.IconDelete, "Delete", func() {
			b.flush()
			b.report(slices.Delete(slices.Clone(b.marks()), b.first+place, b.first+place+1))
		}),
	}
	rekey := func(key string) { b.rekey(b.first+place, key) }
	row.keyAbove, row.keyBeside = look.NewSelect(nil, rekey), look.NewSelect(nil, rekey)
	row.keyAbove.Small, row.keyBeside.Small, row.keyCell = true, true, look.Width(keyWidth, row.keyBeside)
	line := look.Row(4, look.Width(numberWidth, row.number), row.keyCell)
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
	line.Add(row.remove)
	return row, look.Column(2, row.keyAbove, line)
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
	look.SetVisible(b.keyColumn, keyedPoints(a))
	b.showOrder()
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

func keyedPoints(a generator.Annotation) bool {
	return a.Type.Figure() == generator.Point && len(a.Keys()) > 0
}

// showOrder offers the moves that the selected mark of a sequence can make.
func (b *boxes) showOrder() {
	ordered := b.in.item.Annotation.Type.Grouping() == generator.Sequence && b.in.item.ImageSize != image.Point{}
	look.SetVisible(b.earlier, ordered)
	look.SetVisible(b.later, ordered)
	b.earlier.SetEnabled(b.selected > 0 && b.selected < len(b.marks()))
	b.later.SetEnabled(b.selected >= 0 && b.selected < len(b.marks())-1)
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
	keys := a.Keys()
	for _, pick := range []*look.Select{r.keyAbove, r.keyBeside} {
		pick.Options, pick.Tip = keys, mark.Key
		pick.SetSelected(mark.Key)
		pick.SetEnabled(editable)
	}
	look.SetVisible(r.keyAbove, len(keys) > 0 && !keyedPoints(a))
	look.SetVisible(r.keyCell, keyedPoints(a))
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
	b.showOrder()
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
