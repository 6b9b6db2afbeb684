package source

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"

	"winnow/store/dataset"
)

const (
	maxPixels = 64_000_000
	// maxFile is more than an image of maxPixels needs, even uncompressed.
	maxFile = 5 * maxPixels
)

func checkSize(width, height int) error {
	if width <= 0 || height <= 0 {
		return fmt.Errorf("it is %d×%d pixels, which is no size", width, height)
	}
	if width > maxPixels/height {
		return fmt.Errorf("it is %d×%d pixels, over the limit of 64 megapixels", width, height)
	}
	return nil
}

func readHeader(r io.Reader) (dataset.Image, error) {
	config, format, err := image.DecodeConfig(r)
	if errors.Is(err, image.ErrFormat) || err == nil && format != "png" && format != "jpeg" {
		return dataset.Image{}, errors.New("it is neither PNG nor JPEG")
	} else if err != nil {
		return dataset.Image{}, fmt.Errorf("its header is damaged: %w", err)
	}
	return dataset.Image{Format: format, Width: config.Width, Height: config.Height}, checkSize(config.Width, config.Height)
}

// measure gives a row's record the size in its image's header. A size that the row states may be wrong.
func (s *Source) measure(row *Row) error {
	return s.withImage(row, func(r *io.SectionReader) error {
		found, err := readHeader(r)
		if err != nil {
			return err
		}
		if err := row.hasSize(found); err != nil {
			return err
		}
		row.Record.Image.Width, row.Record.Image.Height = found.Width, found.Height
		return nil
	})
}

// Image reads a row's image file. It is safe to decode: its header gives at most 64 megapixels.
func (s *Source) Image(row *Row) (found dataset.Image, err error) {
	err = s.withImage(row, func(r *io.SectionReader) error {
		if r.Size() > maxFile {
			return fmt.Errorf("its file has %d MB, which is too large", r.Size()/1e6)
		}
		data := make([]byte, r.Size())
		if _, err := io.ReadFull(r, data); err != nil {
			return err
		}
		found, err = readHeader(bytes.NewReader(data))
		found.Data, found.Hash = data, dataset.Hash(data)
		return err
	})
	return found, err
}

// Describes checks an image against the hash and the size that the row states, if it does.
func (row *Row) Describes(found dataset.Image) error {
	if hash := row.Record.Image.Hash; hash != "" && hash != found.Hash {
		return row.imageError(errors.New("it doesn't match its image_hash"))
	}
	return row.imageError(row.hasSize(found))
}

func (row *Row) hasSize(found dataset.Image) error {
	stated := row.Record.Image
	if (stated.Width != 0 || stated.Height != 0) && (stated.Width != found.Width || stated.Height != found.Height) {
		return fmt.Errorf("it is %d×%d pixels, and the row says %d×%d", found.Width, found.Height, stated.Width, stated.Height)
	}
	return nil
}

func (row *Row) imageError(err error) error {
	if err == nil {
		return nil
	}
	if row.imagePath == "" {
		return fmt.Errorf("the image: %w", err)
	}
	return fmt.Errorf("the image %q: %w", row.imagePath, err)
}

func (s *Source) withImage(row *Row, use func(*io.SectionReader) error) (err error) {
	defer func() { err = row.imageError(err) }()
	if row.embedded != nil {
		if data, err := row.embedded(); err != nil {
			return err
		} else if data != nil {
			return use(data)
		}
	}
	file, err := s.openLinked(row)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return use(io.NewSectionReader(file, 0, info.Size()))
}

// openLinked confines a dataset folder to itself. An export lies beside the folder that holds its
// images, so its paths may lead anywhere.
func (s *Source) openLinked(row *Row) (*os.File, error) {
	switch name := filepath.FromSlash(row.imagePath); {
	case name == "":
		return nil, errors.New("it has neither bytes nor a path")
	case s.folder:
		return openInside(s.path, row.imagePath)
	case filepath.IsAbs(name):
		return openRegular(name)
	default:
		return openRegular(filepath.Join(filepath.Dir(s.pathOf(row.At.File)), name))
	}
}
