package store

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"winnow/generator"
	"winnow/store/filter"
)

// The names that filters know besides the facts.
const (
	taskName      = "task"
	versionName   = "version"
	seedName      = "seed"
	keyName       = "key"
	verdictName   = "verdict" // the Status
	bookmarkName  = "bookmark"
	splitName     = "split"
	tagName       = "tag"
	reviewerName  = "reviewer" // each one who has a verdict on this picture and these boxes
	reasonName    = "reason"
	noteName      = "note"
	correctedName = "corrected"
	pairedName    = "paired"
)

// Facts that the generator gives every item, as yes or no.
const (
	editedFact = "edited"
	validFact  = "valid"
)

// scanPage is how many rows one transaction reads. A long one would keep writers from growing the file.
const scanPage = 1 << 14

// marks are the filterable values that a row holds as interned terms, beside the facts.
func (it Item) marks() generator.Facts {
	marks := generator.Facts{
		{Name: noteName, Value: strconv.FormatBool(slices.ContainsFunc(it.Reviews, func(r Review) bool { return r.Note != "" }))},
		{Name: correctedName, Value: strconv.FormatBool(it.Correction != nil)},
		{Name: pairedName, Value: strconv.FormatBool(it.PairID != "")},
	}
	for _, tag := range it.Tags {
		marks = append(marks, generator.Fact{Name: tagName, Value: tag})
	}
	for _, r := range it.Reviews {
		if r.Verdict != NoVerdict && it.binds(r) {
			marks = append(marks, generator.Fact{Name: reviewerName, Value: r.Reviewer})
			if r.Reason != "" {
				marks = append(marks, generator.Fact{Name: reasonName, Value: r.Reason})
			}
		}
	}
	return marks
}

// Matches reports whether the item passes a filter, as a member of a collection. It agrees with Workspace.Keys.
func (it Item) Matches(collection string, f filter.Filter) bool {
	hits := f.Test(taskName, it.Recipe.Task) | f.Test(versionName, strconv.Itoa(it.Recipe.Version)) |
		f.Test(seedName, strconv.FormatInt(it.Recipe.Seed, 10)) | f.Test(keyName, it.Key) |
		f.Test(verdictName, it.Status().String()) | f.Test(bookmarkName, strconv.FormatBool(it.Bookmark))
	if split := it.Split(collection); split != "" {
		hits |= f.Test(splitName, split)
	}
	for _, term := range slices.Concat(it.Facts, it.marks()) {
		hits |= f.Test(term.Name, term.Value)
	}
	return f.Accepts(hits)
}

// Vocabulary returns the names that a filter may use in this workspace.
func (w *Workspace) Vocabulary() (filter.Vocabulary, error) {
	truth, yesNo := []string{"true", "false"}, []string{generator.YesNo(true), generator.YesNo(false)}
	known := filter.Vocabulary{
		verdictName: statusNames[:], bookmarkName: truth, noteName: truth, correctedName: truth, pairedName: truth,
		editedFact: yesNo, validFact: yesNo,
		taskName: nil, versionName: nil, seedName: nil, keyName: nil, splitName: nil, tagName: nil, reviewerName: nil, reasonName: nil,
	}
	learn := func(name string) {
		if _, ok := known[name]; !ok && name != "" {
			known[name] = nil
		}
	}
	for _, task := range w.catalogue {
		for _, fact := range task.Facts {
			learn(fact.Name)
		}
	}
	return known, w.view(func(t *txn) error {
		return t.texts.ForEach(func(_, text []byte) error {
			name, _, _ := bytes.Cut(text, []byte{0})
			learn(string(name))
			return nil
		})
	})
}

// ParseFilter reads an expression, and refuses names and values that mean nothing here.
func (w *Workspace) ParseFilter(expr string) (filter.Filter, error) {
	f, err := filter.Parse(expr)
	if err != nil || len(f.Terms()) == 0 {
		return f, err
	}
	known, err := w.Vocabulary()
	if err != nil {
		return f, err
	}
	return f, f.Check(known)
}

// Keys returns the keys of a collection's items that pass a filter, in the collection's order.
func (w *Workspace) Keys(ctx context.Context, collection string, f filter.Filter) ([]string, error) {
	c, err := w.Collection(collection)
	if err != nil {
		return nil, err
	}
	var found keyList
	if len(f.Terms()) == 0 {
		found.keys = slices.Grow(found.keys, c.Items)
	}
	err = w.scan(ctx, collection, f, func(_ *txn, r *row, passes bool) error {
		if passes {
			found.add(r.key)
		}
		return nil
	})
	return found.keys, err
}

