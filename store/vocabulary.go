package store

import (
	"context"
	"maps"
	"slices"

	"winnow/generator"
	"winnow/store/filter"
)

var (
	trueOrFalse = []string{"true", "false"}
	yesOrNo     = []string{generator.YesNo(true), generator.YesNo(false)}
)

// ownFields are the names that filters know besides the facts. Values lists all that are possible, or is nil.
var ownFields = []filter.Field{
	{Name: verdictName, Help: "What the verdicts add up to.", Values: statusNames[:]},
	{Name: taskName, Help: "Any part of the task's id."},
	{Name: tagName, Help: "One of the item's tags."},
	{Name: splitName, Help: "The split in this collection."},
	{Name: reviewerName, Help: "Someone who has given a verdict."},
	{Name: reasonName, Help: "The reason given with a verdict."},
	{Name: bookmarkName, Help: "Whether the item is bookmarked.", Values: trueOrFalse},
	{Name: solvedName, Help: "How first attempts went in solve mode.", Values: []string{solvedRight, solvedWrong, solvedNone}},
	{Name: modelsName, Help: "How the models did.", Values: []string{modelsAllWrong, modelsAllRight, modelsMixed, modelsNone}},
	{Name: rightName, Help: "A model that gave the right answer."},
	{Name: wrongName, Help: "A model that gave a wrong answer."},
	{Name: unparsedName, Help: "A model whose response has no answer."},
	{Name: accuracyName, Help: "The share of models that are right, from 0 to 1."},
	{Name: overallName, Help: "The models' mean score with boxes, from 0 to 1."},
	{Name: noteName, Help: "Whether someone wrote a note.", Values: trueOrFalse},
	{Name: correctedName, Help: "Whether the boxes were corrected.", Values: trueOrFalse},
	{Name: pairedName, Help: "Whether the item has a twin.", Values: trueOrFalse},
	{Name: seedName, Help: "The seed."},
	{Name: versionName, Help: "The version of the task."},
	{Name: keyName, Help: "The item's key."},
}

// VocabularyOf returns the names that a filter may use on the items of some tasks, with all their values where the
// tasks can tell.
func VocabularyOf(tasks []*generator.Task) filter.Vocabulary {
	known := filter.Vocabulary{}
	for _, task := range tasks {
		for _, fact := range task.Facts {
			values := possibleValues(task, fact.Name)
			if earlier, met := known[fact.Name]; values == nil || met && earlier == nil {
				known[fact.Name] = nil
			} else {
				known[fact.Name] = union(earlier, values...)
			}
		}
	}
	for _, field := range ownFields {
		known[field.Name] = field.Values
	}
	for _, task := range tasks {
		known[taskName] = union(known[taskName], task.ID)
	}
	return known
}

// possibleValues is nil for the facts of a puzzle, which edits can take beyond what the parameters allow.
func possibleValues(task *generator.Task, fact string) []string {
	switch fact {
	case editedFact, validFact:
		return yesOrNo
	case presetFact:
		return union(generator.Presets, generator.Custom)
	}
	for _, p := range task.Params {
		if p.Name == fact && p.Look {
			return p.Choices
		}
	}
	return nil
}

func union(values []string, more ...string) []string {
	for _, value := range more {
		if !slices.Contains(values, value) {
			values = append(slices.Clip(values), value)
		}
	}
	return values
}

// Vocabulary is that of the catalogue, and of whatever else the workspace has held.
func (w *Workspace) Vocabulary() (filter.Vocabulary, error) {
	known := VocabularyOf(w.catalogue)
	return known, w.view(func(t *txn) error {
		return t.texts.ForEach(func(id, _ []byte) error {
			values, err := t.values(keyID(id))
			for _, v := range values {
				if possible := known[v.Name]; possible == nil {
					known[v.Name] = nil
				} else {
					known[v.Name] = union(possible, v.Value)
				}
			}
			return err
		})
	})
}

// suggestedSeeds is how many of a task's seeds are sampled to learn the values of its facts.
const suggestedSeeds = 200

// Suggestions reads what a filter field needs to complete expressions on a task's items, stored or not, or with nil on the
// whole workspace. It takes as long as a filter does.
func (w *Workspace) Suggestions(task *generator.Task) (filter.Suggester, error) {
	tasks, only := w.catalogue, filter.Filter{}
	s := newSummarizer()
	if task != nil {
		var err error
		if only, err = filter.Parse(equals(taskName, task.ID)); err != nil {
			return filter.Suggester{}, err
		}
		tasks = generator.Catalogue{task}
		recipe := generator.Recipe{Task: task.ID, Version: task.Version, Params: task.Defaults()}
		for ; recipe.Seed < suggestedSeeds; recipe.Seed++ {
			draft, err := task.Sample(recipe)
			if err != nil {
				return filter.Suggester{}, err
			}
			s.addItem(draftItem(draft))
		}
	}
	if err := s.scan(context.Background(), w, AllItems, only); err != nil {
		return filter.Suggester{}, err
	}
	fields := slices.Clone(ownFields)
	add := func(name, help string) {
		if !slices.ContainsFunc(fields, func(f filter.Field) bool { return f.Name == name }) {
			fields = append(fields, filter.Field{Name: name, Help: help})
		}
	}
	for _, task := range tasks {
		for _, fact := range task.Facts {
			add(fact.Name, fact.Help)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.bars)) {
		add(name, "")
	}
	// The answer, which is every task's first fact, is what people filter by most.
	if at := len(ownFields); at < len(fields) {
		fields = slices.Concat(fields[at:at+1], fields[:at], fields[at+1:])
	}
	known := VocabularyOf(tasks)
	for i, field := range fields {
		fields[i].Values = slices.Clone(known[field.Name])
		for _, bar := range s.histogram(field.Name).Bars {
			if bar.Value != "" && !slices.Contains(known[field.Name], bar.Value) {
				fields[i].Values = append(fields[i].Values, bar.Value)
			}
		}
	}
	return filter.Suggester{Fields: fields}, nil
}
