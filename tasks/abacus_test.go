package tasks_test

import (
	"strconv"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"winnow/generator/geom"
)

var abacusOracles = oracles{
	"task_symbolic__abacus__displayed_value_readout": {solve: solveAbacus, contract: abacusContract},
}

type abacusVisible struct {
	Columns []struct {
		Place int  `json:"place"`
		Upper bool `json:"upper_active"`
		Lower int  `json:"lower_active"`
	} `json:"columns"`
	Options []struct {
		optionCard
		Value int `json:"value"`
	} `json:"options"`
}

func (v abacusVisible) value() (sum int) {
	for _, column := range v.Columns {
		sum += column.Place * column.Lower
		if column.Upper {
			sum += column.Place * 5
		}
	}
	return sum
}

func solveAbacus(t require.TestingT, visible jsontext.Value) (string, []geom.Box) {
	v := decode[abacusVisible](t, visible)
	var right []optionCard
	for _, option := range v.Options {
		if option.Value == v.value() {
			right = append(right, option.optionCard)
		}
	}
	return onlyCard(t, right)
}

func abacusContract(t *testing.T, it item) {
	require.Equal(t, geom.Size{W: 980, H: 860}, it.Size)
	require.EqualValues(t, "option_letter", it.Answer.Type)
	requirePromptKeys(t, it, "abacus", "abacus_displayed_value_query", "")
	for _, rule := range []string{"center bar", "active", "5", "100", "10", "left"} {
		require.Contains(t, it.Prompts.AnswerOnly, rule)
	}
	drawn := decode[struct {
		Board geom.Box              `json:"abacus_bbox_px"`
		Beads map[string][]geom.Box `json:"bead_bboxes_px"`
	}](t, it.trace.RenderMap)
	requireCards(t, it, "ABCDEF", drawn.Board)

	v := decode[abacusVisible](t, it.visible)
	ran := decode[struct {
		Value   int            `json:"displayed_value"`
		Digits  map[string]int `json:"digits_by_column"`
		Options map[string]int `json:"option_values_by_label"`
		Correct string         `json:"correct_label"`
		Variant string         `json:"scene_variant"`
	}](t, it.trace.ExecutionTrace)
	require.Equal(t, v.value(), ran.Value)
	require.Equal(t, it.Answer.Value, ran.Correct)
	require.Contains(t, []string{"clean_card", "wood_frame", "worksheet"}, ran.Variant)

	require.Len(t, v.Columns, 3)
	for i, place := range []int{100, 10, 1} {
		column, digit := v.Columns[i], ran.Value/place%10
		require.Equal(t, place, column.Place)
		require.Equal(t, digit, ran.Digits[strconv.Itoa(place)])

		// The lower beads touch, but for one clear gap after the active ones.
		beads := drawn.Beads[strconv.Itoa(place)]
		require.Len(t, beads, 5)
		for n := 1; n < 4; n++ {
			if gap := beads[n+1].Y0 - beads[n].Y1; n == column.Lower {
				require.GreaterOrEqual(t, gap, 16)
			} else {
				require.Zero(t, gap)
			}
		}

		sharing := 0
		for _, option := range v.Options {
			if option.Value/place%10 == digit {
				sharing++
			}
		}
		require.Equal(t, 3, sharing, "cards with the right digit for %d", place)
	}
	values := map[int]bool{}
	for _, option := range v.Options {
		require.Equal(t, option.Value, ran.Options[option.Label])
		require.True(t, 0 <= option.Value && option.Value <= 999)
		values[option.Value] = true
	}
	require.Len(t, values, 6)
}
