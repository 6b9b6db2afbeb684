package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// renderer draws fixed content, and calls update first whenever the widget or the theme changes.
type renderer struct {
	fyne.WidgetRenderer
	update func()
}

func newRenderer(content fyne.CanvasObject, update func()) fyne.WidgetRenderer {
	update()
	return renderer{widget.NewSimpleRenderer(content), update}
}

func (r renderer) Refresh() {
	r.update()
	r.WidgetRenderer.Refresh()
}

// fill is a rectangle that follows the theme.
type fill struct {
	widget.BaseWidget
	tone, edge fyne.ThemeColorName
	radius     float32
}

func (f *fill) CreateRenderer() fyne.WidgetRenderer {
	rect := &canvas.Rectangle{CornerRadius: f.radius}
	return newRenderer(rect, func() {
		rect.FillColor = theme.Color(f.tone)
		if f.edge != "" {
			rect.StrokeColor, rect.StrokeWidth = theme.Color(f.edge), 1
		}
	})
}

// Panel puts content on a background such as Sidebar, Stage or Surface.
func Panel(tone fyne.ThemeColorName, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(extend(&fill{tone: tone}), content)
}

// Card puts content on a rounded, outlined surface.
func Card(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(extend(&fill{tone: Surface, edge: theme.ColorNameSeparator, radius: radius}), Pad(10, 8, content))
}

// Groove joins controls that belong together on one rounded background.
func Groove(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(extend(&fill{tone: Track, radius: radius + 1}), content)
}

// glyph is an icon at a set size, which is drawn again only when it or its colour changes.
type glyph struct {
	widget.BaseWidget
	icon Icon
	size float32
}

// Glyph returns an icon to place among other objects.
func Glyph(icon Icon, size float32) fyne.CanvasObject { return extend(&glyph{icon: icon, size: size}) }

func (g *glyph) set(icon Icon) {
	g.icon, g.Hidden = icon, icon.none()
}

func (g *glyph) CreateRenderer() fyne.WidgetRenderer {
	r := &glyphRenderer{glyph: g, image: &canvas.Image{FillMode: canvas.ImageFillContain}}
	r.WidgetRenderer = widget.NewSimpleRenderer(r.image)
	r.Refresh()
	return r
}

type glyphRenderer struct {
	fyne.WidgetRenderer
	glyph *glyph
	image *canvas.Image
	drawn string
}

func (r *glyphRenderer) MinSize() fyne.Size { return fyne.NewSquareSize(r.glyph.size) }

func (r *glyphRenderer) Refresh() {
	if icon := r.glyph.icon; !icon.none() && r.drawn != icon.Name() {
		r.drawn, r.image.Resource = icon.Name(), icon
		r.image.Refresh()
	}
}

// Chip is a short, tinted label with an optional icon.
type Chip struct {
	widget.BaseWidget
	text string
	icon Icon
	tone fyne.ThemeColorName
}

// NewChip returns a chip without an icon.
func NewChip(text string, tone fyne.ThemeColorName) *Chip {
	return extend(&Chip{text: text, tone: tone})
}

// Text returns the chip's words.
func (c *Chip) Text() string { return c.text }

// Set changes the chip. The text may be empty, and the icon may be Icon{}.
func (c *Chip) Set(text string, icon Icon, tone fyne.ThemeColorName) {
	if c.text != text || c.icon != icon || c.tone != tone {
		c.text, c.icon, c.tone = text, icon, tone
		c.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Chip) CreateRenderer() fyne.WidgetRenderer {
	back := &canvas.Rectangle{CornerRadius: 10}
	back.SetMinSize(fyne.NewSquareSize(20))
	symbol, label := extend(&glyph{size: 12}), Caption("")
	label.Style.Bold, label.TextSize = true, 11
	return newRenderer(container.NewStack(back, Pad(7, 0, Row(4, symbol, label))), func() {
		back.FillColor = Wash(c.tone, 0x24)
		symbol.set(c.icon.In(c.tone))
		label.Text, label.Tone, label.Hidden = c.text, c.tone, c.text == ""
		label.Refresh()
	})
}

// Empty explains why a surface has nothing to show, and what to do about it.
type Empty struct {
	widget.BaseWidget
	symbol        *glyph
	title, detail *Text
	content       *fyne.Container
}

// NewEmpty returns an empty state, with any actions in a row below its words.
func NewEmpty(icon Icon, title, detail string, actions ...fyne.CanvasObject) *Empty {
	e := &Empty{symbol: extend(&glyph{size: 40}), title: Paragraph(""), detail: Paragraph("")}
	e.title.TextSize, e.title.Style.Bold, e.title.Align = 15, true, fyne.TextAlignCenter
	e.detail.Tone, e.detail.Align = Muted, fyne.TextAlignCenter
	e.content = container.New(middle{},
		Column(Gap, container.NewCenter(e.symbol), e.title, e.detail, container.NewCenter(Pad(0, Gap, Row(Gap, actions...)))))
	extend(e).Set(icon, title, detail)
	return e
}

// Set changes the icon and the words. An icon in the default colour is shown muted.
func (e *Empty) Set(icon Icon, title, detail string) {
	if icon.tone == Ink {
		icon = icon.In(Muted)
	}
	e.symbol.set(icon)
	e.title.SetText(title)
	e.detail.SetText(detail)
	e.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (e *Empty) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(e.content) }

// middle centres objects at a width that is comfortable to read.
type middle struct{}

func (middle) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewStackLayout().MinSize(objects)
}

func (middle) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := max(0, min(380, size.Width-2*Margin))
	for _, o := range objects {
		o.Move(fyne.NewPos((size.Width-width)/2, (size.Height-fitHeight(o, width))/2))
	}
}
