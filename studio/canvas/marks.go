package canvas

import (
	"image/color"

	"winnow/studio/look"
)

const (
	pointRadius  = 6
	segmentWidth = 4
	// dashedGuesses is the most guesses that get dashes and labels, which take many shapes each.
	dashedGuesses = 64
	// farthest bounds a guess's coordinates, which a model may put anywhere.
	farthest = 1e5
)

// mark draws a point or a segment of the annotation.
func (p *painter) mark(b Box, label string, colour color.NRGBA, raised, held bool) {
	from, to := b.ends()
	var swell float64
	if raised {
		swell = 1
	}
	if p.view.content.Figure == Points {
		// A ring leaves what it marks in sight.
		p.ring(from, pointRadius+swell, outlineWidth+2, look.HaloColour)
		p.ring(from, pointRadius+swell, outlineWidth+0.5, colour)
		p.disc(from, 2.5, look.HaloColour)
		p.disc(from, 1.5, colour)
	} else {
		p.line(from, to, segmentWidth+swell+2, look.HaloColour)
		p.line(from, to, segmentWidth+swell, colour)
		for _, at := range []Point{from, to} {
			p.disc(at, pointRadius-1+swell, look.HaloColour)
			p.disc(at, pointRadius-2+swell, colour)
			if held {
				p.disc(at, pointRadius-3, color.White)
			}
		}
	}
	p.tags = append(p.tags, tag{text: label, by: b.handle(grip{}).box().grown(pointRadius), colour: colour, ink: color.White, urgent: raised})
}

// faintMark draws where a point or a segment was before its correction.
func (p *painter) faintMark(b Box) {
	from, to := b.ends()
	if p.view.content.Figure == Points {
		p.ring(from, pointRadius-2, 3, look.HaloColour)
		p.ring(from, pointRadius-2, 1, look.MarkColour)
		return
	}
	p.line(from, to, 3, look.HaloColour)
	p.line(from, to, 1, look.MarkColour)
}

// guess draws a model's figure so that the truth shows through where the two agree: a box is dashed,
// a point is a cross, and a segment is thin.
func (p *painter) guess(guess Overlay) {
	v := p.view
	within := func(c float64) float64 { return clamp(c, -farthest, farthest) }
	b := v.port.boxToView(Box{within(guess.Box.X0), within(guess.Box.Y0), within(guess.Box.X1), within(guess.Box.Y1)})
	few := len(v.content.Guesses) <= dashedGuesses
	by := b.handle(grip{}).box().grown(pointRadius)
	switch v.content.Figure {
	case Points:
		p.guessLines(by, Box{by.X0, by.Y1, by.X1, by.Y0})
	case Segments:
		p.guessLines(b)
		for _, g := range []grip{start, end} {
			p.disc(b.handle(g), 3.5, look.GuessHaloColour)
			p.disc(b.handle(g), 2.5, look.GuessColour)
		}
	default:
		if by = b.sorted(); few {
			p.dashed(by, 2, look.GuessHaloColour)
			p.dashed(by, 1, look.GuessColour)
		} else {
			p.hairline(by, look.GuessColour)
		}
	}
	if few {
		p.tags = append(p.tags, tag{text: guess.Label, by: by, colour: look.GuessColour, ink: color.Black, below: true})
	}
}

func (p *painter) guessLines(lines ...Box) {
	for _, l := range lines {
		p.line(l.handle(start), l.handle(end), 3, look.GuessHaloColour)
	}
	for _, l := range lines {
		p.line(l.handle(start), l.handle(end), 1.5, look.GuessColour)
	}
}

func (p *painter) line(from, to Point, width float64, colour color.Color) {
	l := p.lines.next()
	l.Position1, l.Position2, l.StrokeWidth, l.StrokeColor = from.position(), to.position(), float32(width), colour
	p.objects = append(p.objects, l)
}

func (p *painter) disc(at Point, radius float64, colour color.Color) {
	c := p.circles.next()
	c.FillColor, c.StrokeColor, c.StrokeWidth = colour, nil, 0
	p.place(c, at.box().grown(radius))
}

// ring draws a line centred on a circle.
func (p *painter) ring(at Point, radius, width float64, colour color.Color) {
	c := p.circles.next()
	c.FillColor, c.StrokeColor, c.StrokeWidth = color.Transparent, colour, float32(width)
	p.place(c, at.box().grown(radius+width/2))
}
