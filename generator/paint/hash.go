package paint

import (
	"image"

	"winnow/generator/internal/rowdiff"
)

// Hash returns the BLAKE3 hash of an image's size and pixels.
func Hash(img *image.RGBA) [32]byte {
	diff := rowdiff.Of(img)
	defer diff.Recycle()
	return diff.Hash()
}
