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
}

var encoders = sync.Pool{New: func() any {
	deflate, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an invalid level
	return &encoder{deflate: deflate}
}}

// Encode returns img, which must not be empty, as an 8-bit RGB PNG. Alpha is ignored.
// Equal pixels give equal bytes.
func Encode(img *image.RGBA) []byte {
	diff := rowdiff.Of(img)
	defer diff.Recycle()
	return EncodeDiff(diff)
}

// EncodeDiff is Encode for an image whose rows have been compared already.
func EncodeDiff(diff *rowdiff.Diff) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	data := e.compress(diff)

	header := binary.BigEndian.AppendUint32(nil, uint32(diff.Width))
	header = binary.BigEndian.AppendUint32(header, uint32(diff.Height))
	out := append(make([]byte, 0, len(data)+64), signature...)
	out = appendChunk(out, "IHDR", append(header, rgb8...))
	out = appendChunk(out, "IDAT", data)
	return appendChunk(out, "IEND", nil)
}

// compress returns the zlib stream of the rows. They are unfiltered, which suits flat artwork best.
func (e *encoder) compress(diff *rowdiff.Diff) []byte {
	e.data.Reset()
	e.data.WriteString(zlibHeader)
	e.deflate.Reset(&e.data)

	size := 1 + 3*diff.Width
	line := scanline{data: make([]byte, size)}
	a, b := 1, 0 // the halves of the Adler-32 checksum
	rows := diff.Rows()
	for range diff.Height {
		for range rows.Row() {
			line.set(rows.Span())
		}
		_, _ = e.deflate.Write(line.data) // writing to memory cannot fail
		a, b = (a+line.sum)%adlerModulus, (b+a*size+line.weighted)%adlerModulus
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

// set replaces the pixels from column x on, two at a time.
func (l *scanline) set(x int, rgba []byte) {
	const (
		// Alternate bytes of the six, in 16-bit lanes. A product's top lane sums them, each with a weight.
		lanes       = 0x0000_00FF_00FF_00FF
		ones        = 0x0001_0001_0001_0000
		evenOffsets = 0x0000_0002_0004_0000
		oddOffsets  = 0x0001_0003_0005_0000
	)
	data, at, sum, weighted := l.data, 1+3*x, l.sum, l.weighted
	end := len(data)
	for i := 0; i+8 <= len(rgba); i, at = i+8, at+6 {
		word := data[at : at+6 : at+6]
		was := uint64(binary.LittleEndian.Uint32(word)) | uint64(binary.LittleEndian.Uint16(word[4:]))<<32
		now := binary.LittleEndian.Uint64(rgba[i : i+8 : i+8])
		now = now&0xFFFFFF | now>>8&0xFFFFFF_000000
		binary.LittleEndian.PutUint32(word, uint32(now))
		binary.LittleEndian.PutUint16(word[4:], uint16(now>>32))

		// Each change is raised by 255, so that no lane borrows from the next.
		even, odd := now&lanes+^was&lanes, now>>8&lanes+^was>>8&lanes
		change := int((even+odd)*ones>>48) - 6*0xFF
		sum += change
		weighted += change*(end-at) - int((even*evenOffsets+odd*oddOffsets)>>48) + 15*0xFF
	}
	if len(rgba)%8 != 0 {
		for i, now := range rgba[len(rgba)-4:][:3] {
			change := int(now) - int(data[at+i])
			data[at+i] = now
			sum += change
			weighted += change * (end - at - i)
		}
	}
	l.sum, l.weighted = sum, weighted
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
