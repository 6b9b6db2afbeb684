package canvas

import (
	"image/color"
	"slices"
)

const (
	labelSize = 10.5
	// shortLabel is how many characters of a label are shown until its figure is hovered or selected.
	shortLabel = 14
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
	written := map[tag]bool{}
	for _, t := range p.tags {
		if t.text == "" || !t.by.grown(1).overlaps(Box{0, 0, p.view.port.area.X, p.view.port.area.Y}) {
			continue
		}
		text := p.texts.next()
		text.Text, text.Color, text.TextSize, text.TextStyle.Bold = shorten(t.text), t.ink, labelSize, true
		size := func() Point { return Point{float64(text.MinSize().Width) + 8, float64(text.MinSize().Height)} }
		places := t.places(size(), p.view.port.area)
		// A key that is in the picture already is not worth a place beside its figure, where it would cover a neighbour.
		kind := tag{text: t.text, below: t.below}
		if written[kind] {
			places = places[:1]
		}
		written[kind] = true
		free := slices.IndexFunc(places, func(b Box) bool { return !slices.ContainsFunc(taken, b.overlaps) })
		if free >= 0 {
			taken = append(taken, places[free])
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
