package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"winnow/store/dataset"
	"winnow/store/seedlist"
)

// ImportReport is the outcome of an import. A dataset leaves its Verification empty.
type ImportReport struct {
	Verification
	Collection string
	// Added counts the items new to the workspace, Updated the others that changed in any way.
	Added, Updated, Unchanged int
	Disputed                  int // of the list's items, after the merge
	Aligned                   int // items put in the split of a duplicate, in place of their own
	Repeated                  int // rows of a dataset that have the id of an earlier one
}

func (r ImportReport) String() string {
	text := fmt.Sprintf("Imported into %q: %d new, %d updated, %d unchanged.", r.Collection, r.Added, r.Updated, r.Unchanged)
	if r.Items > 0 {
		text = r.Verification.String() + "\n" + text
	}
	if r.Repeated > 0 {
		text += fmt.Sprintf(" Passed over %s with the id of an earlier row.", itemCount(r.Repeated))
	}
	if r.Disputed > 0 {
		text += fmt.Sprintf(" %d disputed: see them with the filter verdict=disputed.", r.Disputed)
	}
	if r.Aligned > 0 {
		text += fmt.Sprintf(" Moved %s to the split of a duplicate.", itemCount(r.Aligned))
	}
	return text
}

// count notes an item that had this id, which is 0 for a new one.
func (r *ImportReport) count(id uint64, changed bool) {
	switch {
	case id == 0:
		r.Added++
	case changed:
		r.Updated++
	default:
		r.Unchanged++
	}
}

// ImportSeedList verifies a list's items and merges them into a collection, which is made if need be, and is named after the
// file if no name is given. It is all or nothing, and one undo step. A second import of the same list changes nothing.
func (w *Workspace) ImportSeedList(ctx context.Context, list *SeedList, collection string, progress Progress) (ImportReport, error) {
	file := filepath.Base(list.Path)
	report := ImportReport{Collection: cmp.Or(collection, nameAfter(list.Path))}
	if err := checkCollectionName(report.Collection); err != nil {
		return ImportReport{}, err
	}
	type result struct {
		found    *verified
		snapshot *snapshot
	}
	var all []*verified
	queue, tick := snapshotQueue{w: w}, counter(progress, list.Len())
	err := dataset.Ordered(ctx, 0, slices.Values(list.entries), func(e *entry) (result, error) {
		found, in, err := list.verify(e, false)
		if e.imported {
			taken, err := w.verifyImported(found)
			return result{found, taken}, err
		}
		if in == nil {
			return result{found: found}, err
		}
		defer in.Recycle()
		var taken *snapshot
		if found.current.wantsSnapshot() {
			taken, err = w.missingSnapshot(in)
		}
		return result{found, taken}, err
	}, func(_ *entry, r result) error {
		all = append(all, r.found)
		tick()
		return queue.add(r.snapshot)
	})
	if err != nil {
		return ImportReport{}, err
	}
	s := &step{label: "Import " + file}
	err = w.commit(s, func(t *txn) error {
		if err := queue.write(t); err != nil {
			return err
		}
		exported := buffered{Bucket: t.tx.Bucket(exportedBucket)}
		for _, v := range all {
			if err := cmp.Or(ctx.Err(), w.importItem(t, v, &report)); err != nil {
				return err
			}
			report.add(v)
			// Responses to what someone else exported from this list then find their items.
			for _, c := range v.claims {
				if c.instanceID != "" && c.fingerprint != "" && c.fingerprint == v.current.Fingerprint {
					exported.set([]byte(c.instanceID), []byte(v.item.Key))
				}
			}
		}
		return exported.flush()
	})
	if err != nil {
		return ImportReport{}, err
	}
	report.Aligned = s.aligned
	return report, nil
}

func (w *Workspace) importItem(t *txn, v *verified, report *ImportReport) error {
	id, it, err := t.find(v.item.Key)
	switch isNew := errors.Is(err, ErrNoItem); {
	case v.absent, isNew && v.imported:
		return nil
	case isNew:
		it = v.current
		it.Reviews = nil
	case err != nil:
		return err
	case t.snapshotData(it) == nil: // with one, the item stays the picture that was approved
		it = it.seenAs(v.current.Fingerprint)
	}
	it.adopt(w.Reviewer())
	it = merge(it, v.current)
	split, err := t.sharedSplit(it, report.Collection)
	if err != nil {
		return err
	}
	changed, err := t.apply(id, it, SetSplit(report.Collection, cmp.Or(split, v.split)))
	report.count(id, changed)
	if it.Status() == StatusDisputed {
		report.Disputed++
	}
	return err
}

// merge adds what another copy of an item says. Each reviewer's later entry wins; bookmarks and tags add up.
func merge(it, other Item) Item {
	it.Bookmark, it.Tags = it.Bookmark || other.Bookmark, seedlist.Tags(slices.Concat(it.Tags, other.Tags)...)
	it.PairID = cmp.Or(it.PairID, other.PairID)
	for _, r := range other.Reviews {
		r.Fingerprint = cmp.Or(r.Fingerprint, it.Fingerprint)
		if r.Verdict != NoVerdict {
			r.Seen, r.SeenUnknown = r.Correction, r.Outdated
		}
		if i := slices.IndexFunc(it.Reviews, func(have Review) bool { return have.Reviewer == r.Reviewer }); i >= 0 {
			var news bool
			if r, news = it.later(it.Reviews[i], r); !news {
				continue
			}
		}
		it.setReview(r)
	}
	// Even without news, since two workspaces with the same entries must show the same boxes.
	if len(other.Reviews) > 0 {
		it.chooseBoxes()
	}
	return it
}

// later picks between a stored entry and an incoming one, and reports whether the result is new. At equal times the incoming
// one wins, as it can differ only because someone edited the list, or changed the boxes after it.
func (it Item) later(have, incoming Review) (Review, bool) {
	if !have.Time.Equal(incoming.Time) {
		return incoming, incoming.Time.After(have.Time)
	}
	if have.Fingerprint == it.Fingerprint && incoming.Fingerprint != it.Fingerprint {
		return have, false // a damaged copy of the same entry must not cancel it
	}
	if have.Verdict != incoming.Verdict || have.Reason != incoming.Reason || have.Note != incoming.Note ||
		have.Fingerprint != incoming.Fingerprint || !sameBoxes(have.Correction, incoming.Correction) {
		return incoming, true
	}
	news := incoming.Outdated && !have.Outdated
	have.Outdated = have.Outdated || incoming.Outdated
	return have, news
}

// chooseBoxes puts in force the boxes of the latest approval, or else of the latest correction, or else of the latest entry
// that is more than a note.
func (it *Item) chooseBoxes() {
	r, found := it.approval()
	if !found {
		r, found = it.latest(func(r Review) bool { return r.Correction != nil && it.Counts(r) })
	}
	if !found {
		r, _ = it.latest(func(r Review) bool {
			return r.Fingerprint == it.Fingerprint && (r.Verdict != NoVerdict || r.Correction != nil || r.Note == "")
		})
	}
	it.Correction = r.Correction
}
