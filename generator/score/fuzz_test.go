package score_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/generator/score"
)

// Any text scores from 0 to 1 with a result that can be stored, and no text hides an answer that follows it.
func FuzzResponse(f *testing.F) {
	for kind, text := range []string{
		`{"answer": 3, "annotation": [[1,2,30,40],[0,0,1e300,5]]}`, `{"answer":"3","annotation":{"a":[[1,2]]}}`,
		`<answer>\boxed{\text{3}}</answer>`, "```json\n{\"draft\": {\"answer\": \"", "**3.**",
	} {
		f.Add(text, uint8(kind))
	}
	f.Fuzz(func(t *testing.T, text string, kind uint8) {
		truth := score.Truth{Answer: three, Width: 100, Height: 80, Annotation: generator.Annotation{
			Type: generator.AnnotationTypes[int(kind)%len(generator.AnnotationTypes)], Marks: []generator.Mark{{X0: 1, Y0: 2, X1: 30, Y1: 40}},
		}}
		coordinates := score.AllCoordinates[int(kind>>4)%len(score.AllCoordinates)]
		got := score.Response(text, truth, "", coordinates)
		require.True(t, got.Overall >= 0 && got.Overall <= 1 && got.AnnotationReward >= 0 && got.AnnotationReward <= 1, "%+v", got)
		require.True(t, utf8.ValidString(got.Answer))
		require.NotEmpty(t, generator.JSON(got))
		require.True(t, score.Response(text+"\n"+`{"answer": 3}`, truth, "", coordinates).Right)
	})
}
