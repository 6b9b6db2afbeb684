// Package balance shares a number of items out over the combinations of some facts' values.
package balance

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"winnow/generator/rng"
)

// Unlimited is the Max of a cell that can take any number of items.
const Unlimited = math.MaxInt

// Cell is a combination that can occur, with a value for each fact and bounds on its number of items.
type Cell struct {
	Values   []string
	Min, Max int
}

// Table holds a number of items for each cell.
type Table struct {
	Counts []int // in the order of the cells

	cells  []Cell
	values [][]int // by cell and fact: the index of its value in totals
	totals []int
	index  map[string]int
}

// Name joins a cell's values into a map key.
func Name(values []string) string { return strings.Join(values, "\x00") }

// Share shares out count items, or as near to that as the bounds allow. It makes the values of each fact as even as it
// can, and then their combinations. Earlier cells win ties, and the result depends on nothing but the arguments.
func Share(ctx context.Context, cells []Cell, count int) (*Table, error) {
	t := newTable(cells)
	for _, c := range cells {
		count -= c.Min
	}
	for ; count > 0 && t.Grow(func(Cell) bool { return true }); count-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if len(cells) > 1 && len(cells[0].Values) > 1 {
		t.improve()
	}
	return t, nil
}

func newTable(cells []Cell) *Table {
	type factValue struct {
		fact  int
		value string
	}
	t := &Table{Counts: make([]int, len(cells)), cells: cells, values: make([][]int, len(cells)), index: map[string]int{}}
	ids := map[factValue]int{}
	for i, c := range cells {
		t.index[Name(c.Values)] = i
		for fact, value := range c.Values {
			id, known := ids[factValue{fact, value}]
			if !known {
				id = len(t.totals)
				ids[factValue{fact, value}], t.totals = id, append(t.totals, 0)
			}
			t.values[i] = append(t.values[i], id)
		}
		t.add(i, c.Min)
	}
	return t
}

// Totals counts the items that have each value of a fact.
func (t *Table) Totals(fact int) map[string]int {
	totals := map[string]int{}
	for i, c := range t.cells {
		totals[c.Values[fact]] += t.Counts[i]
	}
	return totals
}

// Grow adds an item to the allowed cell that needs it most, and reports whether any had room.
func (t *Table) Grow(allowed func(Cell) bool) bool {
	best, least := -1, 0
	for i, c := range t.cells {
		load := 0
		for _, id := range t.values[i] {
			load += t.totals[id]
		}
		if (best < 0 || cmp.Or(load-least, t.Counts[i]-t.Counts[best]) < 0) && t.Counts[i] < c.Max && allowed(c) {
			best, least = i, load
		}
	}
	if best >= 0 {
		t.add(best, 1)
	}
	return best >= 0
}

// Trim takes items away, the fullest cell's first, until no value of a fact has more than most, or the bounds forbid it.
func (t *Table) Trim(fact, most int) {
	for {
		fullest := -1
		for i, c := range t.cells {
			if t.totals[t.values[i][fact]] > most && t.Counts[i] > c.Min && (fullest < 0 || t.Counts[i] > t.Counts[fullest]) {
				fullest = i
			}
		}
		if fullest < 0 {
			return
		}
		t.add(fullest, -1)
	}
}

// add changes a cell's count, and returns by how much that raises the sums of the squares of the totals and of the counts.
// Those sums are least when the numbers are even.
func (t *Table) add(cell, n int) (ofTotals, ofCounts int) {
	for _, id := range t.values[cell] {
		ofTotals += n * (2*t.totals[id] + n)
		t.totals[id] += n
	}
	ofCounts = n * (2*t.Counts[cell] + n)
	t.Counts[cell] += n
	return ofTotals, ofCounts
}

// improve mends what adding one item at a time gets wrong. It tries moves at random, and keeps those that do no harm, as
// a gain often takes several. The first half looks only at each fact's values, and the second at the combinations too.
func (t *Table) improve() {
	var loose []int // the cell of each item that may move
	for i, c := range t.cells {
		loose = append(loose, slices.Repeat([]int{i}, t.Counts[i]-c.Min)...)
	}
	if len(loose) == 0 {
		return
	}
	r := rng.New("", 0, "balance")
	tries := min(50_000+500*len(loose), 2_000_000)
	for try := range tries {
		a, b, fact := r.Intn(len(loose)), r.Intn(len(loose)), r.Intn(len(t.values[0]))
		strict := try > tries/2
		switch to := r.Intn(len(t.cells)); {
		case try%3 == 0:
			t.move(loose, strict, shift{a, to})
		case try%3 == 1:
			t.move(loose, strict, shift{a, t.with(loose[a], fact, to)})
		case a != b:
			t.move(loose, strict, shift{a, t.with(loose[a], fact, loose[b])}, shift{b, t.with(loose[b], fact, loose[a])})
		}
	}
}

// with finds the cell that differs from one by having another's value of a fact, or returns -1.
func (t *Table) with(cell, fact, other int) int {
	values := slices.Clone(t.cells[cell].Values)
	values[fact] = t.cells[other].Values[fact]
	if i, ok := t.index[Name(values)]; ok {
		return i
	}
	return -1
}

type shift struct{ item, to int }

// move makes all the shifts or none.
func (t *Table) move(loose []int, strict bool, shifts ...shift) {
	if slices.ContainsFunc(shifts, func(s shift) bool { return s.to < 0 }) {
		return
	}
	var ofTotals, ofCounts int
	for _, s := range shifts {
		leftTotals, leftCounts := t.add(loose[s.item], -1)
		joinedTotals, joinedCounts := t.add(s.to, 1)
		ofTotals, ofCounts = ofTotals+leftTotals+joinedTotals, ofCounts+leftCounts+joinedCounts
	}
	harmful := ofTotals > 0 || ofTotals == 0 && strict && ofCounts > 0 ||
		slices.ContainsFunc(shifts, func(s shift) bool { return t.Counts[s.to] > t.cells[s.to].Max })
	for _, s := range shifts {
		if harmful {
			t.add(s.to, -1)
			t.add(loose[s.item], 1)
		} else {
			loose[s.item] = s.to
		}
	}
}
