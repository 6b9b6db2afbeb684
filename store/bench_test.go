package store_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"winnow/generator/gentest"
	"winnow/store"
)

func BenchmarkMillionItems(b *testing.B) {
	const total, batch = 1_000_000, 250_000
	d := newDesk(b, "reviewer-a")
	for first := 0; first < total; first += batch {
		items := store.Selection{}
		for recipe := gentest.Recipe(int64(first)); len(items.Recipes) < batch; recipe.Seed++ {
			items.Recipes = append(items.Recipes, recipe)
		}
		_, err := d.DoAll(b.Context(), items, store.AddTo(set), nil)
		require.NoError(b, err)
	}
	b.Run("open to first item", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, d.Close())
			var err error
			d.Workspace, err = store.Open(d.Path(), gentest.Catalogue)
			require.NoError(b, err)
			_, err = d.Load(d.keys(set, "")[0])
			require.NoError(b, err)
		}
	})
	b.Run("filter", func(b *testing.B) {
		for b.Loop() {
			require.NotEmpty(b, d.keys(set, "answer>=3 theme!=dark verdict=none tag!=odd"))
		}
	})
	b.Run("approve", func(b *testing.B) {
		for seed := int64(0); b.Loop(); seed++ {
			d.do(seed, approve)
		}
	})
}
