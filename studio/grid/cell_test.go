package grid

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"winnow/studio/look/looktest"
)

func TestALongAnswerLeavesRoomForTheCaption(t *testing.T) {
	looktest.Start(t)
	for caption, want := range map[string]string{"seed 123": "123", "seed 123456789": "789", "scatter_readout": "sca"} {
		c := newCell()
		c.face = face{shape: shape{cell: fyne.NewSize(92, 76)}, strip: true, answer: "Valley Hall and beyond", caption: caption}
		c.addFooter()
		var footer strings.Builder
		var end float32
		for _, text := range c.texts {
			footer.WriteString(text.Text)
			assert.GreaterOrEqual(t, text.Position().X+0.01, end, "no overlap")
			end = text.Position().X + text.Size().Width
		}
		assert.Contains(t, footer.String(), "Val")
		assert.Contains(t, footer.String(), want)
	}
}
