package cards_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/tasks/cards"
)

func TestPickAndCheckBlameCards(t *testing.T) {
	set := cards.Set[int]{{Label: "A", Value: 7}, {Label: "B", Value: -1}, {Label: "C", Value: 7}}
	found, err := set.Pick(-1, "minus one")
	require.NoError(t, err)
	assert.Equal(t, "B", found.Answer)

	_, err = set.Pick(7, "seven")
	assert.Equal(t, &generator.Fault{Reason: "2 cards show the right answer, seven", Culprits: []string{"option_A", "option_C"}}, err)
	_, err = set.Pick(8, "eight")
	assert.EqualError(t, err, "no card shows the right answer, eight")
	err = set.Check(func(v int) bool { return v > 0 }, "a positive number")
	assert.Equal(t, &generator.Fault{Reason: "card B must show a positive number", Culprits: []string{"option_B"}}, err)
}
