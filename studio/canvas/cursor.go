package canvas

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2/driver/desktop"
	"github.com/fogleman/gg"
)

// arrows is a cursor of double arrows at the given angles, in degrees. Fyne has no diagonal or move cursor.
type arrows struct{ angles []float64 }

var (
	cursorFalling = &arrows{[]float64{45}}
	cursorRising  = &arrows{[]float64{-45}}
	cursorMove    = &arrows{[]float64{0, 90}}
)

func (a *arrows) Image() (img image.Image, hotX, hotY int) {
	const middle = 12
	dc := gg.NewContext(2*middle, 2*middle)
	dc.Translate(middle, middle)
	for _, angle := range a.angles {
		for _, turn := range []float64{0, math.Pi} {
			dc.Push()
			dc.Rotate(gg.Radians(angle) + turn)
			dc.NewSubPath()
			for _, p := range []Point{{0, -1}, {6, -1}, {6, -4}, {10.5, 0}, {6, 4}, {6, 1}, {0, 1}} {
				dc.LineTo(p.X, p.Y)
			}
			dc.ClosePath()
			dc.Pop()
		}
	}
	dc.SetColor(color.White)
	dc.SetLineWidth(2.5)
	dc.StrokePreserve()
	dc.SetColor(color.Black)
	dc.Fill()
	return dc.Image(), middle, middle
}

// Cursor shows what a drag would do, or is doing.
func (v *View) Cursor() desktop.Cursor {
	index, held := v.hit(pointOf(v.pointer))
	g := v.gesture
	if g != nil {
		index, held = g.index, g.grip
	}
	switch {
	case g != nil && g.panning && g.moving:
		return cursorMove
	case v.drawMode && v.editable() || g != nil && g.drawing:
		return desktop.CrosshairCursor
	case index == None:
		return desktop.DefaultCursor
	case !v.movable(index):
		return desktop.PointerCursor
	case held == grip{}:
		return cursorMove
	case v.content.Figure == Segments:
		return desktop.CrosshairCursor
	case held.y == 0:
		return desktop.HResizeCursor
	case held.x == 0:
		return desktop.VResizeCursor
	case held.x == held.y:
		return cursorFalling
	default:
		return cursorRising
	}
}
