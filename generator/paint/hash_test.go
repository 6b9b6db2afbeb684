package paint

import (
	"image"

	"winnow/generator/internal/rowdiff"
)

// hash returns the BLAKE3 hash of an image's size and pixels.
func hash(img *image.RGBA) [32]byte {
	diff := rowdiff.Of(img)
	defer diff.Recycle()
	return diff.Hash()
}
