package inspector

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"winnow/generator"
)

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

// reorder swaps the selected mark of a sequence with its neighbour.
func (b *boxes) reorder(by int) {
	b.flush()
	index := b.selected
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
