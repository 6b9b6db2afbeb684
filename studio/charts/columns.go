package charts

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"winnow/studio/look"
)

const (
	mostColumns  = 100
	mostLabelled = 16
)

// Columns shows the shape of a distribution in little height. Beyond a hundred values, a column stands for several
// neighbours and is as tall as the tallest of them.
type Columns struct {
	widget.BaseWidget
	// OnTapped receives the index of a bar under the pointer.
	OnTapped func(index int)

	bars   int
	plot   *plot
	labels *fyne.Container
	box    *fyne.Container
}

// NewColumns returns an empty chart whose columns are at most height tall.
func NewColumns(height float32) *Columns {
	c := &Columns{plot: newPlot(height), labels: container.New(cells{})}
	c.box = look.Column(2, c.plot, c.labels)
	c.ExtendBaseWidget(c)
	return c
}

// SetBars replaces the data.
func (c *Columns) SetBars(bars []Bar) { c.set(bars, 0, 0) }

// set stresses the bars from first up to end.
func (c *Columns) set(bars []Bar, first, end int) {
	c.bars, c.labels.Objects = len(bars), nil
	columns, top := min(len(bars), mostColumns), tallest(bars)
	var blocks []block
	for i := range columns {
		from, to := i*len(bars)/columns, (i+1)*len(bars)/columns
		alpha := soft
		if from < end && to > first {
			alpha = solid
		}
		const inset = 0.1
		if count := tallest(bars[from:to]); count > 0 {
			blocks = append(blocks, block{
				left: (float64(i) + inset) / float64(columns), right: (float64(i+1) - inset) / float64(columns),
				top: 1 - Share(count, top), bottom: 1, tone: look.Accent, alpha: alpha,
			})
		}
	}
	c.plot.set(blocks)
	if len(bars) <= mostLabelled {
		for _, bar := range bars {
			c.label(bar.Label, fyne.TextAlignCenter)
		}
	} else {
		c.label(bars[0].Label, fyne.TextAlignLeading)
		c.label(bars[len(bars)-1].Label, fyne.TextAlignTrailing)
	}
	c.labels.Refresh()
	c.Refresh()
}

func (c *Columns) label(text string, align fyne.TextAlign) {
	label := look.Caption(text)
	label.Align, label.Overflow = align, look.Shorten
	c.labels.Objects = append(c.labels.Objects, label)
}

func tallest(bars []Bar) int {
	if len(bars) == 0 {
		return 0
	}
	return slices.MaxFunc(bars, func(a, b Bar) int { return cmp.Compare(a.Count, b.Count) }).Count
}

// Tapped implements fyne.Tappable.
func (c *Columns) Tapped(event *fyne.PointEvent) {
	if c.OnTapped != nil && c.bars > 0 {
		c.OnTapped(min(int(event.Position.X/c.Size().Width*float32(c.bars)), c.bars-1))
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Columns) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.box) }

// cells shares a line equally, with no gaps, as the columns do.
type cells struct{}

func (cells) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, fyne.MeasureText("M", look.CaptionSize, fyne.TextStyle{}).Height)
}

func (cells) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for i, o := range objects {
		width := size.Width / float32(len(objects))
		o.Move(fyne.NewPos(float32(i)*width, 0))
		o.Resize(fyne.NewSize(width, size.Height))
	}
}
