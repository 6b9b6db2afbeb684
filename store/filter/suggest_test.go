package filter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"winnow/store/filter"
)

func TestSuggest(t *testing.T) {
	s := filter.Suggester{Fields: []filter.Field{
		{Name: "stop_count", Values: []string{"9", "10"}}, {Name: "tag", Values: []string{"été", "too dark"}},
	}}
	// A bar marks the cursor.
	for typed, want := range map[string][]string{
		"|":                     {"stop_count=|", "tag=|"},
		"T|":                    {"tag=|", "stop_count=|"},
		"tag=été cou|":          {"tag=été stop_count=|"},
		"st|p>=3 tag=x":         {"stop_count>=|3 tag=x"},
		"stop_count>=1|":        {"stop_count>=10|"},
		"tag!=été,|":            {`tag!=été,"too dark"|`},
		`tag="too d| seed=1`:    {`tag="too dark"| seed=1`},
		`tag="too| x",y seed=1`: {`tag="too dark"|,y seed=1`},
		"absent=|":              nil,
	} {
		before, after, _ := strings.Cut(typed, "|")
		var got []string
		for _, g := range s.Suggest(before+after, len([]rune(before))) {
			text := []rune(g.Text)
			got = append(got, string(text[:g.Cursor])+"|"+string(text[g.Cursor:]))
		}
		assert.Equal(t, want, got, typed)
	}
}
