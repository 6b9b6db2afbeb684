package look

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

const (
	// longestMenu is the most options that a Select lists in a menu.
	longestMenu   = 20
	finderColumns = 5
	finderColumn  = 104
)

// finder shows a long list of options all at once, and narrows it to those that hold what is typed.
type finder struct {
	popUp   *widget.PopUp
	search  *Entry
	none    *Text
	grid    *fyne.Container
	buttons []*Button
}

func (s *Select) openFinder() {
	f := &finder{search: NewEntry("Type to find; Enter takes the first"), none: Caption("Nothing matches."), grid: container.NewGridWithColumns(finderColumns)}
	for _, option := range slices.Sorted(slices.Values(s.Options)) {
		button := SmallButton(option, Icon{}, "", func() {
			f.popUp.Hide()
			s.choose(option)
		})
		button.Leading, button.Active = true, option == s.Text
		f.buttons = append(f.buttons, button)
	}
	f.narrow("")
	driver := fyne.CurrentApp().Driver()
	window := driver.CanvasForObject(s)
	// The list keeps its full height as it narrows, so that nothing moves under the pointer.
	height := min(f.grid.MinSize().Height, window.Size().Height-8*Margin)
	list := container.NewVScroll(Column(0, f.none, f.grid))
	list.SetMinSize(fyne.NewSize(finderColumns*finderColumn, height))
	f.popUp = widget.NewPopUp(Pad(Gap, Gap, Column(Gap, f.search, list)), window)
	f.search.OnEscape = f.popUp.Hide
	f.search.OnChanged = func(text string) {
		f.narrow(text)
		list.Refresh()
	}
	f.search.OnSubmitted = func(text string) {
		if first := f.matches(text); len(first) > 0 && text != "" {
			first[0].OnTapped()
		} else {
			f.popUp.Hide()
		}
	}
	at, size := driver.AbsolutePositionForObject(s), f.popUp.MinSize()
	f.popUp.ShowAtPosition(fyne.NewPos(max(0, at.X+s.Size().Width-size.Width), beside(at.Y, s.Size().Height, size.Height, window.Size().Height)))
	window.Focus(f.search)
}

// matches returns the options that start with the text, and then those that hold it further on.
func (f *finder) matches(text string) []*Button {
	var starting, holding []*Button
	for _, button := range f.buttons {
		switch at := strings.Index(strings.ToLower(button.Text), strings.ToLower(strings.TrimSpace(text))); {
		case at == 0:
			starting = append(starting, button)
		case at > 0:
			holding = append(holding, button)
		}
	}
	return append(starting, holding...)
}

func (f *finder) narrow(text string) {
	f.grid.Objects = nil
	for _, button := range f.matches(text) {
		f.grid.Objects = append(f.grid.Objects, button)
	}
	SetVisible(f.none, len(f.grid.Objects) == 0)
}
