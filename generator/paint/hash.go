package paint

import (
	"encoding/binary"
	"image"
	"sync"

	"github.com/zeebo/blake3"

	"winnow/generator/internal/rowdiff"
)

var hashBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Hash returns the BLAKE3 hash of an image's size and pixels.
//
// What is hashed is the size and then, for each row, the number of spans that differ from the row
// above (zeros, for the first) and each span's offsets and pixels. The image can be rebuilt from
// that, so different images never hash the same bytes.
func Hash(img *image.RGBA) [32]byte {
	buffer := hashBuffers.Get().(*[]byte)
	defer hashBuffers.Put(buffer)
	data := (*buffer)[:0]
	number := func(n int) { data = binary.AppendUvarint(data, uint64(n)) }

	number(img.Rect.Dx())
	number(img.Rect.Dy())
	above := make([]byte, 4*img.Rect.Dx())
	var spans []rowdiff.Span
	for row := range rowdiff.Rows(img) {
		spans = rowdiff.Append(spans[:0], row, above)
		number(len(spans))
		for _, s := range spans {
			number(s.From)
			number(s.To)
			data = append(data, row[s.From:s.To]...)
		}
		above = row
	}
	*buffer = data
	return blake3.Sum256(data)
}
