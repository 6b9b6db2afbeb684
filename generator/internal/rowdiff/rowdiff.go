// Package rowdiff finds where two rows of RGBA pixels differ. Most of a generated image
// repeats the row above, so hashing, encoding and blurring need to visit only these spans.
package rowdiff

import (
	"bytes"
	"encoding/binary"
	"image"
	"iter"
)

// Span is a range of byte offsets, on pixel boundaries.
type Span struct{ From, To int }

const (
	pixel = 4
	pair  = 2 * pixel
	// block is how many bytes are skipped at once while the rows agree.
	block = 128
)

// Append adds ordered, disjoint spans that cover every pixel in which a and b differ. Rows are compared
// two pixels at a time, so a span may hold equal pixels too. The rows must have the same length.
func Append(spans []Span, a, b []byte) []Span {
	if bytes.Equal(a, b) {
		return spans
	}
	pairs := len(a) &^ (pair - 1)
	for i := 0; i < pairs; {
		for i+block <= pairs && bytes.Equal(a[i:i+block], b[i:i+block]) {
			i += block
		}
		for i < pairs && samePair(a, b, i) {
			i += pair
		}
		from := i
		for i < pairs && !samePair(a, b, i) {
			i += pair
		}
		if i > from {
			spans = append(spans, Span{from, i})
		}
	}
	if !bytes.Equal(a[pairs:], b[pairs:]) {
		spans = append(spans, Span{pairs, len(a)})
	}
	return spans
}

func samePair(a, b []byte, i int) bool {
	return binary.LittleEndian.Uint64(a[i:i+pair]) == binary.LittleEndian.Uint64(b[i:i+pair])
}

// Rows yields the rows of img from the top.
func Rows(img *image.RGBA) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for y := range img.Rect.Dy() {
			if !yield(img.Pix[y*img.Stride:][:pixel*img.Rect.Dx()]) {
				return
			}
		}
	}
}
