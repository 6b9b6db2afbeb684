package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Section is a titled part of a panel, which a click on the title folds away.
type Section struct {
	// Box is the object to place.
	Box *fyne.Container
	// OnToggle reports the section opening or closing, for whatever cause.
	OnToggle func(open bool)

	title *Text
	arrow *glyph
	body  fyne.CanvasObject
}

// NewSection returns a section with any extras, such as small buttons, at the end of its title.
func NewSection(title string, open bool, body fyne.CanvasObject, extras ...fyne.CanvasObject) *Section {
	s := &Section{title: Heading(title), arrow: extend(&glyph{size: 11}), body: body}
	height := &canvas.Rectangle{}
	height.SetMinSize(fyne.NewSize(0, 24))
	header := extend(&tappable{
		content: container.NewStack(height, Row(4, s.arrow, s.title)),
		tapped:  func() { s.SetOpen(!s.Open()) },
	})
	s.Box = Column(4, Row(2, append([]fyne.CanvasObject{Grow(header)}, extras...)...), body)
	s.SetOpen(open)
	return s
}

// SetTitle changes the title.
func (s *Section) SetTitle(title string) { s.title.SetText(Heading(title).Text) }

// Open reports whether the body is shown.
func (s *Section) Open() bool { return s.body.Visible() }

// SetOpen shows or folds the body.
func (s *Section) SetOpen(open bool) {
	changed, arrow := open != s.Open(), IconNext
	if open {
		arrow = IconDown
	}
	change(s.arrow, &s.arrow.icon, arrow.In(Muted))
	SetVisible(s.body, open)
	if changed && s.OnToggle != nil {
		s.OnToggle(open)
	}
	Relayout(s.Box)
}

type tappable struct {
	widget.BaseWidget
	content fyne.CanvasObject
	tapped  func()
}

func (t *tappable) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.content) }
func (t *tappable) Tapped(*fyne.PointEvent)             { t.tapped() }
func (t *tappable) Cursor() desktop.Cursor              { return desktop.PointerCursor }