// keyList copies keys into shared blocks, since a million separate strings would cost more than the scan.
type keyList struct {
	keys  []string
	block strings.Builder
}

func (l *keyList) add(key []byte) {
	if l.block.Cap()-l.block.Len() < len(key) {
		l.block.Reset()
		l.block.Grow(32 << 10)
	}
	start := l.block.Len()
	l.block.Write(key)
	l.keys = append(l.keys, l.block.String()[start:])
}

// scan visits every row of a collection in order, over several short transactions.
func (w *Workspace) scan(ctx context.Context, collection string, f filter.Filter, visit func(t *txn, r *row, passes bool) error) error {
	m := newMatcher(f)
	var r row
	var after uint64
	for read := scanPage; read == scanPage; {
		if err := ctx.Err(); err != nil {
			return err
		}
		read = 0
		err := w.view(func(t *txn) error {
			id, err := t.collectionID(collection)
			if err != nil {
				return err
			}
			for member := range t.rows(id, after) {
				if err := r.parse(member.data); err != nil {
					return err
				}
				passes, err := m.matches(t, &r, id)
				if err != nil {
					return err
				}
				if err := visit(t, &r, passes); err != nil {
					return err
				}
				after = member.position
				if read++; read == scanPage {
					break
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

type member struct {
	position, id uint64
	data         []byte
}

// rows yields a collection's members after a position, as they were when the transaction began.
func (t *txn) rows(collection, after uint64) iter.Seq[member] {
	return func(yield func(member) bool) {
		items := t.items.Cursor()
		if collection == allItemsID {
			for id, data := items.Seek(idKey(after + 1)); id != nil && yield(member{keyID(id), keyID(id), data}); {
				id, data = items.Next()
			}
			return
		}
		members := t.members.Cursor()
		var at, data []byte
		for key, id := members.Seek(idKey(collection, after+1)); key != nil && keyID(key) == collection; key, id = members.Next() {
			// Members mostly stand in the order in which they arrived, and a step is far cheaper than a search.
			if at != nil {
				at, data = items.Next()
			}
			if !bytes.Equal(at, id) {
				if at, data = items.Seek(id); !bytes.Equal(at, id) {
					data = nil
				}
			}
			if !yield(member{keyID(key[8:]), keyID(id), data}) {
				return
			}
		}
	}
}

// matcher tests rows against a filter, working out each interned term's hits only once.
type matcher struct {
	filter    filter.Filter
	status    [statusCount]filter.Hits
	bookmark  [2]filter.Hits
	seed, key bool
	terms     []knownHits // by text id
}

type knownHits struct {
	hits  filter.Hits
	known bool
}

func newMatcher(f filter.Filter) *matcher {
	m := &matcher{filter: f, seed: f.Names(seedName), key: f.Names(keyName)}
	for s, name := range statusNames {
		m.status[s] = f.Test(verdictName, name)
	}
	m.bookmark = [2]filter.Hits{f.Test(bookmarkName, "false"), f.Test(bookmarkName, "true")}
	return m
}

func (m *matcher) matches(t *txn, r *row, collection uint64) (bool, error) {
	if len(m.filter.Terms()) == 0 {
		return true, nil
	}
	hits := m.status[r.status] | m.bookmark[r.flags&flagBookmark]
	if m.seed {
		hits |= m.filter.Test(seedName, strconv.FormatInt(r.seed, 10))
	}
	if m.key {
		hits |= m.filter.Test(keyName, string(r.key))
	}
	for _, ids := range [2][]uint64{r.terms, {r.origin, r.split(collection)}} {
		for _, id := range ids {
			if id >= uint64(len(m.terms)) || !m.terms[id].known {
				if err := m.learn(t, id); err != nil {
					return false, err
				}
			}
			hits |= m.terms[id].hits
		}
	}
	return m.filter.Accepts(hits), nil
}

func (m *matcher) learn(t *txn, id uint64) error {
	term, err := t.fact(id)
	if err != nil {
		return err
	}
	hits := m.filter.Test(term.Name, term.Value)
	if term.Name == "" && id != 0 {
		o, err := t.origin(id)
		if err != nil {
			return err
		}
		hits = m.filter.Test(taskName, o.Task) | m.filter.Test(versionName, strconv.Itoa(o.Version))
	}
	if missing := int(id) + 1 - len(m.terms); missing > 0 {
		m.terms = append(m.terms, make([]knownHits, missing)...)
	}
	m.terms[id] = knownHits{hits, true}
	return nil
}
