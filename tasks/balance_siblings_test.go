package tasks_test

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"winnow/generator/geom"
)

type benchVisible struct {
	Scales []struct {
		balancePans
		Beam string `json:"beam"`
	} `json:"scales"`
	Question struct {
		Object string   `json:"object"`
		Unit   string   `json:"unit"`
		Box    geom.Box `json:"bbox"`
	} `json:"question"`
	Options []struct {
		optionCard
		Order string `json:"order"`
	} `json:"options"`
}

// weighings returns all weights that fit the scales, in halves up to 30: finer and wider than the range that the
// reader isn't told.
func (v benchVisible) weighings(t require.TestingT) (found []map[string]int) {
	require.Len(t, v.Scales, 3)
	var terms [3][4]int
	var signs [3]int
	for i, scale := range v.Scales {
		terms[i], signs[i] = scale.terms(t), map[string]int{"left": 1, "right": -1}[scale.Beam]
	}
	for a := 1; a <= 60; a++ {
		for b := 1; b <= 60; b++ {
			for c := 1; c <= 60; c++ {
				fits := func(i int) bool {
					return cmp.Compare(terms[i][0]*a+terms[i][1]*b+terms[i][2]*c, -2*terms[i][3]) == signs[i]
				}
				if fits(0) && fits(1) && fits(2) {
					found = append(found, map[string]int{"A": a, "B": b, "C": c, "": 2})
				}
			}
		}
	}
	require.NotEmpty(t, found, "the scales contradict each other")
	return found
}

func solveEquation(t require.TestingT, visible jsontext.Value) (string, []geom.Box) {
	v := decode[benchVisible](t, visible)
	all, q := v.weighings(t), v.Question
	n := all[0][q.Object] / all[0][q.Unit]
	for _, weights := range all {
		require.Equal(t, weights[q.Object], n*weights[q.Unit])
	}
	return strconv.Itoa(n), []geom.Box{q.Box}
}

func solveWeightOrder(t require.TestingT, visible jsontext.Value) (string, []geom.Box) {
	v := decode[benchVisible](t, visible)
	all := v.weighings(t)
	var right []optionCard
	for _, option := range v.Options {
		words := strings.Fields(option.Order)
		breaks := func(weights map[string]int) bool {
			sign := func(i int) string {
				return []string{"<", "=", ">"}[1+cmp.Compare(weights[words[i-1]], weights[words[i+1]])]
			}
			return sign(1) != words[1] || sign(3) != words[3]
		}
		if !slices.ContainsFunc(all, breaks) {
			right = append(right, option.optionCard)
		}
	}
	return onlyCard(t, right)
}

// requireBench checks what the scales of every task have in common, and returns their panels.
func requireBench(t *testing.T, it item, taskKey string) (v benchVisible, panels []geom.Box) {
	require.Equal(t, geom.Size{W: 1120, H: 840}, it.Size)
	requirePromptKeys(t, it, "balance_scale", taskKey, it.Task.Name)
	require.Contains(t, it.Prompts.AnswerOnly, "positive")
	require.Contains(t, it.Prompts.AnswerOnly, "level")
	v = decode[benchVisible](t, it.visible)
	for _, scale := range v.Scales {
		require.NotEmpty(t, scale.Left)
		require.NotEmpty(t, scale.Right)
		require.LessOrEqual(t, geom.Abs(scale.terms(t)[3]), 20)
		require.False(t, slices.ContainsFunc(panels, scale.Box.Overlaps))
		panels = append(panels, scale.Box)
	}
	return v, panels
}

func equationContract(least, most int) func(*testing.T, item) {
	return func(t *testing.T, it item) {
		v, panels := requireBench(t, it, "balance_scale_query")
		require.EqualValues(t, "integer", it.Answer.Type)
		n, err := strconv.Atoi(it.Answer.Value)
		require.NoError(t, err)
		require.True(t, least <= n && n <= most)
		require.False(t, slices.ContainsFunc(panels, v.Question.Box.Overlaps))
		require.NotZero(t, determinant(v.Scales[0].terms(t), v.Scales[1].terms(t), v.Scales[2].terms(t)), "the scales settle every weight")
	}
}

func weightOrderContract(t *testing.T, it item) {
	v, panels := requireBench(t, it, "balance_scale_tilt")
	require.EqualValues(t, "string", it.Answer.Type)
	require.Contains(t, it.Prompts.AnswerOnly, "lightest to heaviest")
	requireCards(t, it, "ABCD", panels...)
	level, orders := 0, map[string]bool{}
	for _, scale := range v.Scales {
		if scale.Beam == "balanced" {
			level++
		}
	}
	require.Equal(t, 2, level, "the beams must not tell a tie")
	for _, option := range v.Options {
		orders[option.Order] = true
	}
	require.Len(t, orders, 4)
}
