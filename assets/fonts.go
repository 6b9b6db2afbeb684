package assets

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/dejavu/dejavuserif"
	"codeberg.org/go-fonts/dejavu/dejavuserifbold"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"github.com/golang/freetype/truetype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
)

// Font is a typeface in two weights. Take one from Fonts: the zero Font has no outlines.
type Font struct {
	Name          string
	regular, bold *weight
}

// Fonts are the typefaces of generated images.
var Fonts = []Font{
	{"liberation-sans", &weight{ttf: liberationsansregular.TTF}, &weight{ttf: liberationsansbold.TTF}},
	{"liberation-serif", &weight{ttf: liberationserifregular.TTF}, &weight{ttf: liberationserifbold.TTF}},
	{"dejavu-sans", &weight{ttf: dejavusans.TTF}, &weight{ttf: dejavusansbold.TTF}},
	{"dejavu-serif", &weight{ttf: dejavuserif.TTF}, &weight{ttf: dejavuserifbold.TTF}},
	{"go-sans", &weight{ttf: goregular.TTF}, &weight{ttf: gobold.TTF}},
	{"go-mono", &weight{ttf: gomono.TTF}, &weight{ttf: gomonobold.TTF}},
}

// FontNamed finds one of Fonts.
func FontNamed(name string) (Font, bool) {
	for _, f := range Fonts {
		if f.Name == name {
			return f, true
		}
	}
	return Font{}, false
}

// Outlines returns one weight, parsed on first use. Goroutines may share it.
func (f Font) Outlines(bold bool) *truetype.Font {
	w := f.regular
	if bold {
		w = f.bold
	}
	w.once.Do(func() {
		var err error
		if w.parsed, err = truetype.Parse(w.ttf); err != nil {
			panic("embedded font " + f.Name + ": " + err.Error())
		}
	})
	return w.parsed
}

type weight struct {
	ttf    []byte
	once   sync.Once
	parsed *truetype.Font
}
