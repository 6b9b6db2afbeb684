package store

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"winnow/generator"
	"winnow/generator/score"
	"winnow/prompts"
)

// The filter names of model results, and the values of the first.
const (
	modelsName   = "models"
	rightName    = "right"
	wrongName    = "wrong"
	unparsedName = "unparsed"
	accuracyName = "accuracy"
	overallName  = "overall"

	modelsAllWrong = "all_wrong"
	modelsAllRight = "all_right"
	modelsMixed    = "mixed"
	modelsNone     = "none"
)

// responsesBucket maps the hash of a response to its text, which rows are spared. The first import makes it.
var responsesBucket = []byte("responses")

// Result is how one model did on an item. The rewards are for the boxes in force.
type Result struct {
	Model            string                `json:"model"`
	Parsed           bool                  `json:"parsed,omitzero"`
	Right            bool                  `json:"right,omitzero"`
	Answer           string                `json:"answer,omitzero"`
	Annotation       *generator.Annotation `json:"annotation,omitzero"` // in pixels; nil if it gave none that can be read
	AnnotationReward float64               `json:"annotation_reward,omitzero"`
	Overall          float64               `json:"overall,omitzero"`
	Basis            ResultBasis           `json:"basis"`
}

// ResultBasis is what it takes to find a response's text, and to score it again without the picture.
type ResultBasis struct {
	Text        string       `json:"text"` // its hash
	Mode        prompts.Mode `json:"mode,omitzero"`
	Width       int          `json:"width,omitzero"`
	Height      int          `json:"height,omitzero"`
	Uncorrected float64      `json:"uncorrected,omitzero"` // the annotation reward for the generated boxes
}

// outcome is the filter name under which the result lists its model.
func (r Result) outcome() string {
	switch {
	case r.Right:
		return rightName
	case r.Parsed:
		return wrongName
	}
	return unparsedName
}

// Result returns a model's result, and whether it has one.
func (it Item) Result(model string) (Result, bool) {
	if i := slices.IndexFunc(it.Results, func(r Result) bool { return r.Model == model }); i >= 0 {
		return it.Results[i], true
	}
	return Result{}, false
}

// setResult adds or replaces a model's result, in a new slice.
func (it *Item) setResult(r Result) {
	it.Results = append(slices.DeleteFunc(slices.Clone(it.Results), func(other Result) bool { return other.Model == r.Model }), r)
	slices.SortFunc(it.Results, func(a, b Result) int { return strings.Compare(a.Model, b.Model) })
}

// rescored returns the item with its results scored against the boxes in force.
func (it Item) rescored() Item {
	it.Results = slices.Clone(it.Results)
	for i := range it.Results {
		r := &it.Results[i]
		if r.AnnotationReward = r.Basis.Uncorrected; it.Correction != nil {
			r.AnnotationReward = score.AnnotationReward(r.Annotation, score.Truth{Annotation: *it.Correction, Width: r.Basis.Width, Height: r.Basis.Height})
		}
		r.Overall = score.Overall(r.Right, r.AnnotationReward, r.Basis.Mode)
	}
	return it
}

// resultMarks are the marks that come from results.
func (it Item) resultMarks() generator.Facts {
	if len(it.Results) == 0 {
		return generator.Facts{{Name: modelsName, Value: modelsNone}}
	}
	var marks generator.Facts
	var right, overall float64
	for _, r := range it.Results {
		marks, overall = append(marks, generator.Fact{Name: r.outcome(), Value: r.Model}), overall+r.Overall
		if r.Right {
			right++
		}
	}
	models, standing := float64(len(it.Results)), modelsMixed
	switch right {
	case 0:
		standing = modelsAllWrong
	case models:
		standing = modelsAllRight
	}
	// Two decimals keep the interned values few.
	mean := func(name string, sum float64) generator.Fact {
		return generator.Fact{Name: name, Value: strconv.FormatFloat(math.Round(100*sum/models)/100, 'f', -1, 64)}
	}
	return append(marks, generator.Fact{Name: modelsName, Value: standing}, mean(accuracyName, right), mean(overallName, overall))
}

// Response returns the full text of a model's response, or "". It never waits for the disk.
func (l *Loaded) Response(model string) string { return l.responses[model] }

// withResponses gives an item that was just loaded the texts of its results.
func (w *Workspace) withResponses(l *Loaded, err error) (*Loaded, error) {
	if err != nil || len(l.Item.Results) == 0 {
		return l, err
	}
	l.responses = map[string]string{}
	return l, w.view(func(t *txn) error {
		for _, r := range l.Item.Results {
			text, err := unseal(t.tx.Bucket(responsesBucket).Get([]byte(r.Basis.Text)))
			if err != nil {
				return fmt.Errorf("the response of %s: %w", r.Model, err)
			}
			l.responses[r.Model] = string(text)
		}
		return nil
	})
}
