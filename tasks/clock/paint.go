package clock

import (
	"image/color"
	"strconv"

	"winnow/assets"
	"winnow/generator/geom"
	"winnow/generator/paint"
)

// face paints one dial. Its lengths are radii from the centre.
type face struct {
	c      *paint.Canvas
	look   Look
	center paint.Vec
	radius paint.Fixed
	accent color.RGBA
}

// Paint draws the dial, without its label. The hands end short of the numerals, so they never hide one.
func (d Dial) Paint(c *paint.Canvas, look Look) {
	named, _ := assets.ColorNamed(look.Accent)
	f := face{
		c: c, look: look, center: paint.At(d.Center), radius: paint.Pixels(d.Radius),
		accent: paint.Legible(named.RGB, c.Style.Theme.Card, paint.TextContrast),
	}
	size := max(16, d.Radius*17/100)
	// Half the width of "10" in the widest typeface, and some air.
	clearance := paint.Pixels(size) * 17 / 20
	inside := f.rim()

	var numerals, reach paint.Fixed
	if look.Face == outline {
		// The numerals stand in a band around the track, and the minute hand reaches the ticks.
		numerals = inside - clearance
		track := numerals - clearance
		c.Ring(f.center, track, 3*paint.Px/2, c.Style.Theme.Border)
		reach = f.ticks(track) - paint.Px
	} else {
		numerals = f.ticks(inside-2*paint.Px) - clearance + 2*paint.Px
		reach = numerals - clearance
	}
	style := paint.TextStyle{Size: size, Bold: look.Face == classic, Color: c.Style.Theme.Ink, Anchor: paint.Middle}
	for n := 1; n <= 12; n++ {
		c.Text(strconv.Itoa(n), paint.Polar(f.center, numerals, Time(n*hour).HourHand()).Round(), style)
	}
	f.hands(d.Time, reach)
}

// rim paints the dial's edge and surface, and returns the radius inside the edge.
func (f face) rim() paint.Fixed {
	theme := f.c.Style.Theme
	width, ink := 2*paint.Px, theme.Ink
	if f.look.Face == classic {
		width = f.radius / 20
	}
	if f.look.Style != marker {
		ink = f.accent
	}
	f.c.Disc(f.center, f.radius-paint.Px, theme.Card)
	f.c.Ring(f.center, f.radius, width, ink)
	return f.radius - width
}

// ticks paints the marks inwards from a radius, and returns the radius that they leave free.
func (f face) ticks(outer paint.Fixed) paint.Fixed {
	theme, length := f.c.Style.Theme, f.radius/15
	for minute := range Time(hour) {
		at := func(radius paint.Fixed) paint.Vec { return paint.Polar(f.center, radius, minute.MinuteHand()) }
		switch {
		case minute%step != 0 && f.look.Face == minimal:
		case minute%step != 0:
			f.c.Line(at(outer-paint.Px), at(outer-length*3/5), paint.Px, theme.Border)
		case f.look.Style == marker:
			f.c.Disc(at(outer-length/2), length*9/20, f.accent)
		default:
			f.c.Line(at(outer-paint.Px), at(outer-length+paint.Px), 5*paint.Px/2, theme.Ink)
		}
	}
	return outer - length
}

func (f face) hands(t Time, reach paint.Fixed) {
	theme := f.c.Style.Theme
	minuteInk := theme.Ink
	if f.look.Style == accented {
		minuteInk = f.accent
	}
	f.hand(t.HourHand(), reach*66/100, f.radius/15, theme.Ink)
	f.hand(t.MinuteHand(), reach, f.radius/28, minuteInk)
	f.c.Disc(f.center, f.radius/17, f.accent)
	f.c.Disc(f.center, f.radius/50, theme.Card)
}

func (f face) hand(direction geom.Angle, length, width paint.Fixed, ink color.RGBA) {
	at := func(across, along paint.Fixed) paint.Vec {
		return f.center.Add(paint.Vec{X: across, Y: -along}.Rotate(direction))
	}
	if f.look.Style != studio {
		f.c.Line(f.center, at(0, length-width/2), width, ink)
		return
	}
	base, neck := width*3/4, width*2/5
	f.c.Polygon(ink, []paint.Vec{at(-base, 0), at(-neck, length-width), at(0, length), at(neck, length-width), at(base, 0)})
}
