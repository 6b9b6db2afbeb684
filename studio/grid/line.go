package grid

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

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
	return l.with(string(runes[:l.fitting(runes, room)]) + "…")
}

// fitting returns how many of the characters fit the room beside an ellipsis.
func (l line) fitting(runes []rune, room float32) int {
	used := l.measure("…").Width
	for n, r := range runes {
		if used += l.measure(string(r)).Width; used > room {
			return n
		}
	}
	return len(runes)
}

// tail returns the line with as many of a text's last words as fit the room: neighbours' captions differ at the end.
// Of a last word that is too long, a number keeps its end and a name its beginning.
func (l line) tail(text string, room float32) line {
	words := strings.Fields(text)
	for i := range words {
		if rest := l.with(strings.Join(words[i:], " ")); rest.width <= room {
			return rest
		}
	}
	if len(words) == 0 {
		return l
	}
	last := []rune(words[len(words)-1])
	if !unicode.IsDigit(last[len(last)-1]) {
		return l.fit(string(last), room)
	}
	slices.Reverse(last)
	last = last[:l.fitting(last, room)]
	slices.Reverse(last)
	return l.with("…" + string(last))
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
