package balance_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/generator/balance"
)

func grid(rows, columns int, occurs func(row, column int) bool) (cells []balance.Cell) {
	for i := range rows * columns {
		if occurs(i/columns, i%columns) {
			cells = append(cells, balance.Cell{Values: []string{strconv.Itoa(i / columns), strconv.Itoa(i % columns)}, Max: balance.Unlimited})
		}
	}
	return cells
}

func spread(counts []int) int { return slices.Max(counts) - slices.Min(counts) }

func share(t *testing.T, cells []balance.Cell, count int) *balance.Table {
	table, err := balance.Share(t.Context(), cells, count)
	require.NoError(t, err)
	for fact := range 2 {
		assert.LessOrEqual(t, spread(slices.Collect(maps.Values(table.Totals(fact)))), 1, "%d items, fact %d", count, fact)
	}
	return table
}

func TestAFullGridIsEvenInEachFactAndInTheirCombinations(t *testing.T) {
	for _, count := range []int{5, 23, 24, 50, 100} {
		table := share(t, grid(6, 4, func(int, int) bool { return true }), count)
		assert.LessOrEqual(t, spread(table.Counts), 1, "%d items", count)
	}
}

func TestEachFactIsEvenWhereSomeCombinationsCannotOccur(t *testing.T) {
	share(t, grid(5, 5, func(row, column int) bool { return column <= row+1 }), 100)
}

func TestBoundsHold(t *testing.T) {
	table, err := balance.Share(t.Context(), []balance.Cell{
		{Values: []string{"a"}, Min: 6, Max: 9}, {Values: []string{"b"}, Max: 1}, {Values: []string{"c"}, Max: 9},
	}, 12)
	require.NoError(t, err)
	assert.Equal(t, []int{6, 1, 5}, table.Counts)
	table.Trim(0, 4)
	assert.Equal(t, []int{6, 1, 4}, table.Counts)
}
