package store

import (
	"context"
	"errors"
	"slices"

	"winnow/generator"
	"winnow/store/dataset"
)

// A fill samples this many items in one piece of work, and commits this many at once.
const (
	fillChunk = 500
	fillBatch = 250_000
)

// Fill loads an empty workspace with items of distinct recipes, each as some actions leave it, for benchmarks. It gains its
// speed by painting nothing, so it refuses approvals, and its verdicts turn stale once their item is painted. It commits in
// batches and can't be undone. The function item is called from several goroutines.
func (w *Workspace) Fill(ctx context.Context, items int, item func(i int) (generator.Recipe, []Action)) error {
	all, err := w.Collection(AllItems)
	if err != nil {
		return err
	}
	if all.Items > 0 {
		return errors.New("only an empty workspace can be filled")
	}
	for first := 0; first < items && err == nil; first += fillBatch {
		end := min(first+fillBatch, items)
		var starts []int
		for i := first; i < end; i += fillChunk {
			starts = append(starts, i)
		}
		err = w.update(func(t *txn) error {
			t.undo = new(step)
			return dataset.Ordered(ctx, 0, slices.Values(starts), func(start int) (chunk []Item, err error) {
				chunk = make([]Item, min(fillChunk, end-start))
				for i := 0; i < len(chunk) && err == nil; i++ {
					chunk[i], err = w.unpainted(item(start + i))
				}
				return chunk, err
			}, func(_ int, chunk []Item) (err error) {
				for i := 0; i < len(chunk) && err == nil; i++ {
					_, err = t.put(0, chunk[i])
				}
				return err
			})
		})
	}
	return err
}

func (w *Workspace) unpainted(recipe generator.Recipe, actions []Action) (Item, error) {
	draft, err := w.catalogue.Sample(recipe)
	if err != nil {
		return Item{}, err
	}
	it := draftItem(draft)
	for _, a := range actions {
		if a.verdict == Approved {
			return it, errors.New("an item must be painted to be approved")
		}
		if it, err = Apply(it, w.signed(a)); err != nil {
			return it, err
		}
	}
	return it, nil
}
