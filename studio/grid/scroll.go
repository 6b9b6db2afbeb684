package grid

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
)

const (
	stripHeight = 84
	// barWidth is the lane of the scrollbar, beside the grid's own margin.
	barWidth      = 12
	shortestThumb = 36
	// rim is the part of a card that shows around its picture.
	rim = 2
	// endlessPages is how far the scrollbar of an endless list reaches beyond what has been seen.
	endlessPages = 25
)

// shape is the geometry of the cells, in lengths that are whole screen pixels.
// A strip is a grid of one column lying on its side.
type shape struct {
	scale         float32
	columns       int
	cell, picture fyne.Size
	fit           image.Point // the picture in screen pixels
	gap           float32     // between cells, and around them all
	pitch, length float32     // of a row and of the view, in the direction of scrolling
}

func (s shape) snap(v float32) float32 { return float32(math.Round(float64(v*s.scale))) / s.scale }

// pixelScale returns the screen pixels to a unit, which on some displays is more than the canvas's scale.
func pixelScale(o fyne.CanvasObject) float32 {
	const far = 1000
	driver := fyne.CurrentApp().Driver()
	c := driver.CanvasForObject(o)
	if c == nil {
		// An object learns its window only when it is first drawn.
		windows := driver.AllWindows()
		if len(windows) == 0 {
			return 1
		}
		c = windows[0].Canvas()
	}
	x, _ := c.PixelCoordinateForPosition(fyne.NewPos(far, 0))
	return float32(max(x, 1)) / far
}

func (g *Grid) measure() shape {
	s, size := shape{scale: pixelScale(g), columns: 1}, g.Size()
	edge := 2 * s.snap(rim)
	if g.strip {
		s.gap, s.length = s.snap(6), size.Width
		s.cell = fyne.NewSize(s.snap(92), s.snap(stripHeight)-2*s.gap)
		s.picture, s.pitch = s.cell.SubtractWidthHeight(edge, edge+s.snap(14)), s.cell.Width+s.gap
	} else {
		s.gap, s.length = s.snap(10), size.Height
		room := max(size.Width-barWidth-s.gap/2, MinCellWidth)
		s.columns = max(1, int(room/(g.cellWidth+s.gap)+0.5))
		width := float32(int((room/float32(s.columns)-s.gap)*s.scale)) / s.scale
		s.picture = fyne.NewSize(width-edge, s.snap((width-edge)*0.78))
		s.cell = s.picture.AddWidthHeight(edge, edge+s.snap(22))
		s.pitch = s.cell.Height + s.gap
	}
	s.fit = s.pixels(s.picture)
	return s
}

func (s shape) pixels(size fyne.Size) image.Point {
	return image.Pt(int(size.Width*s.scale+0.5), int(size.Height*s.scale+0.5))
}

// place is a distance into the list. A single float would lose whole rows in a long one.
type place struct {
	row    int
	offset float32 // from 0 up to the pitch
}

func (p place) plus(distance, pitch float32) place {
	rows := math.Floor(float64((p.offset + distance) / pitch))
	return place{p.row + int(rows), max(0, p.offset+distance-float32(rows)*pitch)}
}

func (p place) before(q place) bool { return p.row < q.row || p.row == q.row && p.offset < q.offset }

// scroll is the state of scrolling.
type scroll struct {
	top       place
	backwards bool
	// reach is the rows that the scrollbar of an endless list spans.
	reach span
}

// reshape follows a change of size or scale, keeping in view the cursor if it was, and else the first cell.
func (g *Grid) reshape() {
	old, s := g.shape, g.measure()
	if s == old {
		return
	}
	view := g.inView()
	g.shape = s
	if s.columns != old.columns || s.pitch != old.pitch {
		g.scroll = scroll{top: place{row: view.low / s.columns}}
	}
	if old.length <= 0 || view.low <= g.cursor && g.cursor < view.high {
		g.reveal(g.strip)
	}
}

func (g *Grid) rows() int { return (g.source.Len + g.shape.columns - 1) / g.shape.columns }

// ending returns the top of the view that ends just before a row.
func (g *Grid) ending(row int) place {
	return place{row: row}.plus(g.shape.gap-g.shape.length, g.shape.pitch)
}

