package app_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/app"
	"winnow/store"
	"winnow/tasks"
)

func search(t *testing.T, line string) (code int, output string) {
	var out bytes.Buffer
	code = app.Run(t.Context(), tasks.Catalogue(), strings.Fields("search "+line), &out, &out)
	return code, out.String()
}

func TestSearchWritesTheSameListWithAnyWorkers(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, workers := range []string{"1", "5"} {
		code, output := search(t, "time_order displayed_value --total 13 --balance answer --where tone=dark --workers "+workers+" --out "+workers)
		require.Zero(t, code, output)
	}
	list := read(t, "1")
	assert.Equal(t, list, read(t, "5"))
	assert.Equal(t, []int{7, 6}, []int{strings.Count(list, "time_order"), strings.Count(list, "__abacus__")})
}

func TestSearchSaysWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"displayed_value":                            "either --count or --total",
		"displayed_value --count 0":                  "at least 1",
		"core --total 3":                             "too few for 5 tasks",
		"displayed_value --count 1 --where answer=Z": "nothing matches",
		"core --count 1 --where stop_count>9":        "not a fact of",
		"displayed_value --count 1 --where bookmark": `nothing is called "bookmark"`,
	} {
		code, output := search(t, line+" --out list.csv")
		assert.Equal(t, 2, code, line)
		assert.Contains(t, output, want)
		assert.NoFileExists(t, "list.csv")
	}
	code, output := search(t, "displayed_value --count 65 --set digits=0..3 --out list.csv")
	assert.Equal(t, 1, code)
	assert.Contains(t, output, "only 64 of 65 items; the distinct puzzles ran out")
}

// BenchmarkSearch100000Seeds has a filter that nothing passes, so that every seed is looked at.
func BenchmarkSearch100000Seeds(b *testing.B) {
	w, err := store.Create(filepath.Join(b.TempDir(), "search.winnow"), tasks.Catalogue())
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, w.Close()) })
	core, err := tasks.Catalogue().Select([]string{"core"})
	require.NoError(b, err)
	for _, task := range core {
		b.Run(task.Scene, func(b *testing.B) {
			for b.Loop() {
				report, err := w.ScanSeeds(b.Context(), task, task.Defaults(), "seed<=99999 tone=dark tone=light", func([]int64, int) {})
				require.NoError(b, err)
				require.Equal(b, 100_000, report.Scanned)
			}
		})
	}
}
