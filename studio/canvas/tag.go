package canvas

import (
	"image/color"
	"slices"
	"strings"
)

const (
	labelSize = 10.5
	// shortLabel is how many characters of a label are shown until its figure is hovered or selected.
	shortLabel = 16
	// briefLabel is how many it has where it is repeated.
	briefLabel = 4
)

// tag is a label that waits to be drawn over all the figures.
type tag struct {
	text        string
	by          Box // what it names, in the view
	colour, ink color.Color
	// An urgent tag is shown whole and always; any other only where it covers no tag.
	urgent bool
	// below prefers the underside, which keeps a guess's tag off the truth's.
	below bool
}

func (b Box) overlaps(other Box) bool {
	return b.X0 < other.X1 && other.X0 < b.X1 && b.Y0 < other.Y1 && other.Y0 < b.Y1
}

// drawTags draws the urgent tags last, over any others.
func (p *painter) drawTags() {
	var taken []Box
	var urgent []func()
	written := map[string]bool{}
	for _, t := range p.tags {
		if t.text == "" || !t.by.grown(1).overlaps(Box{0, 0, p.view.port.area.X, p.view.port.area.Y}) {
			continue
		}
		text := p.texts.next()
		text.Text, text.Color, text.TextSize, text.TextStyle.Bold = shorten(t.text), t.ink, labelSize, true
		if written[t.text] {
			text.Text = initials(t.text)
		}
		size := func() Point { return Point{float64(text.MinSize().Width) + 8, float64(text.MinSize().Height)} }
		places := t.places(size(), p.view.port.area)
		free := p.bestPlace(places, taken)
		if free >= 0 {
			taken, written[t.text] = append(taken, places[free]), true
		}
		draw := func(b Box) {
			p.rect(b, t.colour)
			p.place(text, Box{b.X0 + 4, b.Y0, b.X1 - 4, b.Y1})
		}
		switch {
		case t.urgent:
			text.Text = t.text
			urgent = append(urgent, func() { draw(t.places(size(), p.view.port.area)[max(free, 0)]) })
		case free >= 0:
			draw(places[free])
		}
	}
	for _, draw := range urgent {
		draw()
	}
}

// bestPlace returns the first place that covers no tag, one that covers no point either if it can, or -1.
func (p *painter) bestPlace(places, taken []Box) int {
	free := func(b Box) bool { return !slices.ContainsFunc(taken, b.overlaps) }
	if p.view.content.Figure == Points {
		open := slices.IndexFunc(places, func(b Box) bool {
			return free(b) && !slices.ContainsFunc(p.tags, func(t tag) bool { return b.overlaps(t.by) })
		})
		if open >= 0 {
			return open
		}
	}
	return slices.IndexFunc(places, free)
}

// initials stands for a label that is in the picture already.
func initials(text string) string {
	if len([]rune(text)) <= briefLabel {
		return text
	}
	var letters []rune
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '_' || r == ' ' }) {
		letters = append(letters, []rune(word)[0])
	}
	return string(letters[:min(len(letters), briefLabel)])
}

// shorten keeps the end of a label too, where keys that begin alike differ.
func shorten(text string) string {
	runes := []rune(text)
	if len(runes) <= shortLabel {
		return text
	}
	return string(runes[:shortLabel/2]) + "…" + string(runes[len(runes)-shortLabel/2+1:])
}

// places lists where a tag of a size may go, the best first, each moved into the view.
func (t tag) places(size, area Point) []Box {
	by := t.by.grown(outlineWidth / 2)
	corners := []Point{{by.X0, by.Y0 - size.Y}, {by.X0, by.Y1}, {by.X1, by.Y0}, {by.X0 - size.X, by.Y0}}
	if t.below || corners[0].Y < 0 && by.Y0 >= 0 {
		corners[0], corners[1] = corners[1], corners[0]
	}
	var places []Box
	for _, c := range corners {
		x, y := clamp(c.X, 0, area.X-size.X), clamp(c.Y, 0, area.Y-size.Y)
		places = append(places, Box{x, y, x + size.X, y + size.Y})
	}
	return places
}
