package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"winnow/generator"
	"winnow/store/dataset"
	"winnow/store/filter"
	"winnow/store/source"
)

// Facts that only imported items have.
const (
	datasetFact        = "dataset"
	annotationTypeFact = "annotation_type"
)

// reference says where an imported item's record lies.
type reference struct {
	source  string // the id of a sourceEntry
	locator source.Locator
}

// Imported reports whether the item came from a dataset. Of its Recipe only Task is then sure to be set, and it builds nothing.
func (it Item) Imported() bool { return it.Release == dataset.Imported }

// Title tells the item from the others of its task: "Seed 12", or "Item 4439df15" if it was imported.
func (it Item) Title() string {
	if it.Imported() {
		return "Item " + dataset.ShortID(it.Key)
	}
	return fmt.Sprintf("Seed %d", it.Recipe.Seed)
}

// String names the item in messages.
func (it Item) String() string {
	if it.Imported() {
		return it.Recipe.Task + ", item " + dataset.ShortID(it.Key)
	}
	return fmt.Sprintf("%s, seed %d", it.Recipe.Task, it.Recipe.Seed)
}

// digest hashes texts to 32 hex digits. The first is a letter, so that no spreadsheet takes them for a number.
func digest(texts ...string) string {
	return "f" + strings.TrimPrefix(dataset.Hash(generator.JSON(texts)), dataset.HashPrefix)[:31]
}

// question is what an imported record asks and answers, in the same words whatever kind of file it came from.
func question(r *dataset.Record) string {
	// A number is the same however its digits are written.
	answer := r.Answer.Value
	if n, err := strconv.ParseFloat(answer, 64); err == nil && r.Answer.Type.Numeric() {
		answer = strconv.FormatFloat(n, 'g', -1, 64)
	}
	return digest(r.Prompts.AnswerOnly, r.Prompts.AnswerAndAnnotation, answer, string(r.Annotation.Type), string(r.Annotation.ValueJSON()))
}

// importedItem returns the item of a dataset's row. It has no fingerprint until its image is read.
func importedItem(r *dataset.Record) Item {
	facts := generator.Facts{
		{Name: generator.AnswerFact, Value: r.Answer.Value}, {Name: "domain", Value: r.Domain}, {Name: "scene_id", Value: r.Scene},
		{Name: "query_id", Value: r.Query}, {Name: "answer_type", Value: string(r.Answer.Type)},
		{Name: annotationTypeFact, Value: string(r.Annotation.Type)},
	}
	for _, f := range r.Facts {
		_, taken := facts.Get(f.Name)
		if !taken && f.Name != "" && f.Name != datasetFact && !slices.ContainsFunc(ownFields, func(own filter.Field) bool { return own.Name == f.Name }) {
			facts = append(facts, f)
		}
	}
	return Item{
		Key: r.ID, Recipe: generator.Recipe{Task: r.Task, Seed: r.Seed}, Release: dataset.Imported,
		// Without the hash of its image, an item can't be known for a duplicate.
		ContentKey: digest(cmp.Or(r.Image.Hash, r.ID), r.Prompts.AnswerOnly),
		Facts:      slices.DeleteFunc(facts, func(f generator.Fact) bool { return f.Value == "" }),
	}
}

// importedRecord returns an imported item's snapshot, or else its row of the dataset. It also reports which.
func (w *Workspace) importedRecord(it Item, read rowReader) (record *dataset.Record, kept bool, err error) {
	snapshot, err := w.snapshotOf(it)
	if err != nil {
		return nil, false, err
	}
	var from sourceEntry
	if err := w.view(func(t *txn) (err error) {
		from, err = t.source(it.from.source)
		return err
	}); err != nil {
		return nil, false, err
	}
	if snapshot != nil && (snapshot.Trace != nil || !from.Traces) {
		return snapshot, true, nil
	}
	record, err = w.readSource(from, it, read)
	// The item was approved before its trace was imported, and only the same picture may take the snapshot's place.
	if same := record != nil && record.Fingerprint == it.Fingerprint; snapshot != nil && !same {
		return snapshot, true, nil
	}
	return record, false, err
}

func (w *Workspace) loadImported(it Item) (*Loaded, error) {
	record, kept, err := w.importedRecord(it, withoutTrace)
	if err != nil {
		return nil, err
	}
	l, err := loadRecord(it.seenAs(record.Fingerprint), record)
	if err != nil {
		return nil, err
	}
	l.kept, l.whole = kept, func() (*dataset.Record, error) {
		whole, _, err := w.importedRecord(it, withTrace)
		if err == nil && whole.Fingerprint != record.Fingerprint {
			return nil, fmt.Errorf("%s has changed since it was shown", it)
		}
		return whole, err
	}
	return l, nil
}

// importedContradiction says why a correction can't go with an imported record, as far as can be told without its task.
func importedContradiction(r *dataset.Record, a generator.Annotation) error {
	if a.Type != r.Annotation.Type {
		return fmt.Errorf("the annotation has the type %s, and the item needs %s", a.Type, r.Annotation.Type)
	}
	noun := a.Type.Noun()
	counts := strings.HasSuffix(r.Task, "_count") && a.Type.Grouping() == generator.Set && r.Answer.Value == strconv.Itoa(len(r.Annotation.Marks))
	if counts && len(a.Marks) != len(r.Annotation.Marks) {
		return fmt.Errorf("the answer is %s, with a %s for each, but the correction has %d", r.Answer.Value, noun, len(a.Marks))
	}
	if !slices.Equal(a.Keys(), r.Annotation.Keys()) {
		return errors.New("the names must stay those that the prompt asks for: " + listed(r.Annotation.Keys()))
	}
	for n, m := range a.Marks {
		switch {
		case slices.Contains(r.Annotation.Marks, m):
		case min(m.X0, m.Y0, m.X1, m.Y1) < 0 || max(m.X0, m.X1) > float64(r.Image.Width) || max(m.Y0, m.Y1) > float64(r.Image.Height):
			return fmt.Errorf("%s %d leaves the image", noun, n+1)
		case a.Type.Figure() == generator.BBox && (m.X1 <= m.X0 || m.Y1 <= m.Y0):
			return fmt.Errorf("box %d is empty", n+1)
		}
	}
	return a.Check()
}

// verifyImported compares a list's rows with an imported item of the workspace. It returns the snapshot that their
// approvals need, if the workspace lacks it.
func (w *Workspace) verifyImported(v *verified) (*snapshot, error) {
	it, err := w.Item(v.item.Key)
	if errors.Is(err, ErrNoItem) || err == nil && !it.Imported() {
		v.absent = true
		v.report(v.claims[0].row, "the workspace lacks the imported item; import its dataset first")
		return nil, nil
	}
	if err != nil || len(v.item.Reviews) == 0 && !v.claimed() {
		return nil, err
	}
	read := withoutTrace
	if slices.ContainsFunc(v.item.Reviews, func(r Review) bool { return r.Verdict == Approved }) {
		read = withTrace
	}
	record, kept, err := w.importedRecord(it, read)
	if err != nil {
		return nil, err
	}
	v.compare(truth{
		fingerprint: record.Fingerprint, maker: "the dataset", annotation: record.Annotation,
		contradiction: func(a generator.Annotation) error { return importedContradiction(record, a) },
	})
	if kept || !v.current.wantsSnapshot() {
		return nil, nil
	}
	return recordSnapshot(record)
}
