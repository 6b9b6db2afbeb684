// Package grid shows a list of any length as thumbnails, in a grid or a filmstrip. It knows nothing of workspaces.
package grid

import (
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"winnow/generator"
	"winnow/studio/look"
)

// The bounds of a grid's cell width, and its width at first.
const (
	MinCellWidth     float32 = 110
	MaxCellWidth     float32 = 420
	DefaultCellWidth float32 = 160
)

// Tile is what a cell shows.
type Tile struct {
	// Image is at full size. Release, if set, is called as soon as it has been shrunk.
	Image              *image.RGBA
	Release            func()
	Annotation         generator.Annotation
	Answer, Caption    string
	Verdict            look.Verdict
	Bookmarked, Edited bool
	// Err says why there is no image.
	Err error
}

// Source is a list of items.
type Source struct {
	// ID names the list. A new one clears the selection.
	ID  int
	Len int
	// Endless makes the scrollbar span the part around the view instead of the whole list.
	Endless bool
	// Key names the picture at a position. It is called often, on the UI thread.
	Key func(i int) string
	// Load is called in workers, possibly after the source has been replaced.
	Load func(i int) Tile
	// Patch, if set, brings a loaded tile up to date. It is called often, on the UI thread, without the image.
	Patch func(key string, t Tile) Tile
}

// Grid is a grid or a filmstrip. Its methods belong on the UI thread and fire no callback. It never takes keyboard
// focus. It loads nothing while it is hidden, but can't tell that a parent is.
type Grid struct {
	widget.BaseWidget
	// OnCursor reports a click that moved the cursor, and OnOpen a double click.
	OnCursor, OnOpen func(i int)
	// OnSelection reports a click that changed the selection.
	OnSelection func()
	// OnCellWidth reports Ctrl and the wheel.
	OnCellWidth func(width float32)

	cache   *Cache
	painter *painter
	strip   bool
	source  Source
	// wanted lists the cells in view, in order, and then those likely to come next.
	wanted []request

	cursor          int
	selection       Selection
	stretch         *stretch
	cellWidth       float32
	overlays, blind bool

	shape   shape
	scroll  scroll
	pointer pointer
}

// New returns an empty grid.
func New(cache *Cache) *Grid { return newGrid(cache, false) }

// NewStrip returns an empty filmstrip: one row that keeps the cursor near its middle. Clicks on it select nothing.
func NewStrip(cache *Cache) *Grid { return newGrid(cache, true) }

func newGrid(cache *Cache, strip bool) *Grid {
	g := &Grid{cache: cache, strip: strip, cellWidth: DefaultCellWidth, overlays: true}
	g.painter = newPainter(g)
	g.ExtendBaseWidget(g)
	g.shape = g.measure()
	cache.grids = append(cache.grids, g)
	return g
}

// CreateRenderer implements fyne.Widget.
func (g *Grid) CreateRenderer() fyne.WidgetRenderer { return g.painter }

// Hide hides the grid and drops its requests.
func (g *Grid) Hide() {
	if g.Visible() {
		g.BaseWidget.Hide()
		g.Update()
	}
}

// SetSource shows a list, or the same list after a change.
func (g *Grid) SetSource(s Source) {
	old := g.source
	g.source = s
	switch {
	case s.ID != old.ID:
		g.selection, g.stretch = Selection{}, nil
	case s.Len < old.Len:
		g.selection, g.stretch = g.selection.without(span{s.Len, math.MaxInt}), nil
	}
	if s.ID != old.ID || g.cursor >= old.Len && g.cursor < s.Len {
		g.reveal(g.strip)
	}
	g.Update()
}

// SetCursor marks the current item, and scrolls to it if it is another than before. A negative position marks none.
func (g *Grid) SetCursor(i int) {
	if i != g.cursor {
		g.moveCursor(i, g.strip)
	}
}

func (g *Grid) moveCursor(i int, centre bool) {
	g.cursor = i
	if g.stretch != nil && g.stretch.end != i {
		g.stretch = nil
	}
	g.reveal(centre)
	g.Update()
}

// Loaded reports whether every cell in view has its own, current thumbnail.
func (g *Grid) Loaded() bool {
	return !slices.ContainsFunc(g.wanted, func(r request) bool { return r.visible && !g.cache.fresh(r) })
}

// Columns returns the number of cells in a row, which for a strip is 1.
func (g *Grid) Columns() int { return g.shape.columns }

// PageRows returns the number of rows that fit in the view, and at least 1.
func (g *Grid) PageRows() int { return max(1, int(g.shape.length/g.shape.pitch)) }

// CellWidth returns the width that was asked for. Cells differ from it a little, to fill their row.
func (g *Grid) CellWidth() float32 { return g.cellWidth }

// SetCellWidth sizes a grid's cells, within the bounds. It has no effect on a strip.
func (g *Grid) SetCellWidth(width float32) {
	set(g, &g.cellWidth, max(MinCellWidth, min(width, MaxCellWidth)))
}

// SetOverlays shows or hides the annotations.
func (g *Grid) SetOverlays(shown bool) { set(g, &g.overlays, shown) }

// SetBlind hides answers and annotations, whatever SetOverlays says.
func (g *Grid) SetBlind(blind bool) { set(g, &g.blind, blind) }

func set[T comparable](g *Grid, field *T, value T) {
	if *field != value {
		*field = value
		g.Update()
	}
}

// Update patches the cells in view again, and repaints those that changed.
func (g *Grid) Update() {
	g.reshape()
	g.settle()
	g.want()
	g.painter.paint()
	g.cache.schedule()
}

// want lists the cells in view, and a screen more in the direction of the last scroll.
func (g *Grid) want() {
	g.wanted = g.wanted[:0]
	if !g.Visible() || g.Size().Width <= 0 || g.Size().Height <= 0 {
		return
	}
	add := func(i int, visible bool) {
		if g.holds(i) {
			g.wanted = append(g.wanted, request{
				name: name{g.source.Key(i), g.strip}, fit: g.shape.fit, index: i, load: g.source.Load, visible: visible,
			})
		}
	}
	view := g.inView()
	for i := view.low; i < view.high; i++ {
		add(i, true)
	}
	for n := range view.high - view.low {
		if g.scroll.backwards {
			add(view.low-1-n, false)
		} else {
			add(view.high+n, false)
		}
	}
}
