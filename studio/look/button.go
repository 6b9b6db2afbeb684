package look

import (
	"cmp"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Kind is the weight of a button.
type Kind int

// The kinds of button.
const (
	Outlined Kind = iota // filled with its tone while active
	Flat                 // bare until hovered; tinted while active
	Primary              // always filled with its tone
	segment              // raised while active
	field                // reads like an entry, with its icon last
)

// Button is a button that never takes keyboard focus. Call Refresh after changing its fields.
type Button struct {
	widget.DisableableWidget
	Text     string
	Icon     Icon
	Key      string // its shortcut, shown after the text
	Tip      string // shown on hover, in a window whose content is WithTips
	Kind     Kind
	Tone     fyne.ThemeColorName // Accent when empty
	Small    bool
	Leading  bool // aligns the content to the start, shortens the text to fit, and puts the key at the end
	Active   bool
	OnTapped func()

	hovered bool
	label   *Text // nil until the button is drawn
}

// NewButton returns an outlined button. The icon may be Icon{}.
func NewButton(text string, icon Icon, tapped func()) *Button {
	return extend(&Button{Text: text, Icon: icon, OnTapped: tapped})
}

// PrimaryButton returns a button in the accent colour, for a surface's main action.
func PrimaryButton(text string, icon Icon, tapped func()) *Button {
	return extend(&Button{Text: text, Icon: icon, Kind: Primary, OnTapped: tapped})
}

// IconButton returns a flat button that explains its icon in a tooltip.
func IconButton(icon Icon, tip string, tapped func()) *Button {
	return extend(&Button{Icon: icon, Tip: tip, Kind: Flat, OnTapped: tapped})
}

// SmallButton returns a flat, small button, for use beside a heading or inside a row.
func SmallButton(text string, icon Icon, tip string, tapped func()) *Button {
	return extend(&Button{Text: text, Icon: icon, Tip: tip, Kind: Flat, Small: true, OnTapped: tapped})
}

// SetText changes the text.
func (b *Button) SetText(text string) { change(b, &b.Text, text) }

// SetIcon changes the icon.
func (b *Button) SetIcon(icon Icon) { change(b, &b.Icon, icon) }

// SetActive shows the button as switched on or off.
func (b *Button) SetActive(active bool) { change(b, &b.Active, active) }

// SetEnabled enables or disables the button.
func (b *Button) SetEnabled(enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

// change sets a field of a widget, and repaints it only if the value is new.
func change[T comparable](w fyne.Widget, field *T, value T) {
	if *field != value {
		*field = value
		w.Refresh()
	}
}

// Tapped implements fyne.Tappable.
func (b *Button) Tapped(*fyne.PointEvent) {
	hideTip(b)
	if !b.Disabled() && b.OnTapped != nil {
		b.OnTapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(*desktop.MouseEvent) {
	change(b, &b.hovered, true)
	tip := b.Tip
	if b.label != nil && b.label.shortened(b.label.Size().Width) {
		tip = strings.TrimSpace(b.Text + "\n" + tip)
	}
	showTip(b, tip)
}

// MouseMoved implements desktop.Hoverable.
func (b *Button) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() {
	change(b, &b.hovered, false)
	hideTip(b)
}

// buttonColours are the colours of a button's parts in one state.
type buttonColours struct {
	fill, edge      color.Color
	text, icon, key fyne.ThemeColorName
}

func (b *Button) colours() buttonColours {
	tone := cmp.Or(b.Tone, Accent)
	c := buttonColours{color.Transparent, color.Transparent, Ink, cmp.Or(b.Tone, Muted), Muted}
	ink := func(name fyne.ThemeColorName) { c.text, c.icon, c.key = name, name, name }
	switch {
	case b.Kind == field:
		c.fill, c.edge = theme.Color(theme.ColorNameInputBackground), theme.Color(Edge)
	case b.Kind == segment && b.Active:
		c.fill, c.edge = theme.Color(theme.ColorNameMenuBackground), theme.Color(Edge)
		ink(Ink)
	case b.Kind == segment:
		ink(Muted)
	case b.Kind == Flat && b.Active:
		c.fill = Wash(tone, 0x28)
		ink(tone)
	case b.Kind == Flat:
	case (b.Kind == Primary || b.Active) && !b.Disabled():
		c.fill = theme.Color(tone)
		ink(theme.ColorNameForegroundOnPrimary)
	default:
		c.fill, c.edge = theme.Color(Surface), theme.Color(Edge)
	}
	if b.Disabled() {
		ink(theme.ColorNameDisabled)
	}
	return c
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	back := &canvas.Rectangle{CornerRadius: radius, StrokeWidth: 1}
	hover := &canvas.Rectangle{CornerRadius: radius}
	symbol, label, key := extend(&glyph{size: iconSize}), NewText(""), Caption("")
	b.label = label
	height, inset := float32(30), float32(9)
	if b.Small {
		height, inset, symbol.size, label.TextSize = 24, 6, 14, 12
	}
	back.SetMinSize(fyne.NewSquareSize(height))
	if b.Text == "" && b.Kind != field {
		inset = 0
	}
	content := container.NewCenter(Row(5, symbol, label, key))
	switch {
	case b.Kind == field:
		label.Overflow, symbol.size = Shorten, 12
		content = Row(Gap, Grow(label), symbol)
	case b.Leading:
		label.Overflow = Shorten
		content = Row(Gap, symbol, Grow(label), key)
	}
	return newRenderer(container.NewStack(back, hover, Pad(inset, 0, content)), func() {
		c := b.colours()
		back.FillColor, back.StrokeColor = c.fill, c.edge
		hover.FillColor, hover.Hidden = theme.Color(theme.ColorNameHover), !b.hovered || b.Disabled()
		symbol.set(b.Icon.In(c.icon))
		label.Hidden, key.Hidden = b.Text == "", b.Key == ""
		label.Set(b.Text, c.text)
		key.Set(b.Key, c.key)
	})
}
