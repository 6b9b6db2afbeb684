package look

import (
	"encoding/binary"
	"image"
)

// The four channels of a pixel are summed at once, each in 16 bits of a word. Weights add up to
// wholeWeight, so no channel runs into the next.
const (
	wholeWeight = 256
	lanes       = 0x00ff00ff00ff00ff
	halves      = 0x0080008000800080
)

// run is how many pixels are summed in one step: all that a result pixel covers, down to half size.
const run = 3

// cover is the source pixels under one result pixel, with the share of each. Zeros fill the last run.
type cover struct {
	first   int
	weights []uint64
}

func covers(from, to int) []cover {
	all, weights := make([]cover, to), make([]uint64, 0, from+run*to)
	for i := range all {
		start, first, given := len(weights), i*from/to, 0
		for at := first; at*to < (i+1)*from; at++ {
			upTo := (min((at+1)*to-i*from, from)*wholeWeight + from/2) / from
			weights, given = append(weights, uint64(upTo-given)), upTo
		}
		for (len(weights)-start)%run != 0 {
			weights = append(weights, 0)
		}
		all[i] = cover{first, weights[start:]}
	}
	return all
}

// Shrink returns an image at a smaller size, each pixel the average of the area that it covers.
func Shrink(src *image.RGBA, size image.Point) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, max(size.X, 0), max(size.Y, 0)))
	if src.Rect.Empty() || dst.Rect.Empty() {
		return dst
	}
	width := src.Rect.Dx()
	columns, sums := covers(width, size.X), make([]uint64, width+2)
	row := func(y int) []byte { return src.Pix[min(y, src.Rect.Dy()-1)*src.Stride:][:4*width] }
	for y, rows := range covers(src.Rect.Dy(), size.Y) {
		clear(sums)
		for i := 0; i < len(rows.weights); i += run {
			at := rows.first + i
			addRows(sums[:width], row(at), row(at+1), row(at+2), (*[run]uint64)(rows.weights[i:]))
		}
		narrowRow(dst.Pix[y*dst.Stride:], sums, columns)
	}
	return dst
}

func spread(pixel []byte) uint64 {
	packed := uint64(binary.LittleEndian.Uint32(pixel))
	return (packed | packed<<24) & lanes
}

func averaged(sum uint64) uint64 { return (sum + halves) >> 8 & lanes }

func addRows(sums []uint64, a, b, c []byte, weights *[run]uint64) {
	wa, wb, wc := weights[0], weights[1], weights[2]
	b, c = b[:len(a)], c[:len(a)]
	for x := range sums {
		from, to := 4*x, 4*x+4
		sums[x] += spread(a[from:to:to])*wa + spread(b[from:to:to])*wb + spread(c[from:to:to])*wc
	}
}

func narrowRow(row []byte, sums []uint64, columns []cover) {
	for x, sum := range sums {
		sums[x] = averaged(sum)
	}
	for x := range columns {
		var total uint64
		for at, weights := columns[x].first, columns[x].weights; len(weights) >= run; at, weights = at+run, weights[run:] {
			under := (*[run]uint64)(sums[at : at+run])
			total += under[0]*weights[0] + under[1]*weights[1] + under[2]*weights[2]
		}
		total = averaged(total)
		binary.LittleEndian.PutUint32(row[4*x:4*x+4:4*x+4], uint32(total|total>>24))
	}
}
