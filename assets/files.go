package assets

import (
	_ "embed" // for the files below
	"strings"
)

// AppIcon is the app's icon as SVG: an ear of wheat inside the corners of a box.
//
//go:embed appicon.svg
var AppIcon []byte

// AppIconPNG is AppIcon at 512 by 512 pixels.
//
//go:embed appicon.png
var AppIconPNG []byte

// NoticesInFull credits the typefaces, artwork and modules in Winnow, and then gives their licences.
//
//go:embed NOTICES.txt
var NoticesInFull string

// Notices is the credits alone, which are short enough for a dialog.
var Notices, _, _ = strings.Cut(NoticesInFull, "\n\n====")
