package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Segmented is a switch between a few options that are all in view.
type Segmented struct {
	widget.BaseWidget
	// Buttons holds a button for each option, to which icons and tips may be added before it is shown.
	Buttons []*Button
	// OnChanged reports the user's choice, never SetSelected's.
	OnChanged func(index int)

	selected int
}

// NewSegmented returns a switch with its first option selected.
func NewSegmented(options []string, changed func(index int)) *Segmented {
	s := &Segmented{OnChanged: changed}
	for i, option := range options {
		s.Buttons = append(s.Buttons, extend(&Button{Text: option, Kind: segment, Small: true, Active: i == 0, OnTapped: func() {
			if i == s.selected {
				return
			}
			s.SetSelected(i)
			if s.OnChanged != nil {
				s.OnChanged(i)
			}
		}}))
	}
	return extend(s)
}

// Selected returns the index of the selected option, or -1.
func (s *Segmented) Selected() int { return s.selected }

// SetSelected selects an option, or none with -1.
func (s *Segmented) SetSelected(index int) {
	s.selected = index
	for i, b := range s.Buttons {
		b.SetActive(i == index)
	}
}

// CreateRenderer implements fyne.Widget.
func (s *Segmented) CreateRenderer() fyne.WidgetRenderer {
	buttons := container.New(shares{})
	for _, b := range s.Buttons {
		buttons.Add(b)
	}
	return widget.NewSimpleRenderer(Groove(Pad(2, 2, buttons)))
}

// shares gives each object its own width and an equal share of what is left.
type shares struct{}

func (shares) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedHBoxLayout(0).MinSize(objects)
}

func (s shares) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	extra := (size.Width - s.MinSize(objects).Width) / float32(len(objects))
	var x float32
	for _, o := range objects {
		o.Move(fyne.NewPos(x, 0))
		o.Resize(fyne.NewSize(o.MinSize().Width+extra, size.Height))
		x += o.Size().Width
	}
}

// Select picks one of many options from a menu. It takes the width that it is given.
type Select struct {
	Button
	Options []string
	// OnChanged reports the user's choice, never SetSelected's.
	OnChanged func(option string)
}

// NewSelect returns a select with nothing selected.
func NewSelect(options []string, changed func(option string)) *Select {
	s := &Select{Button: Button{Kind: field, Icon: IconDown}, Options: options, OnChanged: changed}
	s.OnTapped = s.open
	return extend(s)
}

// Selected returns the selected option.
func (s *Select) Selected() string { return s.Text }

// SetSelected selects an option.
func (s *Select) SetSelected(option string) { s.SetText(option) }

// MinSize leaves room for a short option.
func (s *Select) MinSize() fyne.Size { return s.Button.MinSize().Max(fyne.NewSize(110, 0)) }

func (s *Select) choose(option string) {
	if option == s.Text {
		return
	}
	s.SetSelected(option)
	if s.OnChanged != nil {
		s.OnChanged(option)
	}
}

func (s *Select) open() {
	if len(s.Options) > longestMenu {
		s.openFinder()
		return
	}
	menu := fyne.NewMenu("")
	for _, option := range s.Options {
		menu.Items = append(menu.Items, &fyne.MenuItem{Label: option, Checked: option == s.Text, Action: func() { s.choose(option) }})
	}
	ShowMenu(menu, s)
}

// ShowMenu opens a menu below an object, or above where the window ends, and at least as wide as it.
func ShowMenu(menu *fyne.Menu, below fyne.CanvasObject) {
	driver := fyne.CurrentApp().Driver()
	window := driver.CanvasForObject(below)
	popUp := widget.NewPopUpMenu(menu, window)
	popUp.Resize(popUp.MinSize().Max(fyne.NewSize(below.Size().Width, 0)))
	at := driver.AbsolutePositionForObject(below)
	popUp.ShowAtPosition(fyne.NewPos(at.X, beside(at.Y, below.Size().Height, popUp.Size().Height, window.Size().Height)))
}

// Check is a check box.
type Check struct {
	Button
	// OnChanged reports the user's choice, never SetChecked's.
	OnChanged func(checked bool)
}

// NewCheck returns an unchecked box.
func NewCheck(text string, changed func(checked bool)) *Check {
	c := &Check{Button: Button{Text: text, Kind: Flat, Icon: iconBoxEmpty, Leading: true}, OnChanged: changed}
	c.OnTapped = func() {
		c.SetChecked(!c.Checked())
		if c.OnChanged != nil {
			c.OnChanged(c.Checked())
		}
	}
	return extend(c)
}

// Checked reports whether the box is checked.
func (c *Check) Checked() bool { return c.Icon == iconBoxChecked }

// SetChecked checks or clears the box.
func (c *Check) SetChecked(checked bool) {
	icon := iconBoxEmpty
	c.Tone = ""
	if checked {
		icon, c.Tone = iconBoxChecked, Accent
	}
	c.SetIcon(icon)
}

// MinSize leaves room for the whole text.
func (c *Check) MinSize() fyne.Size {
	return c.Button.MinSize().AddWidthHeight(fyne.MeasureText(c.Text, TextSize, fyne.TextStyle{}).Width+1, 0)
}
