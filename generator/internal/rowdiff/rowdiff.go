// Package rowdiff describes an image by where each row differs from the one above. Most of a generated
// image repeats that row, so one pass over the pixels leaves little for hashing and encoding to visit.
package rowdiff

import (
	"bytes"
	"encoding/binary"
	"image"
	"sync"

	"github.com/zeebo/blake3"
)

// Span is a range of byte offsets in a row, on pixel boundaries.
type Span struct{ From, To int }

const (
	pixel = 4
	pair  = 2 * pixel
	// block is how many bytes are skipped at once while the rows agree.
	block = 8 * pair
)

// Diff holds, for each row of an image, ordered and disjoint spans that cover every pixel that differs from
// the one above (from zeros, in the first row). Rows are compared two pixels at a time, so a span may
// hold equal pixels too. It doesn't refer to the image, and goroutines may share it.
type Diff struct {
	Width, Height int

	// data is the size and then, for each row, the number of spans and each span's offsets and pixels. The image
	// can be rebuilt from that, so different images never give the same bytes. Fingerprints depend on this form.
	data  []byte
	spans []Span // scratch
}

var diffs = sync.Pool{New: func() any { return new(Diff) }}

// Of returns the differences between an image's rows.
func Of(img *image.RGBA) *Diff {
	d := diffs.Get().(*Diff)
	d.Width, d.Height = img.Rect.Dx(), img.Rect.Dy()
	data := appendNumber(appendNumber(d.data[:0], d.Width), d.Height)
	above := make([]byte, pixel*d.Width)
	for y := range d.Height {
		row := img.Pix[y*img.Stride:][:len(above)]
		d.spans = appendSpans(d.spans[:0], row, above)
		data = appendNumber(data, len(d.spans))
		for _, s := range d.spans {
			data = append(appendNumber(appendNumber(data, s.From), s.To), row[s.From:s.To]...)
		}
		above = row
	}
	d.data = data
	return d
}

// Recycle offers the memory to a later Diff. The caller must be its last user.
func (d *Diff) Recycle() {
	if d != nil {
		diffs.Put(d)
	}
}

// Hash returns the BLAKE3 hash of the image's size and pixels.
func (d *Diff) Hash() [32]byte { return blake3.Sum256(d.data) }

// Rows returns a reader at the first row.
func (d *Diff) Rows() Reader {
	r := Reader{data: d.data}
	r.number()
	r.number()
	return r
}

// Reader walks a Diff: Row, then Span as often as that said, for each row in turn.
type Reader struct {
	data []byte
	at   int
}

// Row starts the next row, and returns the number of its spans.
func (r *Reader) Row() int { return r.number() }

// Span returns the first column and the pixels of the next span.
func (r *Reader) Span() (x int, rgba []byte) {
	from := r.number()
	size := r.number() - from
	r.at += size
	return from / pixel, r.data[r.at-size : r.at]
}

func (r *Reader) number() int {
	n, size := binary.Uvarint(r.data[r.at:])
	r.at += size
	return int(n)
}

func appendNumber(data []byte, n int) []byte { return binary.AppendUvarint(data, uint64(n)) }

func appendSpans(spans []Span, a, b []byte) []Span {
	if bytes.Equal(a, b) {
		return spans
	}
	pairs := len(a) &^ (pair - 1)
	for i := 0; i < pairs; {
		i = skipEqual(a[:pairs], b[:pairs], i)
		from := i
		for i < pairs && xor(a[i:i+pair], b[i:i+pair]) != 0 {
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

// skipEqual returns the offset of the first pair from i on that differs, or else the rows' length.
func skipEqual(a, b []byte, i int) int {
	for ; i+block <= len(a); i += block {
		p, q := a[i:i+block:i+block], b[i:i+block:i+block]
		switch {
		case xor(p, q) != 0:
			return i
		case xor(p[8:], q[8:]) != 0:
			return i + 8
		case xor(p[16:], q[16:]) != 0:
			return i + 16
		case xor(p[24:], q[24:]) != 0:
			return i + 24
		case xor(p[32:], q[32:]) != 0:
			return i + 32
		case xor(p[40:], q[40:]) != 0:
			return i + 40
		case xor(p[48:], q[48:]) != 0:
			return i + 48
		case xor(p[56:], q[56:]) != 0:
			return i + 56
		}
	}
	for i < len(a) && xor(a[i:], b[i:]) == 0 {
		i += pair
	}
	return i
}

// xor compares the first two pixels.
func xor(a, b []byte) uint64 { return binary.LittleEndian.Uint64(a) ^ binary.LittleEndian.Uint64(b) }
