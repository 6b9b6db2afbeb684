package grid

import (
	"regexp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"winnow/studio/look"
)

// line is text in pieces. Fyne keeps a texture for a minute for each distinct string, so numbers are drawn
// three digits at a time: seeds never recur, but their pieces do.
type line struct {
	tone   fyne.ThemeColorName
	size   float32
	style  fyne.TextStyle
	pieces []string
	width  float32
}

var piece = regexp.MustCompile(`\d{1,3}|\D+`)

func (c *cell) style(tone fyne.ThemeColorName) line {
	l := line{tone: tone, size: look.CaptionSize}
	if c.face.selected {
		l.tone = onTone
	}
	if c.face.strip {
		l.size = 10
	}
	return l
}

func (l line) measure(s string) fyne.Size { return fyne.MeasureText(s, l.size, l.style) }

func (l line) with(text string) line {
	l.pieces, l.width = piece.FindAllString(text, -1), 0
	for _, p := range l.pieces {
		l.width += l.measure(p).Width
	}
	return l
}

// fit returns the line with as much of a text as fits the room.
func (l line) fit(text string, room float32) line {
	text = strings.Join(strings.Fields(text), " ")
	// No glyph is under a unit wide, which bounds the work on a huge string.
	runes := []rune(text)
	runes = runes[:min(len(runes), max(0, int(room)))]
	if whole := l.with(string(runes)); whole.width <= room {
		return whole
	}
	used, n := l.measure("…").Width, 0
	for ; n < len(runes); n++ {
		if used += l.measure(string(runes[n])).Width; used > room {
			break
		}
	}
	return l.with(string(runes[:n]) + "…")
}

func (c *cell) addLine(l line, x, middle float32) {
	for _, p := range l.pieces {
		if c.textsUsed == len(c.texts) {
			c.texts = append(c.texts, &canvas.Text{})
		}
		t, size := c.texts[c.textsUsed], l.measure(p)
		c.textsUsed++
		t.Text, t.Color, t.TextSize, t.TextStyle = p, theme.Color(l.tone), l.size, l.style
		c.add(t, fyne.NewPos(x, middle-size.Height/2), size)
		x += size.Width
	}
}
