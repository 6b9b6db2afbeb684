// Package tasks is the catalogue. The task definitions are those of TRACE (github.com/maveryn/trace), under its public
// ids; code, wording and artwork are Winnow's own.
package tasks

import (
	"slices"

	"winnow/generator"
	"winnow/tasks/abacus"
	"winnow/tasks/balance"
	"winnow/tasks/clock"
	"winnow/tasks/path"
	"winnow/tasks/venn"
)

// Catalogue lists every task, scene by scene.
func Catalogue() generator.Catalogue {
	return slices.Concat(venn.Tasks, path.Tasks, balance.Tasks, clock.Tasks, abacus.Tasks)
}
