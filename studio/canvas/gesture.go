package canvas

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	// slop is how far a click may wander before it is a drag.
	slop = 3
	// reach is how near the pointer must come to a handle or an outline.
	reach = 6
	// smallestDrawn is the least width and height on screen of a box that was meant to be drawn.
	smallestDrawn = 3
)

// gesture is a press and the drag that may follow it. The content is untouched until it finishes,
// so dropping a gesture undoes it.
type gesture struct {
	key     string
	live    bool
	panning bool
	drawing bool
	index   int
	grip    grip
	from    Box // the box at the press
	box     Box // the box now
	press   Point
	anchor  Point // the press, in the image
	to      Point // the pointer now, in the image
	last    Point
	moving  bool
	primary bool
}

// hit returns the figure under a point of the view and the part that would be held. The selected one's handles come first.
func (v *View) hit(at Point) (index int, held grip) {
	if v.hidden {
		return None, grip{}
	}
	if v.resizable(v.selected) {
		if g, ok := v.handleAt(v.port.boxToView(v.content.Boxes[v.selected].Box), at); ok {
			return v.selected, g
		}
	}
	index, best := None, math.Inf(1)
	for i, overlay := range v.content.Boxes {
		rank, on := v.content.Figure.rank(v.port.boxToView(overlay.Box), at)
		if on && (rank < best || rank == best && i == v.selected) {
			index, best = i, rank
		}
	}
	// A segment's ends are always drawn, so they can be held without selecting it first.
	if v.content.Figure == Segments && v.resizable(index) {
		held, _ = v.handleAt(v.port.boxToView(v.content.Boxes[index].Box), at)
	}
	return index, held
}

// handleAt finds the nearest handle in reach. The middle of a box stays free for moving, however small it is.
func (v *View) handleAt(b Box, at Point) (held grip, ok bool) {
	distance := func(g grip) float64 {
		d := b.handle(g).minus(at)
		return math.Hypot(d.X, d.Y)
	}
	nearest := min(reach*math.Sqrt2, distance(grip{}))
	for _, g := range v.handles() {
		if d := distance(g); d < nearest {
			held, nearest, ok = g, d, true
		}
	}
	return held, ok
}

// MouseDown decides what a drag would do. Fyne's drag events come late and carry no button or modifier.
func (v *View) MouseDown(e *desktop.MouseEvent) {
	// A text field commits when it loses focus, which may change the content: let that happen first.
	if c := fyne.CurrentApp().Driver().CanvasForObject(v); c != nil {
		c.Unfocus()
	}
	if v.content.Image == nil || e.Button == desktop.MouseButtonSecondary || v.gesture != nil && v.gesture.moving {
		return
	}
	at := pointOf(e.Position)
	g := &gesture{press: at, last: at, anchor: v.port.toImage(at), primary: e.Button == desktop.MouseButtonPrimary}
	g.index, g.grip = v.hit(at)
	g.key, g.live = v.content.Key, v.content.Live
	v.gesture = g
	switch {
	case g.primary && v.drawable() && (v.drawMode || e.Modifier&fyne.KeyModifierShift != 0):
		g.drawing, g.index = true, None
		g.from, g.grip = v.content.Figure.begun(g.anchor, v.port.image)
		g.box = g.from
	case g.primary && g.index != None:
		g.from, g.panning = v.content.Boxes[g.index].Box, !v.movable(g.index)
		v.choose(g.index)
	default:
		g.panning = true
	}
}

// Dragged follows the pointer, always measuring from the press so that no error adds up.
func (v *View) Dragged(e *fyne.DragEvent) {
	v.pointer = e.Position
	g, at := v.gesture, pointOf(e.Position)
	if g == nil {
		return
	}
	travel := at.minus(g.press)
	if g.moving = g.moving || math.Hypot(travel.X, travel.Y) >= slop; !g.moving {
		return
	}
	switch {
	case g.panning && g.live && g.primary && v.port.fitted:
		// A near miss of an object must not push a picture that is all in sight out of it.
	case g.panning:
		v.port.pan(at.minus(g.last))
	default:
		g.box = v.content.Figure.dragged(g.from, g.grip, v.port.toImage(at).minus(g.anchor), v.port.image)
	}
	g.last, g.to = at, v.inImage(v.port.toImage(at))
	v.redraw()
	if d, ok := g.drag(); ok {
		v.reportDrag(d)
	}
}

// MouseUp ends the gesture.
func (v *View) MouseUp(*desktop.MouseEvent) { v.DragEnd() }

// DragEnd ends the gesture, and reports it if it changed a box.
func (v *View) DragEnd() {
	g := v.gesture
	if g == nil {
		return
	}
	v.gesture = nil
	d, live := g.drag()
	switch {
	case live:
		d.Done, v.hovered = true, None
		v.reportDrag(d)
	case g.drawing && v.content.Figure == Points:
		// A click beside the picture places nothing.
		if g.moving || (Box{0, 0, v.port.image.X, v.port.image.Y}).near(g.anchor, 0) {
			v.add(g.box)
		}
	case !g.moving:
		if g.primary && g.index == None {
			v.choose(None)
		}
	case g.panning:
	case g.drawing:
		v.add(g.box)
	case g.box == v.content.Figure.dragged(g.from, g.grip, Point{}, v.port.image):
		// Back where it began: a fractional box must not be rounded for that.
	case v.content.Figure.extent(g.box) == 0:
		// A segment whose ends meet has no direction.
	case g.grip == grip{}:
		v.replace(Moved, g.index, g.box)
	default:
		v.replace(Resized, g.index, g.box)
	}
	v.redraw()
}

func (v *View) add(box Box) {
	if f := v.content.Figure; f.extent(v.port.boxToView(box)) < smallestDrawn || f.extent(box) < 2 {
		return
	}
	v.content.Boxes = append(v.content.Boxes, Overlay{Box: box})
	v.selected = len(v.content.Boxes) - 1
	v.report(Drawn, v.selected)
	v.reportSelection()
	v.SetDrawMode(false)
}

// MouseIn implements desktop.Hoverable.
func (v *View) MouseIn(e *desktop.MouseEvent) { v.MouseMoved(e) }

// MouseMoved highlights the box that a click would select.
func (v *View) MouseMoved(e *desktop.MouseEvent) {
	v.pointer = e.Position
	index, _ := v.hit(pointOf(e.Position))
	v.hover(index)
}

// MouseOut forgets a press that left the view without becoming a drag, since its release goes elsewhere.
func (v *View) MouseOut() {
	if g := v.gesture; g != nil && !g.moving {
		v.gesture = nil
	}
	v.hover(None)
}

func (v *View) hover(index int) {
	if index != v.hovered {
		v.hovered = index
		v.redraw()
	}
}
