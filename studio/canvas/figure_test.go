package canvas

import (
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/studio/look"
)

func (r *rig) showFigures(figure Figure, boxes ...Box) {
	c := item("a")
	c.Figure, c.Boxes = figure, nil
	for _, b := range boxes {
		c.Boxes = append(c.Boxes, Overlay{Box: b})
	}
	r.SetContent(c)
	r.edits = nil
}

func (r *rig) lastBoxes(t *testing.T) []Box {
	require.NotEmpty(t, r.edits)
	return r.edits[len(r.edits)-1].Boxes
}

func TestPoints(t *testing.T) {
	r := newRig(t)
	a, b := Point{50.25, 60.75}.box(), Point{56.5, 60.5}.box()
	r.showFigures(Points, a, b)
	r.drag(Point{55, 60})
	assert.Equal(t, 1, r.Selected(), "the nearer of two")
	r.drag(Point{55, 60}, Point{90, 90}, Point{55, 60})
	assert.Empty(t, r.edits)
	r.Nudge(1, 0)
	assert.Equal(t, []Box{a, Point{58, 60.5}.box()}, r.lastBoxes(t))
	r.drag(Point{58, 60}, Point{900, -40})
	assert.Equal(t, []Box{a, Point{400, 0}.box()}, r.lastBoxes(t))
	r.DeleteSelected()

	r.SetDrawMode(true)
	r.drag(Point{-30, 20})
	assert.Equal(t, []Box{a}, r.lastBoxes(t), "a click beside the picture")
	r.drag(Point{120.2, 30.1})
	assert.Equal(t, []Box{a, Point{120, 30}.box()}, r.lastBoxes(t))
	assert.False(t, r.DrawMode())
}

func TestSegmentsKeepTheirDirection(t *testing.T) {
	r := newRig(t)
	s := Box{300.1, 200.7, 100.3, 50.9}
	for name, c := range map[string]struct {
		from, to Point
		want     Box
	}{
		"start":  {Point{300, 200}, Point{20, 30}, Box{20, 31, 100.3, 50.9}},
		"end":    {Point{100, 51}, Point{350, 251}, Box{300.1, 200.7, 350, 251}},
		"middle": {Point{200, 126}, Point{700, 126}, Box{400, 200.7, 200, 50.9}},
	} {
		r.showFigures(Segments, s)
		r.drag(c.from, c.to)
		assert.Equal(t, []Box{c.want}, r.lastBoxes(t), name)
	}
	r.showFigures(Segments, s)
	r.drag(Point{280, 70})
	assert.Equal(t, None, r.Selected(), "within its bounds but off the line")
	r.press(Point{90, 280}, fyne.KeyModifierShift)
	r.move(Point{10, 280})
	r.release()
	assert.Equal(t, []Box{s, {90, 280, 10, 280}}, r.lastBoxes(t))
	r.drag(Point{10, 280}, Point{90, 280})
	assert.Len(t, r.edits, 1, "ends that meet")
}

func TestGuessesAreDrawnAndIgnoreThePointer(t *testing.T) {
	r := newRig(t)
	for _, figure := range []Figure{Boxes, Points, Segments} {
		c := item("a")
		c.Figure, c.Boxes, c.Guesses = figure, nil, []Overlay{{Box: Box{60, 60, 20, 20}}, {Box: Box{-1e300, 0, 1e300, 1e300}}}
		r.SetContent(c)
		var colours []color.Color
		for _, o := range r.painter.objects {
			switch o := o.(type) {
			case *canvas.Rectangle:
				colours = append(colours, o.FillColor)
			case *canvas.Line:
				colours = append(colours, o.StrokeColor)
			}
		}
		assert.Contains(t, colours, look.GuessColour)
		r.drag(Point{40, 40})
		assert.Equal(t, None, r.Selected())
	}
}

func TestLabelsAreShortAndApartUntilSelected(t *testing.T) {
	r := newRig(t)
	c := item("a")
	c.Figure, c.Boxes = Points, nil
	const key = "the_very_long_name_of_a_key"
	for range 20 {
		c.Boxes = append(c.Boxes, Overlay{Box: Point{200, 150}.box(), Label: key})
	}
	labels := func() (texts []string) {
		for _, o := range r.painter.objects {
			if text, ok := o.(*canvas.Text); ok {
				texts = append(texts, text.Text)
			}
		}
		return texts
	}
	r.SetContent(c)
	assert.Equal(t, []string{"the_very…f_a_key", "tvln", "tvln"}, labels())
	r.Select(19)
	assert.Contains(t, labels(), key)
}
