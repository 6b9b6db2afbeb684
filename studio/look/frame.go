package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Frame puts panels around a centre with no gap, only a hairline. Any but the centre may be nil.
func Frame(top, bottom, left, right, centre fyne.CanvasObject) *fyne.Container {
	f := frame{sides: [4]fyne.CanvasObject{top, bottom, left, right}, centre: centre}
	objects := []fyne.CanvasObject{centre}
	for i, side := range f.sides {
		if side != nil {
			f.lines[i] = widget.NewSeparator()
			objects = append(objects, side, f.lines[i])
		}
	}
	return container.New(f, objects...)
}

// frame holds its sides in the order top, bottom, left, right.
type frame struct {
	sides, lines [4]fyne.CanvasObject
	centre       fyne.CanvasObject
}

const hairline = 1

func (f frame) MinSize([]fyne.CanvasObject) fyne.Size {
	size := f.centre.MinSize()
	for i := len(f.sides) - 1; i >= 0; i-- {
		if side := f.sides[i]; side == nil || !side.Visible() {
			continue
		} else if need := side.MinSize(); i < 2 {
			size = fyne.NewSize(max(size.Width, need.Width), size.Height+need.Height+hairline)
		} else {
			size = fyne.NewSize(size.Width+need.Width+hairline, max(size.Height, need.Height))
		}
	}
	return size
}

func (f frame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	var x0, y0 float32
	x1, y1 := size.Width, size.Height
	// cut gives an object a strip of what is left, from one side.
	cut := func(side int, object fyne.CanvasObject, need fyne.Size) {
		at, area := fyne.NewPos(x0, y0), fyne.NewSize(x1-x0, y1-y0)
		switch side {
		case 0:
			area.Height, y0 = need.Height, y0+need.Height
		case 1:
			area.Height, y1, at.Y = need.Height, y1-need.Height, y1-need.Height
		case 2:
			area.Width, x0 = need.Width, x0+need.Width
		default:
			area.Width, x1, at.X = need.Width, x1-need.Width, x1-need.Width
		}
		object.Move(at)
		object.Resize(area)
	}
	for i, side := range f.sides {
		if side == nil {
			continue
		}
		if SetVisible(f.lines[i], side.Visible()); side.Visible() {
			cut(i, side, side.MinSize())
			cut(i, f.lines[i], fyne.NewSquareSize(hairline))
		}
	}
	cut(0, f.centre, fyne.NewSize(0, y1-y0))
}
