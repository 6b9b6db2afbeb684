package icons

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	curveSteps = 10
	arcStep    = 10 // degrees
)

// operands is how many numbers each command of the path notation takes.
var operands = map[byte]int{'M': 2, 'L': 2, 'H': 1, 'V': 1, 'Q': 4, 'C': 6, 'A': 5, 'O': 3, 'E': 4, 'R': 5}

// path reads a drawing in a notation like SVG's, in whole numbers on a sheet of about 100 by 100:
//
//	M x y              start a contour
//	L x y, H x, V y    straight edge
//	Q x1 y1 x y        quadratic curve
//	C x1 y1 x2 y2 x y  cubic curve
//	A x y r from to    edge to, then along, an arc about x y; degrees clockwise from the top
//	O x y r            circle
//	E x y rx ry        ellipse
//	R x0 y0 x1 y1 r    rectangle with round corners
//
// More numbers repeat the command, except that M goes on as L. The drawings are constants of
// this package, so a malformed one panics.
func path(text string) figure {
	var (
		f       figure
		command byte
		args    = make([]int, 0, 6)
	)
	for word := range strings.FieldsSeq(text) {
		if word[0] >= 'A' && len(args) == 0 {
			command, word = word[0], word[1:]
		}
		n, err := strconv.Atoi(word)
		if err != nil {
			panic(fmt.Sprintf("icons: path %q: %v", text, err))
		}
		if args = append(args, n*unit); len(args) == operands[command] {
			f, args = f.drawn(command, args), args[:0]
			if command == 'M' {
				command = 'L'
			}
		}
	}
	if len(args) > 0 {
		panic(fmt.Sprintf("icons: path %q ends in an incomplete or unknown command", text))
	}
	return f
}

// drawn applies one command, and may reuse f.
func (f figure) drawn(command byte, v []int) figure {
	switch command {
	case 'M':
		return append(f, Contour{{v[0], v[1]}})
	case 'O':
		return append(f, arc(nil, Point{v[0], v[1]}, v[2], v[2], 0, 360))
	case 'E':
		return append(f, arc(nil, Point{v[0], v[1]}, v[2], v[3], 0, 360))
	case 'R':
		r := v[4]
		x0, y0, x1, y1 := v[0]+r, v[1]+r, v[2]-r, v[3]-r
		var c Contour
		for i, centre := range []Point{{x1, y0}, {x1, y1}, {x0, y1}, {x0, y0}} {
			c = arc(c, centre, r, r, 90*i, 90*i+90)
		}
		return append(f, c)
	}
	f[len(f)-1] = extended(f[len(f)-1], command, v)
	return f
}

func extended(c Contour, command byte, v []int) Contour {
	at := c[len(c)-1]
	switch command {
	case 'H':
		return append(c, Point{v[0], at.Y})
	case 'V':
		return append(c, Point{at.X, v[0]})
	case 'Q':
		return curve(c, at, Point{v[0], v[1]}, Point{v[2], v[3]})
	case 'C':
		return curve(c, at, Point{v[0], v[1]}, Point{v[2], v[3]}, Point{v[4], v[5]})
	case 'A':
		return arc(c, Point{v[0], v[1]}, v[2], v[2], v[3]/unit, v[4]/unit)
	default:
		return append(c, Point{v[0], v[1]})
	}
}

// curve appends a Bézier curve of up to four control points, by de Casteljau's method.
func curve(c Contour, controls ...Point) Contour {
	for t := 1; t <= curveSteps; t++ {
		var p [4]Point
		scale := 1
		for n := copy(p[:], controls) - 1; n > 0; n-- {
			for i := range n {
				p[i] = Point{p[i].X*(curveSteps-t) + p[i+1].X*t, p[i].Y*(curveSteps-t) + p[i+1].Y*t}
			}
			scale *= curveSteps
		}
		c = append(c, Point{divide(p[0].X, scale), divide(p[0].Y, scale)})
	}
	return c
}

// arc appends part of an ellipse. Small ones get fewer edges, since every edge costs time to paint.
func arc(c Contour, centre Point, rx, ry, from, to int) Contour {
	step := arcStep
	if max(rx, ry) <= 12*unit {
		step *= 3
	}
	steps := max(2, divide(max(to-from, from-to), step))
	for i := range steps + 1 {
		a := from + (to-from)*i/steps
		c = append(c, Point{centre.X + divide(rx*sine(a), one), centre.Y - divide(ry*sine(a+90), one)})
	}
	return c
}
