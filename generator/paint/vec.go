package paint

import "winnow/generator/geom"

// Fixed is a length in 1/64 px. Write constants as 2*Px or 3*Px/2.
type Fixed int

const fixedBits = 6

// Px is one pixel.
const Px Fixed = 1 << fixedBits

// Pixels returns the length of n pixels.
func Pixels(n int) Fixed { return Fixed(n) * Px }

func (f Fixed) floor() int { return int(f >> fixedBits) }
func (f Fixed) ceil() int  { return (f + Px - 1).floor() }
func (f Fixed) round() int { return (f + Px/2).floor() }

// Vec is a position or an offset in 1/64 px. Whole positions lie on the corners of pixels.
type Vec struct{ X, Y Fixed }

// At converts a point in pixels.
func At(p geom.Point) Vec { return XY(p.X, p.Y) }

// XY converts coordinates in pixels.
func XY(x, y int) Vec { return Vec{Pixels(x), Pixels(y)} }

// Polar returns the position at distance radius from center in direction a.
func Polar(center Vec, radius Fixed, a geom.Angle) Vec {
	return vec(geom.Polar(center.raw(), int(radius), a))
}

// Add returns v moved by w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns the offset from w to v.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns the offset v scaled by num/den.
func (v Vec) Scale(num, den int) Vec { return vec(v.raw().Scale(num, den)) }

// Rotate turns the offset v clockwise by a.
func (v Vec) Rotate(a geom.Angle) Vec { return vec(geom.Rotate(v.raw(), a)) }

// Round returns the nearest point in pixels.
func (v Vec) Round() geom.Point { return geom.Pt(v.X.round(), v.Y.round()) }

// split returns the pixel that holds v, and v's position within it.
func (v Vec) split() (geom.Point, Vec) {
	p := geom.Pt(v.X.floor(), v.Y.floor())
	return p, v.Sub(At(p))
}

// resized returns the offset of the given length that points the way of v, which must not be zero.
func (v Vec) resized(length Fixed) Vec {
	const precision = 64 // keeps the rounding of a short offset's length from showing
	p := v.raw().Mul(precision)
	return vec(p.Scale(int(length), geom.Sqrt(p.Dot(p))))
}

func (v Vec) length() Fixed { return Fixed(geom.Dist(v.raw(), geom.Point{})) }

// raw and vec lend geom's arithmetic to Vec, with no change of unit.
func (v Vec) raw() geom.Point { return geom.Pt(int(v.X), int(v.Y)) }
func vec(p geom.Point) Vec    { return Vec{Fixed(p.X), Fixed(p.Y)} }

// extent returns the pixels that the contours touch when they are grown by pad.
func extent(contours [][]Vec, pad Fixed) geom.Box {
	const far = 1 << 30
	low, high := Vec{far, far}, Vec{-far, -far}
	for _, contour := range contours {
		for _, p := range contour {
			low = Vec{min(low.X, p.X), min(low.Y, p.Y)}
			high = Vec{max(high.X, p.X), max(high.Y, p.Y)}
		}
	}
	if low.X > high.X {
		return geom.Box{}
	}
	return geom.Rect((low.X - pad).floor(), (low.Y - pad).floor(), (high.X + pad).ceil(), (high.Y + pad).ceil())
}
