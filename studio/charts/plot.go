// Package charts has the studio's small charts. They follow the theme, take the width that they are given, and know
// nothing of what they count. Their height follows their data, so lay their container out again after setting it.
package charts

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"winnow/studio/look"
)

// Opacities of a block.
const (
	solid uint8 = 0xFF
	soft  uint8 = 0x70
	faint uint8 = 0x1C
)

// block is a rectangle of a plot, in shares of the plot's size. It is never thinner than a line, so that one item in a
// million shows.
type block struct {
	left, right, top, bottom float64
	tone                     fyne.ThemeColorName
	alpha                    uint8
}

// span is a block of full height.
func span(left, right float64, tone fyne.ThemeColorName, alpha uint8) block {
	return block{left: left, right: right, bottom: 1, tone: tone, alpha: alpha}
}

// plot draws blocks, the later over the earlier.
type plot struct {
	widget.BaseWidget
	height float32
	blocks []block
}

func newPlot(height float32) *plot {
	p := &plot{height: height}
	p.ExtendBaseWidget(p)
	return p
}

func (p *plot) set(blocks []block) {
	p.blocks = blocks
	p.Refresh()
}

func (p *plot) CreateRenderer() fyne.WidgetRenderer {
	r := &plotRenderer{plot: p}
	r.Refresh()
	return r
}

type plotRenderer struct {
	plot  *plot
	rects []fyne.CanvasObject
}

func (r *plotRenderer) Destroy()                     {}
func (r *plotRenderer) Objects() []fyne.CanvasObject { return r.rects }
func (r *plotRenderer) MinSize() fyne.Size           { return fyne.NewSize(0, r.plot.height) }

func (r *plotRenderer) Layout(size fyne.Size) {
	const line = 2
	for i, b := range r.plot.blocks {
		extent := fyne.NewSize(float32(b.right-b.left)*size.Width, float32(b.bottom-b.top)*size.Height).Max(fyne.NewSquareSize(line))
		r.rects[i].Resize(extent)
		r.rects[i].Move(fyne.NewPos(
			min(float32(b.left)*size.Width, size.Width-extent.Width), min(float32(b.top)*size.Height, size.Height-extent.Height)))
	}
}

func (r *plotRenderer) Refresh() {
	r.rects = nil
	for _, b := range r.plot.blocks {
		r.rects = append(r.rects, &canvas.Rectangle{FillColor: look.Wash(b.tone, b.alpha), CornerRadius: 2})
	}
	r.Layout(r.plot.Size())
	canvas.Refresh(r.plot)
}

// Share is part over whole, or zero when there is no whole.
func Share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// Percent writes a share in whole percent. Only none is "0%", and only all "100%".
func Percent(share float64) string {
	rounded := math.Round(100 * share)
	switch {
	case rounded == 0 && share > 0:
		return "<1%"
	case rounded == 100 && share < 1:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", rounded)
}

// swatch is the sample of a colour in a legend.
func swatch(tone fyne.ThemeColorName, alpha uint8) fyne.CanvasObject {
	const side = 9
	p := newPlot(side)
	p.set([]block{span(0, 1, tone, alpha)})
	return look.Width(side, p)
}

func shortened(text string) *look.Text {
	t := look.NewText(text)
	t.Overflow = look.Shorten
	return t
}

func textWidth(text string) float32 {
	return fyne.MeasureText(text, look.TextSize, fyne.TextStyle{}).Width + 1
}

// trailing aligns a text to the end of a set width.
func trailing(width float32, text *look.Text) fyne.CanvasObject {
	text.Align = fyne.TextAlignTrailing
	return look.Width(width, text)
}
