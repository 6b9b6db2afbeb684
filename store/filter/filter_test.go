package filter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/store/filter"
)

func TestAccepts(t *testing.T) {
	subject := [][2]string{
		{"answer", "3"}, {"stop_count", "12"}, {"theme", "Paper"}, {"tag", "hard"}, {"tag", "a, \"b\""},
		{"task", "task_symbolic__clock__time_order_label"}, {"bookmark", "true"}, {"marked", "no"},
	}
	for expr, want := range map[string]bool{
		"":                           true,
		"answer=3 stop_count>=10":    true,
		"answer=3 stop_count>12":     false,
		"answer=3.0":                 true,
		"answer=1,2":                 false,
		"stop_count<9":               false,
		"stop_count<=12 THEME=paper": true,
		"theme!=dark":                true,
		"theme!=dark,paper":          false,
		"theme>1":                    false,
		"tag=hard,odd":               true,
		"tag!=hard":                  false,
		`tag="a, ""b"""`:             true,
		"absent=1":                   false,
		"absent!=1":                  true,
		"task=clock":                 true,
		"task!=clock":                false,
		"theme=pap":                  false,
		"bookmark":                   true,
		"bookmark=yes marked=false":  true,
		"marked":                     false,

		strings.Repeat("answer=3 ", filter.MaxTerms): true,
	} {
		f, err := filter.Parse(expr)
		require.NoError(t, err, expr)
		var hits filter.Hits
		for _, value := range subject {
			hits |= f.Test(value[0], value[1])
		}
		assert.Equal(t, want, f.Accepts(hits), expr)
	}
}

func TestWrongTermsAreExplained(t *testing.T) {
	known := filter.Vocabulary{"answer": nil, "verdict": {"none", "approved"}}
	for expr, want := range map[string]string{
		"answer = 3":       "no space between them",
		"answer=":          "no space between them",
		"answer==3":        "== is no comparison",
		"answer>many":      "one number",
		"answer>1,2":       "one number",
		"answer=1,":        "a value is missing",
		`answer="1`:        "never closed",
		`answer=a"b"`:      "around the whole value",
		"anser=3":          `nothing is called "anser"; did you mean answer?`,
		"verdict!=aproved": `verdict is never "aproved"; did you mean approved?`,
		"verdict=fine":     "it is one of none, approved",
		"approved":         "did you mean verdict=approved?",
		"verd=none":        "did you mean verdict?",

		strings.Repeat("answer=3 ", filter.MaxTerms+1): "more than 64 terms",
		strings.Repeat("a", filter.MaxBytes+1):         "longer than the limit of 256 KiB",
	} {
		f, err := filter.Parse(expr)
		if err == nil {
			err = f.Check(known)
		}
		assert.ErrorContains(t, err, want, expr)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`answer=3 n>=10 tag!="a b",c,"" bookmark`)
	f.Fuzz(func(t *testing.T, expr string) {
		parsed, err := filter.Parse(expr)
		if err != nil {
			return
		}
		again, err := filter.Parse(parsed.String())
		require.NoError(t, err)
		assert.Equal(t, parsed, again)
		known := filter.Vocabulary{"answer": nil, "verdict": {"none", "approved"}}
		assert.Equal(t, parsed.Check(known) == nil, again.Check(known) == nil)
	})
}
