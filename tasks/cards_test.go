package tasks_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/tasks"
)

// optionCard is what every option of scene_ir.visible has.
type optionCard struct {
	Label string   `json:"label"`
	Box   geom.Box `json:"bbox"`
}

func onlyCard(t require.TestingT, right []optionCard) (string, []geom.Box) {
	require.Len(t, right, 1, "right cards")
	return right[0].Label, []geom.Box{right[0].Box}
}

// requireCards checks the labels and places of the cards, which must keep clear of the figures, and their render_map.
func requireCards(t *testing.T, it item, labels string, figures ...geom.Box) {
	require.Equal(t, generator.BBox, it.Annotation.Type)
	options := decode[struct {
		Options []optionCard `json:"options"`
	}](t, it.visible).Options
	drawn := decode[struct {
		Boxes   map[string]geom.Box `json:"option_card_bboxes_px"`
		Correct string              `json:"correct_label"`
		Box     geom.Box            `json:"correct_option_bbox_px"`
	}](t, it.trace.RenderMap)
	require.Equal(t, it.Answer.Value, drawn.Correct)
	require.Equal(t, boxesOf(it.Annotation)[0], drawn.Box)
	require.Len(t, options, len(labels))
	for i, option := range options {
		require.Equal(t, labels[i:i+1], option.Label)
		require.Equal(t, option.Box, drawn.Boxes[option.Label])
		require.True(t, option.Box.In(it.Size.Box()))
		require.False(t, slices.ContainsFunc(figures, option.Box.Inset(-8).Overlaps), "card %s is crowded", option.Label)
		figures = append(figures, option.Box)
	}
}

func requirePromptKeys(t *testing.T, it item, scene, task, query string) {
	spec := decode[struct {
		QueryID string `json:"query_id"`
		Variant struct {
			Scene string `json:"scene_key"`
			Task  string `json:"task_key"`
		} `json:"prompt_variant"`
		Layers struct {
			Query string `json:"query_key"`
		} `json:"prompt_layers"`
	}](t, it.trace.QuerySpec)
	require.Equal(t, "single", spec.QueryID)
	require.Equal(t, scene, spec.Variant.Scene)
	require.Equal(t, task, spec.Variant.Task)
	require.Equal(t, query, spec.Layers.Query)
}

// Even the best box to give for a label, whatever the picture, must miss most of the time.
func TestBoxDoesNotFollowFromLabel(t *testing.T) {
	const seeds = 900
	for _, task := range tasks.Catalogue() {
		if task.AnnotationType != generator.BBox {
			continue
		}
		byLabel := map[string][]geom.Box{}
		for seed := range int64(seeds) {
			placed, err := task.Place(task.Recipe(task.Defaults(), seed))
			require.NoError(t, err)
			byLabel[placed.Answer.Value] = append(byLabel[placed.Answer.Value], boxesOf(placed.Annotation)...)
		}
		hits := 0
		for _, boxes := range byLabel {
			hits += mostHalfOverlaps(boxes)
		}
		t.Logf("%s: %d%%", task.ID, 100*hits/seeds)
		assert.Less(t, hits, seeds*2/5, task.ID)
	}
}

// mostHalfOverlaps returns the most boxes that any one of them matches with an IoU of a half or more.
func mostHalfOverlaps(boxes []geom.Box) (most int) {
	area := func(b geom.Box) int { return b.W() * b.H() }
	for _, guess := range boxes {
		hits := 0
		for _, box := range boxes {
			if 3*area(guess.Intersect(box)) >= area(guess)+area(box) {
				hits++
			}
		}
		most = max(most, hits)
	}
	return most
}
