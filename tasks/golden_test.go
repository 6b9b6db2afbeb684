package tasks_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/tasks"
)

var update = flag.Bool("update", false, "rewrite the golden fingerprints")

// TestGolden pins what recipes produce. A difference needs a new task version and a changelog line before -update.
func TestGolden(t *testing.T) {
	for _, task := range tasks.Catalogue() {
		t.Run(task.ID, func(t *testing.T) {
			var got strings.Builder
			for _, recipe := range goldenRecipes(t, task) {
				in, err := task.Build(recipe)
				require.NoError(t, err)
				fmt.Fprintln(&got, in.Fingerprint, strings.TrimPrefix(tasks.Catalogue().FormatRecipe(recipe), task.ID+" "))
				in.Recycle()
			}
			file := filepath.Join("testdata", "golden", task.ID+".txt")
			if *update {
				require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
				require.NoError(t, os.WriteFile(file, []byte(got.String()), 0o644))
			}
			want, err := os.ReadFile(file)
			require.NoError(t, err)
			require.Equal(t, string(want), got.String())
		})
	}
}

// goldenRecipes covers both presets and every choice of every parameter.
func goldenRecipes(t *testing.T, task *generator.Task) []generator.Recipe {
	var recipes []generator.Recipe
	for _, preset := range generator.Presets {
		params, err := task.Preset(preset)
		require.NoError(t, err)
		for _, seed := range []int64{0, 1, 2, 3, generator.MaxSeed} {
			recipes = append(recipes, task.Recipe(params, seed))
		}
	}
	for _, p := range task.Params {
		for _, choice := range p.Choices {
			if params := task.Defaults().With(p.Name, generator.Chosen(choice)); task.Check(params) == nil {
				recipes = append(recipes, task.Recipe(params, int64(len(recipes))))
			}
		}
	}
	return recipes
}
