package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"winnow/generator"
	"winnow/prompts"
	"winnow/store/dataset"
)

// A Row is what a dataset states of one instance.
type Row struct {
	At Locator
	// Err says why the row can't be used. Record is then nil.
	Err error
	// Record's Image has only what the row states: no bytes, and perhaps no hash, format or size.
	Record   *dataset.Record
	Contract dataset.RewardContract
	Trace    TraceRef
	// Line is the row's text, in JSONL.
	Line jsontext.Value

	imagePath string
	// embedded is nil if the table can't hold images, and returns nil if this row links to its image.
	embedded func() (*io.SectionReader, error)
}

// TraceRef names a line of a trace shard.
type TraceRef struct {
	Shard string `json:"shard_id"`
	Line  int    `json:"line_index"`
	Hash  string `json:"trace_record_hash"`
}

type size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// fields are those of a dataset folder's instance and of an export's row together.
type fields struct {
	ID         string                 `json:"instance_id"`
	Task       string                 `json:"task"`
	Domain     string                 `json:"domain"`
	Scene      string                 `json:"scene_id"`
	Query      string                 `json:"query_id"`
	Images     []dataset.ImageRef     `json:"images"`
	Answer     generator.Answer       `json:"answer_gt"`
	Annotation generator.Annotation   `json:"annotation_gt"`
	Contract   dataset.RewardContract `json:"reward_contract"`
	Trace      TraceRef               `json:"trace_ref"`

	// Only in a dataset folder.
	Seed     int64             `json:"instance_seed"`
	Prompts  prompts.Prompts   `json:"prompt_variants"`
	Versions map[string]string `json:"versions"`

	// Only in exports.
	Variant          string `json:"scene_variant"`
	PromptAnswer     string `json:"prompt_answer"`
	PromptAnswerOnly string `json:"prompt_answer_only"`
	PromptBoth       string `json:"prompt_answer_and_annotation"`
	Sizes            []size `json:"image_sizes_exported"`

	// Winnow's own.
	Generator   string            `json:"generator"`
	Key         string            `json:"key"`
	Recipe      *generator.Recipe `json:"recipe"`
	Fingerprint string            `json:"fingerprint"`
	Facts       map[string]string `json:"facts"`
	Split       string            `json:"split"`
	PairID      string            `json:"pair_id"`
}

// fill completes a row from its fields, or says what they lack.
func (row *Row) fill(f *fields) error {
	text := prompts.Prompts{
		AnswerOnly:          cmp.Or(f.Prompts.AnswerOnly, plain(cmp.Or(f.PromptAnswerOnly, f.PromptAnswer))),
		AnswerAndAnnotation: cmp.Or(f.Prompts.AnswerAndAnnotation, plain(f.PromptBoth)),
	}
	for _, field := range [][2]string{
		{"instance_id", f.ID}, {"task", f.Task}, {"domain", f.Domain},
		{"the answer_only prompt", text.AnswerOnly}, {"the answer_and_annotation prompt", text.AnswerAndAnnotation},
		{"answer_gt", string(f.Answer.Type)}, {"annotation_gt", string(f.Annotation.Type)},
	} {
		if field[1] == "" {
			return fmt.Errorf("%s is missing or empty", field[0])
		}
	}
	if len(f.Images) != 1 {
		return fmt.Errorf("images must hold one image, and holds %d", len(f.Images))
	}

	r := &dataset.Record{
		ID: f.ID, Key: cmp.Or(f.Key, f.ID), Generator: dataset.Imported, Fingerprint: f.Fingerprint, Versions: f.Versions,
		Task: f.Task, Domain: f.Domain, Scene: f.Scene, Query: f.Query, Seed: f.Seed,
		Image:   dataset.Image{Format: f.Images[0].Format, Hash: f.Images[0].Hash},
		Prompts: text, Answer: f.Answer, Annotation: f.Annotation, Facts: f.facts(), Split: f.Split, PairID: f.PairID,
	}
	if f.Recipe != nil {
		r.Recipe, r.Seed, r.Generator = f.Recipe, f.Recipe.Seed, cmp.Or(f.Generator, r.Generator)
	}
	if len(f.Sizes) > 0 {
		r.Image.Width, r.Image.Height = f.Sizes[0].Width, f.Sizes[0].Height
	}
	// The id alone won't do: nothing changes it when someone edits a row by hand.
	stated, err := json.Marshal(struct {
		ID         string
		Prompts    prompts.Prompts
		Answer     generator.Answer
		Annotation generator.Annotation
		Image      dataset.Image
	}{r.ID, r.Prompts, r.Answer, r.Annotation, r.Image}, json.Deterministic(true))
	if err != nil {
		return err
	}
	row.At.Check = strings.Clone(strings.TrimPrefix(dataset.Hash(stated), dataset.HashPrefix)[:16])
	row.Record, row.Contract, row.Trace, row.imagePath = r, f.Contract, f.Trace, f.Images[0].Path
	return nil
}

// plain removes the placeholder by which exports say where the image goes.
func plain(prompt string) string { return strings.TrimPrefix(prompt, "<image>") }

func (f *fields) facts() generator.Facts {
	var facts generator.Facts
	for _, name := range slices.Sorted(maps.Keys(f.Facts)) {
		facts = append(facts, generator.Fact{Name: name, Value: f.Facts[name]})
	}
	// Winnow's own exports list all their facts.
	if f.Variant != "" && len(facts) == 0 {
		facts = append(facts, generator.Fact{Name: "scene_variant", Value: f.Variant})
	}
	return facts
}

// explain words an error of the JSON package for someone who knows only the file.
func explain(err error) error {
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		name := cmp.Or(strings.TrimPrefix(string(wrong.JSONPointer), "/"), "the value")
		if wrong.Err != nil {
			return fmt.Errorf("%s is invalid: %w", name, wrong.Err)
		}
		return fmt.Errorf("%s has the wrong type", name)
	}
	if wrong, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the JSON is damaged or cut short at byte %d: %w", wrong.ByteOffset, wrong.Err)
	}
	return err
}
