package store

import (
	"errors"
	"slices"

	"winnow/generator"
	"winnow/store/seedlist"
)

// isDraft reports whether the item is an edit that nobody has built on, which the next edit may replace.
func (it Item) isDraft() bool {
	return len(it.Recipe.Edits) > 0 && len(it.Reviews) == 0 && it.PairID == ""
}

// Edit moves from an item, stored or not, to another recipe of its scene, as one undo step, and returns that recipe's item.
//
// An edited recipe joins the collection and all of from's, in from's splits. If from is itself edited, and has no review and
// no twin, it is replaced, and hands on its positions, tags and bookmark. A recipe without edits is left as it is, so going
// back to Recipe.Original only discards such a draft.
func (w *Workspace) Edit(from Item, to generator.Recipe, collection string) (Item, error) {
	draft, err := w.catalogue.Sample(to)
	if err != nil {
		return Item{}, err
	}
	it, s := draftItem(draft), &step{label: "Edit scene"}
	err = w.commit(s, func(t *txn) error {
		fromID, from, err := t.findOr(from.unsaid())
		if err != nil {
			return err
		}
		if from.Key != it.Key {
			s.move = &move{arrive: from.unsaid(), leave: it}
			if err := t.edit(fromID, from, it, collection); err != nil {
				return err
			}
		}
		_, it, err = t.findOr(it)
		return err
	})
	if err != nil {
		return Item{}, err
	}
	return it, nil
}

func (t *txn) edit(fromID uint64, from, to Item, collection string) error {
	id, to, err := t.findOr(to)
	if err != nil {
		return err
	}
	edited := len(to.Recipe.Edits) > 0
	if fromID != 0 && from.isDraft() {
		to.Bookmark, to.Tags = to.Bookmark || from.Bookmark, seedlist.Tags(slices.Concat(to.Tags, from.Tags)...)
		if edited && id == 0 {
			id, to.Places = fromID, from.Places
		} else if err := t.putRow(fromID, nil); err != nil {
			return err
		}
	}
	if !edited {
		return nil
	}
	if to, err = to.beside(from, collection); err != nil {
		return err
	}
	_, err = t.put(id, to)
	return err
}

// beside returns the item in a collection and in all of another item's, where it takes the other's split unless it has one.
func (it Item) beside(other Item, collection string) (_ Item, err error) {
	for _, p := range other.Places {
		if it.Split(p.Collection) == "" {
			if it, err = Apply(it, SetSplit(p.Collection, p.Split)); err != nil {
				return it, err
			}
		}
	}
	it, err = Apply(it, AddTo(collection))
	it.authored = len(it.Places) == 0
	return it, err
}

// findOr returns the stored item with the same key and its id, or else the given one and 0.
func (t *txn) findOr(unstored Item) (uint64, Item, error) {
	id, it, err := t.find(unstored.Key)
	if errors.Is(err, ErrNoItem) {
		return 0, unstored, nil
	}
	return id, it, err
}
