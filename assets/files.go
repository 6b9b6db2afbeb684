package assets

import _ "embed" // for the files below

// AppIcon is the app's icon as SVG: an ear of wheat inside the corners of a box.
//
//go:embed appicon.svg
var AppIcon []byte

// AppIconPNG is AppIcon at 512 by 512 pixels.
//
//go:embed appicon.png
var AppIconPNG []byte

// Notices credits the embedded typefaces and the rasteriser, with their licences.
//
//go:embed NOTICES.txt
var Notices string
