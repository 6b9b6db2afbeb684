// Package look is the studio's theme, its icons, and the small parts that its surfaces share.
//
// Fyne sends keys to the window only while nothing has focus, so no control here takes focus except Entry.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font/gofont/gomono"
)

// Mode chooses between the light and the dark theme. Its values are fit for storing in preferences.
type Mode string

// The modes. Any other value follows the system too.
const (
	System Mode = "system"
	Light  Mode = "light"
	Dark   Mode = "dark"
)

// The studio's colours, beside Fyne's own. They need Theme to be the application's theme.
const (
	Sidebar fyne.ThemeColorName = "winnow.sidebar" // behind the side panels
	Stage   fyne.ThemeColorName = "winnow.stage"   // behind the image
	Surface fyne.ThemeColorName = "winnow.surface" // bars and cards
	Track   fyne.ThemeColorName = "winnow.track"   // the groove of a switch
	Muted   fyne.ThemeColorName = "winnow.muted"   // secondary text
	Edge    fyne.ThemeColorName = "winnow.edge"    // outlines
	Violet  fyne.ThemeColorName = "winnow.violet"  // disputes

	Ink    = theme.ColorNameForeground
	Accent = theme.ColorNamePrimary
	Good   = theme.ColorNameSuccess
	Bad    = theme.ColorNameError
	Warn   = theme.ColorNameWarning
)

// Measures that keep the surfaces consistent.
const (
	TextSize    float32 = 13
	CaptionSize float32 = 11.5
	Gap         float32 = 6  // between related controls
	Margin      float32 = 12 // around a panel's content
	radius      float32 = 6
	iconSize    float32 = 16
)

// palette holds each colour as 0xRRGGBBAA, for light and for dark.
var palette = map[fyne.ThemeColorName][2]uint32{
	Sidebar: {0xf6f7f9ff, 0x1c1e23ff},
	Stage:   {0xe4e7ecff, 0x111215ff},
	Surface: {0xffffffff, 0x23262cff},
	Track:   {0xe7e9eeff, 0x131519ff},
	Muted:   {0x5d6675ff, 0x9ba3b1ff},
	Edge:    {0xc2c8d2ff, 0x434853ff},
	Violet:  {0x7c3fd0ff, 0xbb98f8ff},
	Ink:     {0x1c2129ff, 0xe6e8ecff},
	Accent:  {0x2f5fdbff, 0x7ba2ffff},
	Good:    {0x17773fff, 0x56c988ff},
	Bad:     {0xc42f35ff, 0xf98080ff},
	Warn:    {0x9a5b00ff, 0xeab353ff},

	theme.ColorNameBackground:          {0xfbfbfcff, 0x1f2227ff},
	theme.ColorNameButton:              {0xe9ebf0ff, 0x32363eff},
	theme.ColorNameDisabledButton:      {0xf0f1f4ff, 0x272a30ff},
	theme.ColorNameDisabled:            {0x949ba7ff, 0x69707dff},
	theme.ColorNameFocus:               {0x2f5fdb40, 0x7ba2ff40},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x14161aff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x14161aff},
	theme.ColorNameForegroundOnSuccess: {0xffffffff, 0x14161aff},
	theme.ColorNameForegroundOnWarning: {0xffffffff, 0x14161aff},
	theme.ColorNameHeaderBackground:    {0xf0f1f4ff, 0x272a30ff},
	theme.ColorNameHover:               {0x1c212912, 0xffffff14},
	theme.ColorNameHyperlink:           {0x2f5fdbff, 0x7ba2ffff},
	theme.ColorNameInputBackground:     {0xffffffff, 0x16181cff},
	theme.ColorNameInputBorder:         {0xcdd2daff, 0x565c69ff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x2a2d34ff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x262930ff},
	theme.ColorNamePlaceHolder:         {0x7b8391ff, 0x7f8795ff},
	theme.ColorNamePressed:             {0x1c212924, 0xffffff28},
	theme.ColorNameScrollBar:           {0x1c212950, 0xffffff48},
	theme.ColorNameScrollBarBackground: {0x1c212908, 0xffffff08},
	theme.ColorNameSelection:           {0x2f5fdb2c, 0x7ba2ff38},
	theme.ColorNameSeparator:           {0xdcdfe5ff, 0x31353dff},
	theme.ColorNameShadow:              {0x10141c28, 0x00000070},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            TextSize,
	theme.SizeNameCaptionText:     CaptionSize,
	theme.SizeNameSubHeadingText:  15,
	theme.SizeNameHeadingText:     20,
	theme.SizeNameInlineIcon:      iconSize,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNameLineSpacing:     3,
	theme.SizeNameInputRadius:     radius,
	theme.SizeNameSelectionRadius: 5,
	theme.SizeNameScrollBar:       10,
	theme.SizeNameScrollBarSmall:  4,
}

type studioTheme struct {
	fyne.Theme
	mode Mode
}

// Theme returns the studio's theme in the given mode.
func Theme(mode Mode) fyne.Theme { return studioTheme{theme.DefaultTheme(), mode} }

func (t studioTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	pair, ok := palette[name]
	if !ok {
		return t.Theme.Color(name, variant)
	}
	c := pair[0]
	if t.mode == Dark || t.mode != Light && variant == theme.VariantDark {
		c = pair[1]
	}
	if name == Ink {
		// Menus draw keys at the low byte of 95% of this alpha, which for a fully opaque colour is nearly invisible.
		const wide, almostOpaque = 0x101, 0xFFC0
		return color.RGBA64{R: uint16(c>>24) * wide, G: uint16(c>>16&0xFF) * wide, B: uint16(c>>8&0xFF) * wide, A: almostOpaque}
	}
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

// monospace replaces Fyne's own, whose underscores fall below the line and are cut off.
var monospace = fyne.NewStaticResource("GoMono.ttf", gomono.TTF)

func (t studioTheme) Font(style fyne.TextStyle) fyne.Resource {
	if style.Monospace {
		return monospace
	}
	return t.Theme.Font(style)
}

func (t studioTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}

// Wash returns a theme colour at the given opacity.
func Wash(name fyne.ThemeColorName, alpha uint8) color.NRGBA {
	c, _ := color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
	c.A = alpha
	return c
}
