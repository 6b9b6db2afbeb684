package score

import "math"

// assign gives each row a column of its own at the least total cost, by the Hungarian method. It needs finite costs and
// rows ≤ columns, and takes rows² × columns steps.
func assign(rows, columns int, cost func(row, column int) float64) []int {
	// Rows and columns count from 1 here. Column 0 holds the row that is being placed.
	rowPotential, columnPotential := make([]float64, rows+1), make([]float64, columns+1)
	holder, previous := make([]int, columns+1), make([]int, columns+1)
	slack, reached := make([]float64, columns+1), make([]bool, columns+1)
	for row := 1; row <= rows; row++ {
		for j := range slack {
			slack[j], reached[j] = math.Inf(1), false
		}
		holder[0] = row
		at := 0
		for holder[at] != 0 {
			reached[at] = true
			i, next := holder[at], 0
			for j := 1; j <= columns; j++ {
				if reached[j] {
					continue
				}
				if reduced := cost(i-1, j-1) - rowPotential[i] - columnPotential[j]; reduced < slack[j] {
					slack[j], previous[j] = reduced, at
				}
				if next == 0 || slack[j] < slack[next] {
					next = j
				}
			}
			step := slack[next]
			for j := range slack {
				if reached[j] {
					rowPotential[holder[j]] += step
					columnPotential[j] -= step
				} else {
					slack[j] -= step
				}
			}
			at = next
		}
		for ; at != 0; at = previous[at] {
			holder[at] = holder[previous[at]]
		}
	}
	chosen := make([]int, rows)
	for j, row := range holder[1:] {
		if row != 0 {
			chosen[row-1] = j
		}
	}
	return chosen
}
