package clock

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/assets"
	"winnow/generator/geom"
	"winnow/generator/paint"
)

// A mark that reaches under a numeral lowers its contrast, at the odd radius and in the odd typeface only.
func TestMarksKeepClearOfNumerals(t *testing.T) {
	for radius := smallRadius.Min; radius <= largeRadius.Max; radius++ {
		for _, font := range assets.Fonts {
			for _, face := range faceParam.Choices {
				c := paint.New(geom.Size{W: 2 * radius, H: 2 * radius}, paint.Style{Theme: assets.Themes[0], Font: font, Background: "plain", Noise: "none"})
				Dial{Time: 3 * hour, Center: geom.Pt(radius, radius), Radius: radius}.Paint(c, Look{Face: face, Style: studio, Accent: "blue"})
				require.Len(t, c.Texts(), 12)
				for _, text := range c.Texts() {
					assert.GreaterOrEqual(t, text.Contrast, paint.TextContrast, "%s at radius %d, %s, %s", text.Text, radius, face, font.Name)
				}
				paint.Recycle(c.Finish())
			}
		}
	}
}
