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
	rgb8 = "\x08\x02\x00\x00\x00"

	adlerModulus = 65521
)

type encoder struct {
	deflate *flate.Writer
	data    bytes.Buffer
	spans   []rowdiff.Span
}

var encoders = sync.Pool{New: func() any {
	deflate, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an invalid level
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

// compress returns the zlib stream of the rows. They are unfiltered, which suits flat artwork best.
func (e *encoder) compress(img *image.RGBA) []byte {
	e.data.Reset()
	e.data.WriteString(zlibHeader)
	e.deflate.Reset(&e.data)

	above := make([]byte, 4*img.Rect.Dx())
	line := scanline{data: make([]byte, 1+3*img.Rect.Dx())}
	a, b := 1, 0 // the halves of the Adler-32 checksum
	for row := range rowdiff.Rows(img) {
		e.spans = rowdiff.Append(e.spans[:0], row, above)
		for _, s := range e.spans {
			line.set(s.From/4, row[s.From:s.To])
		}
		_, _ = e.deflate.Write(line.data) // writing to memory cannot fail
		a, b = (a+line.sum)%adlerModulus, (b+a*len(line.data)+line.weighted)%adlerModulus
		above = row
	}
	_ = e.deflate.Close()
	e.data.Write(binary.BigEndian.AppendUint32(nil, uint32(b<<16|a)))
	return e.data.Bytes()
}

// scanline is a row as PNG stores it, a filter byte and then RGB, and is updated only where a row
// differs from the last. It keeps its share of the checksum too: hash/adler32 would
// visit every byte, which takes nearly as long as compressing them.
type scanline struct {
	data     []byte
	sum      int // of the bytes
	weighted int // of each byte times its distance from the end
}

// set replaces the pixels from column x on.
func (l *scanline) set(x int, rgba []byte) {
	rgb, sum, weighted := l.data[1+3*x:], l.sum, l.weighted
	for ; len(rgba) >= 4 && len(rgb) >= 3; rgba, rgb = rgba[4:], rgb[3:] {
		r, g, b := int(rgba[0])-int(rgb[0]), int(rgba[1])-int(rgb[1]), int(rgba[2])-int(rgb[2])
		rgb[0], rgb[1], rgb[2] = rgba[0], rgba[1], rgba[2]
		sum += r + g + b
		weighted += (r+g+b)*len(rgb) - g - 2*b
	}
	l.sum, l.weighted = sum, weighted
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
