package score_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"winnow/generator/score"
)

func TestMatch(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"B", " b\n"}: true, {"10", "010"}: true, {"3", "+3.0"}: true, {"0.5", ".50"}: true,
		{"3", "3.01"}: false, {"3", "0x3"}: false, {"B", "B or C"}: false, {"", " "}: false,
		{"9007199254740993", "9007199254740992"}: false,
	} {
		assert.Equal(t, want, score.Match(pair[0], pair[1]), pair)
	}
}
