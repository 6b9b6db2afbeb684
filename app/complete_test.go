package app_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"winnow/assets"
)

func TestCompletion(t *testing.T) {
	offers := func(line string) []string {
		return strings.Fields(run(t.Context(), "__completeNoDesc "+line).stdout)
	}
	for line, want := range map[string]string{
		"generate t":                           "task_test__test_card__sibling_count",
		"export --format p":                    "parquet",
		"audit --preset h":                     "hard",
		"score --mode a":                       "answer_only",
		"score --coordinates 0":                "0-1000",
		"search core --balance a":              "answer",
		"generate --set f":                     "finish=",
		"generate sibling --set f":             "finish=",
		"generate sibling_count --set finish=": "finish=gloss",
	} {
		assert.Contains(t, offers(line), want, line)
	}
	assert.NotContains(t, offers("generate core --set f"), "finish=", "only the sibling has it")
	assert.Equal(t, 1, strings.Count(strings.Join(offers("generate all --set t"), "\n")+"\n", "\ntone=\n"), "both tasks have it")
}

func TestNoticesArePrintedInFull(t *testing.T) {
	assert.Equal(t, assets.NoticesInFull, winnow(t, "notices"))
}