// inView returns the positions in the rows on screen, whether or not the list is that long.
func (g *Grid) inView() span {
	s, top := g.shape, g.scroll.top
	return span{top.row * s.columns, (top.plus(max(0, s.length), s.pitch).row + 1) * s.columns}
}

func (g *Grid) scrollTo(top place) {
	if top != g.scroll.top {
		g.scroll.backwards, g.scroll.top = top.before(g.scroll.top), top
	}
}

// reveal scrolls no further than it must to show the cursor, but centres one that is far away.
func (g *Grid) reveal(centre bool) {
	s, top := g.shape, g.scroll.top
	row := g.within(g.cursor) / s.columns
	start, end, page := place{row: row}, g.ending(row+1), g.PageRows()
	switch {
	case centre || row < top.row-page-1 || row > top.row+2*page+1:
		g.scrollTo(start.plus(min(0, s.pitch+s.gap-s.length)/2, s.pitch))
	case start.before(top) || start.before(end):
		g.scrollTo(start)
	case top.before(end):
		g.scrollTo(end)
	}
}

// settle keeps the view within the list, and the scrollbar's reach around the view.
func (g *Grid) settle() {
	s := &g.scroll
	if last := g.ending(g.rows()); last.before(s.top) {
		s.top = last
	}
	if s.top.row <= 0 {
		s.backwards = false
	}
	if s.top.row < 0 {
		s.top = place{}
	}
	if g.pointer.dragging {
		return
	}
	row, margin := s.top.row, endlessPages*g.PageRows()
	if row < s.reach.low || row > s.reach.high {
		s.reach = span{row, row}
	}
	s.reach = span{max(0, min(s.reach.low, row-margin)), max(s.reach.high, row+margin)}
}

// bar is the scrollbar: a thumb whose travel stands for so many rows from the first.
type bar struct {
	first              int
	rows               float64
	at, length, travel float32
}

// bar reports false when there is no scrollbar.
func (g *Grid) bar() (bar, bool) {
	s, top := g.shape, g.scroll.top
	first, last := 0, g.ending(g.rows())
	if reach := g.scroll.reach; g.source.Endless {
		first = reach.low
		if reach.high <= last.row {
			last = place{row: reach.high}
		}
	}
	rowsTo := func(p place) float64 { return float64(p.row-first) + float64(p.offset/s.pitch) }
	b := bar{first: first, rows: rowsTo(last)}
	if g.strip || b.rows <= 0 || s.length <= shortestThumb {
		return bar{}, false
	}
	page := float64(s.length / s.pitch)
	b.length = max(shortestThumb, s.length*float32(page/(page+b.rows)))
	b.travel = s.length - b.length
	b.at = b.travel * float32(min(1, rowsTo(top)/b.rows))
	return b, b.travel > 0
}

// dragBar scrolls so that the thumb starts at a height.
func (g *Grid) dragBar(at float32) {
	if b, ok := g.bar(); ok {
		rows, part := math.Modf(b.rows * float64(max(0, min(at/b.travel, 1))))
		g.scrollTo(place{b.first + int(rows), float32(part) * g.shape.pitch})
		g.Update()
	}
}

// origin returns the top left corner of a cell in view.
func (g *Grid) origin(i int) fyne.Position {
	s, top := g.shape, g.scroll.top
	along := s.gap + float32(i/s.columns-top.row)*s.pitch - s.snap(top.offset)
	if g.strip {
		return fyne.NewPos(along, s.gap)
	}
	return fyne.NewPos(s.gap+float32(i%s.columns)*(s.cell.Width+s.gap), along)
}

// cellAt returns the cell at a point. Half of each gap belongs to it, so that a near miss keeps a selection.
func (g *Grid) cellAt(at fyne.Position) (int, bool) {
	s, view := g.shape, g.inView()
	for i := view.low; i < min(view.high, g.source.Len); i++ {
		d := at.Subtract(g.origin(i)).AddXY(s.gap/2, s.gap/2)
		if d.X >= 0 && d.Y >= 0 && d.X < s.cell.Width+s.gap && d.Y < s.cell.Height+s.gap {
			return i, true
		}
	}
	return 0, false
}
