package icons

import "slices"

const (
	// unit is how many steps of a figure make one step of the path notation.
	unit = 100
	// middle is both coordinates of the point that figures are mirrored and turned about.
	middle = 50 * unit
	// one is 1.0 in the fixed point of sine.
	one = 1 << 16
)

// figure is a drawing before it is fitted to the grid. Its methods return new figures.
type figure []Contour

func (f figure) mapped(move func(Point) Point) figure {
	out := make(figure, len(f))
	for i, c := range f {
		out[i] = make(Contour, len(c))
		for j, p := range c {
			out[i][j] = move(p)
		}
	}
	return out
}

func (f figure) flipped() figure {
	return f.mapped(func(p Point) Point { return Point{2*middle - p.X, p.Y} })
}

// paired adds the mirror image as contours of their own, like a second eye.
func (f figure) paired() figure { return slices.Concat(f, f.flipped()) }

// mirrored completes each contour, which is half of an outline, with its mirror image.
func (f figure) mirrored() figure {
	out := f.flipped()
	for i, c := range out {
		slices.Reverse(c)
		out[i] = slices.Concat(f[i], c)
	}
	return out
}

// turned rotates clockwise.
func (f figure) turned(degrees int) figure {
	sin, cos := sine(degrees), sine(degrees+90)
	return f.mapped(func(p Point) Point {
		x, y := p.X-middle, p.Y-middle
		return Point{middle + divide(x*cos-y*sin, one), middle + divide(x*sin+y*cos, one)}
	})
}

// around repeats the figure n times in a full turn, like petals.
func (f figure) around(n int) figure {
	var out figure
	for i := range n {
		out = append(out, f.turned(360*i/n)...)
	}
	return out
}

// joined strings the contours together into one.
func (f figure) joined() figure { return figure{slices.Concat(f...)} }

// with adds the contours of g, which are holes where they lie inside f.
func (f figure) with(g figure) figure { return slices.Concat(f, g) }

// sine is scaled by one. Five terms of the Taylor series are enough for a quarter turn.
func sine(degrees int) int {
	degrees = (degrees%360 + 360) % 360
	if degrees > 180 {
		return -sine(degrees - 180)
	}
	const pi = 205887
	x := int64(min(degrees, 180-degrees)) * pi / 180
	sum, term := x, x
	for k := int64(2); k <= 8; k += 2 {
		term = -term * x * x / (k * (k + 1) * one * one)
		sum += term
	}
	return int(sum)
}

// divide rounds halves away from zero, which keeps symmetric drawings symmetric. b is positive.
func divide(a, b int) int {
	if a < 0 {
		return -divide(-a, b)
	}
	return (a + b/2) / b
}
