package grid

import (
	"iter"
	"slices"
)

// span is the positions from low up to, but without, high.
type span struct{ low, high int }

// Selection is a set of positions. It never changes, so it may be handed to another goroutine.
type Selection struct {
	spans []span // in order; none is empty or touches the next
}

// Len returns the number of positions.
func (s Selection) Len() int {
	n := 0
	for _, r := range s.spans {
		n += r.high - r.low
	}
	return n
}

// All yields the positions in order.
func (s Selection) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, r := range s.spans {
			for i := r.low; i < r.high; i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}

// Has reports whether a position is selected.
func (s Selection) Has(i int) bool {
	return slices.ContainsFunc(s.spans, func(r span) bool { return r.low <= i && i < r.high })
}

func (s Selection) with(added span) Selection {
	if added.low >= added.high {
		return s
	}
	var before, after []span
	for _, r := range s.spans {
		switch {
		case r.high < added.low:
			before = append(before, r)
		case r.low > added.high:
			after = append(after, r)
		default:
			added = span{min(r.low, added.low), max(r.high, added.high)}
		}
	}
	return Selection{slices.Concat(before, []span{added}, after)}
}

func (s Selection) without(cut span) Selection {
	var kept []span
	for _, r := range s.spans {
		for _, part := range []span{{r.low, min(r.high, cut.low)}, {max(r.low, cut.high), r.high}} {
			if part.low < part.high {
				kept = append(kept, part)
			}
		}
	}
	return Selection{kept}
}

// stretch is a range being selected with Shift, on top of what was selected before it.
type stretch struct {
	anchor, end int
	base        Selection
}

// Selection returns what is selected. The cursor alone is no selection.
func (g *Grid) Selection() Selection { return g.selection }

// SelectAll selects every position, of an endless source too: check Len before walking them.
func (g *Grid) SelectAll() { g.choose(Selection{}.with(span{0, g.source.Len}), nil) }

// ClearSelection selects nothing.
func (g *Grid) ClearSelection() { g.choose(Selection{}, nil) }

// ExtendTo selects from the anchor to i. The anchor is where the cursor was when the range began,
// so call it before moving the cursor to i.
func (g *Grid) ExtendTo(i int) {
	if g.source.Len == 0 {
		return
	}
	s := stretch{anchor: g.within(g.cursor), base: g.selection}
	if g.stretch != nil {
		s = *g.stretch
	}
	s.end = g.within(i)
	g.choose(s.base.with(span{min(s.anchor, s.end), max(s.anchor, s.end) + 1}), &s)
}

// Toggle adds a position to the selection or takes it out. The cursor's item joins a selection that starts here.
func (g *Grid) Toggle(i int) {
	if !g.holds(i) {
		return
	}
	next := g.selection.with(span{i, i + 1})
	switch {
	case g.selection.Has(i):
		next = g.selection.without(span{i, i + 1})
	case g.selection.Len() == 0 && g.holds(g.cursor):
		next = next.with(span{g.cursor, g.cursor + 1})
	}
	g.choose(next, nil)
}

func (g *Grid) choose(selection Selection, s *stretch) {
	g.selection, g.stretch = selection, s
	g.Update()
}

func (g *Grid) holds(i int) bool { return i >= 0 && i < g.source.Len }
func (g *Grid) within(i int) int { return max(0, min(i, g.source.Len-1)) }
