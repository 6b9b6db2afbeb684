package look

import (
	"fmt"

	"fyne.io/fyne/v2"
	"github.com/fyne-io/oksvg"
	"github.com/golang/freetype/raster"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

const strokeWidth = 2

// outline turns an SVG path into the path of its stroke's edge. Fyne draws SVG strokes in screen pixels
// whatever the size and display scale, so only fills keep their weight.
func outline(strokes string) []byte {
	var parser oksvg.PathCursor
	if err := parser.CompilePath(strokes); err != nil {
		fyne.LogError("read an icon's path", err)
	}
	var lines polyline
	parser.AddTo(&lines)
	var edge svgPath
	raster.Stroke(&edge, lines.path, fixed.I(strokeWidth), raster.RoundCapper, raster.RoundJoiner)
	return edge
}

// polyline flattens a path, because the stroker takes no cubic curves.
type polyline struct {
	path        raster.Path
	first, last fixed.Point26_6
}

func (p *polyline) Start(a fixed.Point26_6) {
	p.path.Start(a)
	p.first, p.last = a, a
}

func (p *polyline) Line(b fixed.Point26_6) {
	if b != p.last {
		p.path.Add1(b)
		p.last = b
	}
}

func (p *polyline) lineTo(x, y float32) {
	p.Line(fixed.Point26_6{X: fixed.Int26_6(x), Y: fixed.Int26_6(y)})
}

func (p *polyline) QuadBezier(b, c fixed.Point26_6) {
	rasterx.QuadTo(float32(p.last.X), float32(p.last.Y), float32(b.X), float32(b.Y), float32(c.X), float32(c.Y), p.lineTo)
}

func (p *polyline) CubeBezier(b, c, d fixed.Point26_6) {
	rasterx.CubeTo(float32(p.last.X), float32(p.last.Y), float32(b.X), float32(b.Y),
		float32(c.X), float32(c.Y), float32(d.X), float32(d.Y), p.lineTo)
}

func (p *polyline) Stop(closed bool) {
	if closed {
		p.Line(p.first)
	}
}

// svgPath writes what the stroker draws as SVG path data.
type svgPath []byte

func (s *svgPath) Start(a fixed.Point26_6)      { s.add('M', a) }
func (s *svgPath) Add1(b fixed.Point26_6)       { s.add('L', b) }
func (s *svgPath) Add2(b, c fixed.Point26_6)    { s.add('Q', b, c) }
func (s *svgPath) Add3(b, c, d fixed.Point26_6) { s.add('C', b, c, d) }

func (s *svgPath) add(command byte, points ...fixed.Point26_6) {
	*s = append(*s, command)
	for _, p := range points {
		*s = fmt.Appendf(*s, "%.2f %.2f ", float32(p.X)/64, float32(p.Y)/64)
	}
}
