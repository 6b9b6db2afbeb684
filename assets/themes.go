package assets

import "image/color"

// Theme is a set of colours that go together. Its surfaces are Page, Pattern, Panel and Card.
type Theme struct {
	Name string
	Dark bool

	Page    color.RGBA // the background of the image
	Pattern color.RGBA // the grid or dots on Page
	Panel   color.RGBA // an area on Page
	Card    color.RGBA // an option card, a dial or a disc

	Faint  color.RGBA // decoration that carries no meaning
	Border color.RGBA // lines; at least 3:1 on every surface

	// These reach 4.5:1 on every surface, so they suit text and lines alike.
	// Text on a fill of one of them takes the colour Card.
	Ink     color.RGBA
	Muted   color.RGBA
	Accent  color.RGBA
	Accent2 color.RGBA // of a clearly different hue from Accent
}

// ThemeNamed finds one of Themes.
func ThemeNamed(name string) (Theme, bool) {
	for _, t := range Themes {
		if t.Name == name {
			return t, true
		}
	}
	return Theme{}, false
}

// Themes lists the light themes, then the dark ones.
var Themes = []Theme{
	{
		Name: "light",
		Page: rgb(0xF1F3F6), Pattern: rgb(0xE2E6EC), Panel: rgb(0xFAFBFC), Card: rgb(0xFFFFFF), Faint: rgb(0xD0D6DF),
		Border: rgb(0x76808F), Ink: rgb(0x1B2330), Muted: rgb(0x505B6B), Accent: rgb(0x1F5FBF), Accent2: rgb(0xA8480F),
	},
	{
		Name: "paper",
		Page: rgb(0xF5F0E4), Pattern: rgb(0xE8E1D0), Panel: rgb(0xFCF9F1), Card: rgb(0xFFFEFA), Faint: rgb(0xDBD2BC),
		Border: rgb(0x867B64), Ink: rgb(0x2B2620), Muted: rgb(0x625846), Accent: rgb(0x9C3D24), Accent2: rgb(0x1F6470),
	},
	{
		Name: "sky",
		Page: rgb(0xE6F0F9), Pattern: rgb(0xD5E4F2), Panel: rgb(0xF5F9FD), Card: rgb(0xFFFFFF), Faint: rgb(0xC3D6E8),
		Border: rgb(0x627F9B), Ink: rgb(0x14283C), Muted: rgb(0x435C75), Accent: rgb(0x125E9E), Accent2: rgb(0x9E4415),
	},
	{
		Name: "sage",
		Page: rgb(0xE9F0E6), Pattern: rgb(0xD9E4D4), Panel: rgb(0xF6F9F3), Card: rgb(0xFEFFFC), Faint: rgb(0xC7D6C1),
		Border: rgb(0x698068), Ink: rgb(0x1D2B20), Muted: rgb(0x485E4B), Accent: rgb(0x25663F), Accent2: rgb(0x8A4A16),
	},
	{
		Name: "blush",
		Page: rgb(0xF9ECEA), Pattern: rgb(0xEFDCD9), Panel: rgb(0xFDF7F5), Card: rgb(0xFFFFFF), Faint: rgb(0xE5CCC8),
		Border: rgb(0x94736F), Ink: rgb(0x33201F), Muted: rgb(0x6E514E), Accent: rgb(0xA02F4C), Accent2: rgb(0x245F7A),
	},
	{
		Name: "lavender",
		Page: rgb(0xEEECF8), Pattern: rgb(0xE0DDF0), Panel: rgb(0xF8F7FD), Card: rgb(0xFFFFFF), Faint: rgb(0xD1CDE6),
		Border: rgb(0x7B759E), Ink: rgb(0x221E3A), Muted: rgb(0x575177), Accent: rgb(0x5742AD), Accent2: rgb(0x12665F),
	},
	{
		Name: "sand",
		Page: rgb(0xF3E7D0), Pattern: rgb(0xE7D8BB), Panel: rgb(0xFAF3E4), Card: rgb(0xFFFBF2), Faint: rgb(0xDBC9A5),
		Border: rgb(0x8A744C), Ink: rgb(0x30240F), Muted: rgb(0x64512F), Accent: rgb(0x874510), Accent2: rgb(0x27587F),
	},
	{
		Name: "mint",
		Page: rgb(0xE2F3F0), Pattern: rgb(0xCFE8E3), Panel: rgb(0xF3FBF9), Card: rgb(0xFFFFFF), Faint: rgb(0xBADBD5),
		Border: rgb(0x57837D), Ink: rgb(0x112E2C), Muted: rgb(0x3C605C), Accent: rgb(0x0A6763), Accent2: rgb(0x9E3D47),
	},
	{
		Name: "newsprint",
		Page: rgb(0xEBEBE8), Pattern: rgb(0xDCDCD8), Panel: rgb(0xF6F6F4), Card: rgb(0xFFFFFF), Faint: rgb(0xCDCDC8),
		Border: rgb(0x777773), Ink: rgb(0x171717), Muted: rgb(0x545451), Accent: rgb(0x33445C), Accent2: rgb(0xA12B26),
	},
	{
		Name: "dark", Dark: true,
		Page: rgb(0x15181D), Pattern: rgb(0x23272F), Panel: rgb(0x1E2229), Card: rgb(0x282D36), Faint: rgb(0x3A414D),
		Border: rgb(0x7F8999), Ink: rgb(0xF0F2F5), Muted: rgb(0xB1B9C6), Accent: rgb(0x7DB4FF), Accent2: rgb(0xF5B467),
	},
	{
		Name: "midnight", Dark: true,
		Page: rgb(0x0D1630), Pattern: rgb(0x182447), Panel: rgb(0x152142), Card: rgb(0x1E2C54), Faint: rgb(0x31426F),
		Border: rgb(0x7487BA), Ink: rgb(0xEDF1FC), Muted: rgb(0xAEBBDE), Accent: rgb(0x8CC2FF), Accent2: rgb(0xF7CA6B),
	},
	{
		Name: "chalkboard", Dark: true,
		Page: rgb(0x14261F), Pattern: rgb(0x20362D), Panel: rgb(0x1B3229), Card: rgb(0x233D33), Faint: rgb(0x38564A),
		Border: rgb(0x769787), Ink: rgb(0xF1F5EC), Muted: rgb(0xB3C8BB), Accent: rgb(0xF0D878), Accent2: rgb(0x8FD5E3),
	},
	{
		Name: "plum", Dark: true,
		Page: rgb(0x1F1526), Pattern: rgb(0x2D2136), Panel: rgb(0x2A1E33), Card: rgb(0x362842), Faint: rgb(0x4C3A5B),
		Border: rgb(0x9581A7), Ink: rgb(0xF6EFFA), Muted: rgb(0xC7B7D4), Accent: rgb(0xDCA8F5), Accent2: rgb(0x7FDAC6),
	},
	{
		Name: "espresso", Dark: true,
		Page: rgb(0x1F1915), Pattern: rgb(0x2E251F), Panel: rgb(0x2A221C), Card: rgb(0x362C24), Faint: rgb(0x4D4035),
		Border: rgb(0x988673), Ink: rgb(0xF7F0E6), Muted: rgb(0xCBBCA9), Accent: rgb(0xF2B56E), Accent2: rgb(0x90CBD9),
	},
	{
		Name: "ocean", Dark: true,
		Page: rgb(0x0A2029), Pattern: rgb(0x142F3A), Panel: rgb(0x102C37), Card: rgb(0x173946), Faint: rgb(0x29505F),
		Border: rgb(0x6794A5), Ink: rgb(0xEAF6F9), Muted: rgb(0xA6C5D0), Accent: rgb(0x67D6DB), Accent2: rgb(0xFFB199),
	},
}
