// Package pngenc writes opaque PNG files, several times faster than image/png on flat artwork.
package pngenc

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/flate"

	"winnow/generator/internal/rowdiff"
)

const (
	signature = "\x89PNG\r\n\x1a\n"
	// zlibHeader announces deflate with a 32 kB window.
	zlibHeader = "\x78\x01"
	// rgb8 ends the header: 8 bits a channel, RGB, deflate, standard filters, no interlacing.
	rgb8     = "\x08\x02\x00\x00\x00"
	filterUp = 2
	level    = 2
)

type encoder struct {
	deflate *flate.Writer
	data    bytes.Buffer
	spans   []rowdiff.Span
}

var encoders = sync.Pool{New: func() any {
	deflate, _ := flate.NewWriter(nil, level) // fails only for an invalid level
	return &encoder{deflate: deflate}
}}

// Encode returns img, which must not be empty, as an 8-bit RGB PNG. Alpha is ignored.
// Equal pixels give equal bytes.
func Encode(img *image.RGBA) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	data := e.compress(img)

	header := binary.BigEndian.AppendUint32(nil, uint32(img.Rect.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(img.Rect.Dy()))
	out := append(make([]byte, 0, len(data)+64), signature...)
	out = appendChunk(out, "IHDR", append(header, rgb8...))
	out = appendChunk(out, "IDAT", data)
	return appendChunk(out, "IEND", nil)
}

// compress returns the zlib stream of the rows. Each row has the Up filter, which makes
// it zero wherever it repeats the row above, so only the spans that differ are computed.
func (e *encoder) compress(img *image.RGBA) []byte {
	e.data.Reset()
	e.data.WriteString(zlibHeader)
	e.deflate.Reset(&e.data)

	width := img.Rect.Dx()
	above := make([]byte, 4*width)
	line := make([]byte, 1+3*width)
	line[0] = filterUp
	rgb := line[1:]
	sum := adler{a: 1}
	for row := range rowdiff.Rows(img) {
		e.spans = rowdiff.Append(e.spans[:0], row, above)
		sum.skip(len(line))
		sum.add(line[:1], len(line))
		for _, s := range e.spans {
			at := s.From / 4 * 3
			sum.add(subtract(rgb[at:], row[s.From:s.To], above[s.From:s.To]), len(rgb)-at)
		}
		_, _ = e.deflate.Write(line) // writing to memory cannot fail
		clear(rgb)
		above = row
	}
	_ = e.deflate.Close()
	e.data.Write(binary.BigEndian.AppendUint32(nil, sum.value()))
	return e.data.Bytes()
}

// subtract writes the RGB of row minus above to the start of dst, and returns what it wrote.
func subtract(dst, row, above []byte) []byte {
	n := 0
	for i := 0; i < len(row); i += 4 {
		d, p, q := dst[n:n+3], row[i:i+3], above[i:i+3]
		d[0], d[1], d[2] = p[0]-q[0], p[1]-q[1], p[2]-q[2]
		n += 3
	}
	return dst[:n]
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

// adler is the Adler-32 checksum of data that is mostly zero. hash/adler32 would visit
// every zero, which takes as long as compressing them.
type adler struct{ a, b uint64 }

const adlerModulus = 65521

// skip appends n zeros.
func (s *adler) skip(n int) {
	s.a %= adlerModulus
	s.b = (s.b + s.a*uint64(n)) % adlerModulus
}

// add replaces zeros by data, starting fromEnd bytes before the end.
func (s *adler) add(data []byte, fromEnd int) {
	a, b := s.a, s.b
	for i, v := range data {
		a += uint64(v)
		b += uint64(v) * uint64(fromEnd-i)
	}
	s.a, s.b = a, b
}

func (s *adler) value() uint32 { return uint32(s.b%adlerModulus<<16 | s.a%adlerModulus) }
