package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"
	"sync"

	"github.com/fogleman/gg"
	lru "github.com/hashicorp/golang-lru/v2"

	"winnow/generator/geom"
)

// mask is the coverage of a shape, as runs along its rows. It never changes once built.
type mask struct {
	bounds geom.Box
	runs   []run
	alpha  []uint8
}

// run is a stretch of covered pixels. Its coverage starts at mask.alpha[alpha], unless it is solid.
type run struct{ x0, x1, y, alpha int32 }

const solid = -1

// shade is the step between levels of coverage. Sixteen levels look as smooth as 256, and compress better.
const shade = 0x11

// levels rounds a coverage to a multiple of shade.
var levels = func() (levels [256]uint8) {
	for i := range levels {
		levels[i] = uint8((i + shade/2) / shade * shade)
	}
	return levels
}()

// drafts are masks to build in, so that a finished one is allocated once and at its exact size.
var drafts = sync.Pool{New: func() any { return new(mask) }}

// newMask reads the coverage of box from every step-th byte of pix.
func newMask(box geom.Box, pix []uint8, stride, step int) *mask {
	draft := drafts.Get().(*mask)
	defer drafts.Put(draft)
	runs, alphas := draft.runs[:0], draft.alpha[:0]
	var bounds geom.Box
	row := make([]uint8, box.W())
	for y := range box.H() {
		readLevels(row, pix[y*stride:], step)
		first := len(runs)
		for x := skip(row, 0, 0); x < len(row); x = skip(row, x, 0) {
			from, alpha := x, solid
			if row[x] == 0xFF {
				x = skip(row, x, 0xFF)
			} else {
				alpha = len(alphas)
				for ; x < len(row) && row[x] != 0 && !solidAhead(row[x:]); x++ {
					alphas = append(alphas, row[x])
				}
			}
			runs = append(runs, run{int32(box.X0 + from), int32(box.X0 + x), int32(box.Y0 + y), int32(alpha)})
		}
		if len(runs) > first {
			bounds = bounds.Union(geom.Rect(int(runs[first].x0), box.Y0+y, int(runs[len(runs)-1].x1), box.Y0+y+1))
		}
	}
	draft.runs, draft.alpha = runs, alphas
	return &mask{bounds, slices.Clone(runs), slices.Clone(alphas)}
}

func readLevels(row, pix []uint8, step int) {
	for x := range row {
		row[x] = levels[pix[x*step]]
	}
}

// skip returns the first place from x on where row doesn't hold level.
func skip(row []uint8, x int, level uint8) int {
	for ; x+8 <= len(row); x += 8 {
		if other := binary.LittleEndian.Uint64(row[x:]) ^ uint64(level)*0x0101_0101_0101_0101; other != 0 {
			return x + bits.TrailingZeros64(other)/8
		}
	}
	for x < len(row) && row[x] == level {
		x++
	}
	return x
}

// solidAhead reports whether row starts with enough solid pixels to be worth a run of their own.
func solidAhead(row []uint8) bool { return len(row) >= 4 && row[0]&row[1]&row[2]&row[3] == 0xFF }

// sheet is a blank image that covers box, on which gg draws the shapes that become masks.
type sheet struct {
	box geom.Box
	img *image.RGBA
}

func newSheet(box geom.Box) sheet {
	return sheet{box, image.NewRGBA(image.Rect(0, 0, box.W(), box.H()))}
}

func (s sheet) fill(contours [][]Vec, rule gg.FillRule, col color.RGBA) {
	fillPath(s.img, contours, At(s.box.Min()), rule, col)
}

// The channels of a sheet.
const (
	redChannel = iota
	greenChannel
	blueChannel
	alphaChannel
)

func (s sheet) mask(channel int) *mask { return newMask(s.box, s.img.Pix[channel:], s.img.Stride, 4) }

func rasterize(contours [][]Vec, rule gg.FillRule) *mask {
	box := extent(contours, 0)
	if box.Empty() {
		return &mask{}
	}
	s := newSheet(box)
	s.fill(contours, rule, White)
	return s.mask(alphaChannel)
}

// in returns the part of the run that lies in clip when its mask is placed at a point,
// and how many of its pixels were cut from the left. The part is empty if x0 >= x1.
func (r run) in(at geom.Point, clip geom.Box) (x0, x1, y, cut int) {
	y = int(r.y) + at.Y
	if y < clip.Y0 || y >= clip.Y1 {
		return 0, 0, 0, 0
	}
	left := int(r.x0) + at.X
	x0 = max(left, clip.X0)
	return x0, min(int(r.x1)+at.X, clip.X1), y, x0 - left
}

// stamp paints col through the part of m that lies in clip when m's origin is placed at a point.
func (c *Canvas) stamp(m *mask, at geom.Point, clip geom.Box, col color.RGBA) {
	clip = clip.Intersect(c.bounds).Intersect(m.bounds.Add(at))
	b := c.brush(col, clip.W())
	for _, r := range m.runs {
		x0, x1, y, cut := r.in(at, clip)
		if x0 >= x1 {
			continue
		}
		pix := c.pixels(x0, x1, y)
		if r.alpha == solid {
			b.paint(pix)
			continue
		}
		for i, alpha := range m.alpha[int(r.alpha)+cut:][:x1-x0] {
			b.color.times(alpha).over(pix[4*i:])
		}
	}
}

// brush paints whole pixels in one colour.
type brush struct {
	color wide
	row   []byte // pixels to copy, or nil if the colour is translucent
}

// brush prepares col for runs of up to width pixels. It is valid until the next call.
func (c *Canvas) brush(col color.RGBA, width int) brush {
	b := brush{color: widen(col)}
	if col.A == 0xFF && width > 0 {
		b.row = c.row[:4*width]
		b.color.store(b.row)
		for n := 4; n < len(b.row); n *= 2 {
			copy(b.row[n:], b.row[:n])
		}
	}
	return b
}

func (b brush) paint(pix []byte) {
	if b.row != nil {
		copy(pix, b.row)
		return
	}
	// On a flat surface, each pair of pixels turns out as the last did.
	var before, after uint64
	for known := false; len(pix) >= 8; pix, known = pix[8:], true {
		if pair := binary.LittleEndian.Uint64(pix); known && pair == before {
			binary.LittleEndian.PutUint64(pix, after)
		} else {
			b.color.over(pix)
			b.color.over(pix[4:])
			before, after = pair, binary.LittleEndian.Uint64(pix)
		}
	}
	if len(pix) >= 4 {
		b.color.over(pix)
	}
}

// cache keeps the most recent results of build, which must depend on its key alone:
// that is why pixels never depend on what is cached. Goroutines may share it.
type cache[K comparable, V any] struct {
	recent *lru.Cache[K, V]
	build  func(K) V
}

func newCache[K comparable, V any](entries int, build func(K) V) cache[K, V] {
	recent, _ := lru.New[K, V](entries) // fails only for a size below 1
	return cache[K, V]{recent, build}
}

func (c cache[K, V]) get(key K) V {
	value, ok := c.recent.Get(key)
	if !ok {
		value = c.build(key)
		c.recent.Add(key, value)
	}
	return value
}
