package sidebar

import (
	"fyne.io/fyne/v2"

	"winnow/studio/look"
)

// row is one line of a list of sources.
type row struct {
	text, count, tip string
	icon             look.Icon
	active           bool
	tapped           func()
}

// rows is a list whose buttons are used again, and repainted only when they change.
type rows struct {
	box     *fyne.Container
	buttons []*look.Button
}

func newRows() *rows { return &rows{box: look.Column(0)} }

// show reports whether the number of rows changed.
func (r *rows) show(list []row) bool {
	resized := len(list) != len(r.box.Objects)
	r.box.Objects = r.box.Objects[:0]
	for i, item := range list {
		if i == len(r.buttons) {
			button := look.NewButton("", look.Icon{}, nil)
			button.Kind, button.Leading, button.Small = look.Flat, true, true
			r.buttons = append(r.buttons, button)
		}
		button := r.buttons[i]
		button.OnTapped, button.Tip = item.tapped, item.tip
		if button.Text != item.text || button.Key != item.count || button.Icon != item.icon || button.Active != item.active {
			button.Text, button.Key, button.Icon, button.Active = item.text, item.count, item.icon, item.active
			button.Refresh()
		}
		r.box.Objects = append(r.box.Objects, button)
	}
	if resized {
		r.box.Refresh()
	}
	return resized
}
