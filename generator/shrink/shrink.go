// Package shrink scales pictures down, quickly, for thumbnails and views.
package shrink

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

// cover is the run of source pixels under one result pixel, with the share of each.
type cover struct {
	first   int
	weights []uint64
}

func covers(from, to int) []cover {
	all, weights := make([]cover, to), make([]uint64, 0, from+to)
	for i := range all {
		start, first, given := len(weights), i*from/to, 0
		for at := first; at*to < (i+1)*from; at++ {
			upTo := (min((at+1)*to-i*from, from)*wholeWeight + from/2) / from
			weights, given = append(weights, uint64(upTo-given)), upTo
		}
		all[i] = cover{first, weights[start:]}
	}
	return all
}

// To returns an image at a smaller size, each pixel the average of the area that it covers.
func To(src *image.RGBA, size image.Point) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, max(size.X, 0), max(size.Y, 0)))
	if src.Rect.Empty() || dst.Rect.Empty() {
		return dst
	}
	columns, sums := covers(src.Rect.Dx(), size.X), make([]uint64, src.Rect.Dx())
	for y, rows := range covers(src.Rect.Dy(), size.Y) {
		clear(sums)
		for i, weight := range rows.weights {
			addRow(sums, src.Pix[(rows.first+i)*src.Stride:], weight)
		}
		narrowRow(dst.Pix[y*dst.Stride:], sums, columns)
	}
	return dst
}

func addRow(sums []uint64, row []byte, weight uint64) {
	for x := range sums {
		pixel := uint64(binary.LittleEndian.Uint32(row[4*x : 4*x+4]))
		sums[x] += (pixel | pixel<<24) & lanes * weight
	}
}

func narrowRow(row []byte, sums []uint64, columns []cover) {
	for x, column := range columns {
		total, under := uint64(halves), sums[column.first:][:len(column.weights)]
		for i, weight := range column.weights {
			total += (under[i] + halves) >> 8 & lanes * weight
		}
		total = total >> 8 & lanes
		binary.LittleEndian.PutUint32(row[4*x:4*x+4], uint32(total|total>>24))
	}
}
