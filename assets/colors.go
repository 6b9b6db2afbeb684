// Package assets holds what Winnow draws with: colours, themes, typefaces and the app icon.
// Changing a value here, or the order of a list, changes generated items.
package assets

import (
	"fmt"
	"image/color"
)

// NamedColor is a colour that a prompt can name.
type NamedColor struct {
	Name string
	RGB  color.RGBA
}

// Hex returns the colour as prompts write it, such as "#E63232".
func (c NamedColor) Hex() string { return Hex(c.RGB) }

// Hex writes a colour as "#RRGGBB".
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }

// Colors are the colours of icons.
var Colors = []NamedColor{
	{"red", rgb(0xE63232)},
	{"blue", rgb(0x2D75E6)},
	{"green", rgb(0x37B94B)},
	{"yellow", rgb(0xD4C21E)},
	{"orange", rgb(0xEE881A)},
	{"purple", rgb(0x963ACA)},
	{"brown", rgb(0x887044)},
	{"cyan", rgb(0x34C4E0)},
	{"magenta", rgb(0xD02C91)},
	{"maroon", rgb(0x963644)},
}

// ColorNamed finds one of Colors.
func ColorNamed(name string) (NamedColor, bool) {
	for _, c := range Colors {
		if c.Name == name {
			return c, true
		}
	}
	return NamedColor{}, false
}

func rgb(v uint32) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xFF} }
