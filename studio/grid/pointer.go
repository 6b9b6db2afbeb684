package grid

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	doubleClick = 400 * time.Millisecond
	wheelSpeed  = 3
	// wheelNotch is what Fyne reports for one notch of a mouse wheel.
	wheelNotch = 25
	zoomStep   = 0.14
	// toggleKeys is Ctrl, and on a Mac also Command.
	toggleKeys = fyne.KeyModifierControl | fyne.KeyModifierShortcutDefault
)

// pointer is the state of the mouse.
type pointer struct {
	overBar, dragging bool
	grip              float32 // where the scrollbar's thumb is held
	// The last plain click. Fyne's own double tap would delay every single one.
	clicked   int
	clickedAt time.Time
}

func (g *Grid) overBar(at fyne.Position) bool {
	_, ok := g.bar()
	return ok && at.X >= g.Size().Width-barWidth
}

// MouseDown takes hold of the scrollbar, or clicks a cell.
func (g *Grid) MouseDown(e *desktop.MouseEvent) {
	// A text field commits when it loses focus, and must do so before the cursor moves.
	if c := fyne.CurrentApp().Driver().CanvasForObject(g); c != nil {
		c.Unfocus()
	}
	if e.Button != desktop.MouseButtonPrimary {
		return
	}
	if g.pointer.dragging = g.overBar(e.Position); !g.pointer.dragging {
		g.click(e.Position, e.Modifier)
		return
	}
	b, _ := g.bar()
	if g.pointer.grip = e.Position.Y - b.at; g.pointer.grip < 0 || g.pointer.grip > b.length {
		g.pointer.grip = b.length / 2
		g.dragBar(e.Position.Y - g.pointer.grip)
	}
}

func (g *Grid) click(at fyne.Position, keys fyne.KeyModifier) {
	i, hit := g.cellAt(at)
	p, before := &g.pointer, g.selection
	plain := g.strip || keys&(fyne.KeyModifierShift|toggleKeys) == 0
	double := hit && plain && i == p.clicked && time.Since(p.clickedAt) < doubleClick
	p.clicked, p.clickedAt = i, time.Time{}
	if hit && plain && !double {
		p.clickedAt = time.Now()
	}
	switch {
	case plain:
		g.ClearSelection()
	case hit && keys&fyne.KeyModifierShift != 0:
		g.ExtendTo(i)
	case hit:
		g.Toggle(i)
	}
	if hit && i != g.cursor {
		// Centring would pull the cell from under the pointer.
		g.moveCursor(i, false)
		if g.OnCursor != nil {
			g.OnCursor(i)
		}
	}
	if !slices.Equal(before.spans, g.selection.spans) && g.OnSelection != nil {
		g.OnSelection()
	}
	if double && g.OnOpen != nil {
		g.OnOpen(i)
	}
}

// Dragged moves the scrollbar, if that is what was pressed.
func (g *Grid) Dragged(e *fyne.DragEvent) {
	if g.pointer.dragging {
		g.dragBar(e.Position.Y - g.pointer.grip)
	}
}

// DragEnd lets go of the scrollbar.
func (g *Grid) DragEnd() { set(g, &g.pointer.dragging, false) }

// MouseUp lets go of the scrollbar.
func (g *Grid) MouseUp(*desktop.MouseEvent) { g.DragEnd() }

// MouseIn implements desktop.Hoverable.
func (g *Grid) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved widens the scrollbar under the pointer.
func (g *Grid) MouseMoved(e *desktop.MouseEvent) { set(g, &g.pointer.overBar, g.overBar(e.Position)) }

// MouseOut implements desktop.Hoverable.
func (g *Grid) MouseOut() { set(g, &g.pointer.overBar, false) }

// Scrolled scrolls, or with Ctrl sizes the cells. It is also what makes Fyne clip the cells to the grid.
func (g *Grid) Scrolled(e *fyne.ScrollEvent) {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	if ok && !g.strip && driver.CurrentKeyModifiers()&toggleKeys != 0 {
		g.zoom(e.Scrolled.DY / wheelNotch)
		return
	}
	by, s := e.Scrolled.DY, g.shape
	if g.strip {
		by += e.Scrolled.DX
	}
	g.scrollTo(g.scroll.top.plus(max(-s.length, min(-by*wheelSpeed, s.length)), s.pitch))
	g.Update()
}

func (g *Grid) zoom(notches float32) {
	before := g.cellWidth
	g.SetCellWidth(before * (1 + zoomStep*max(-1, min(notches, 1))))
	if g.cellWidth != before && g.OnCellWidth != nil {
		g.OnCellWidth(g.cellWidth)
	}
}
