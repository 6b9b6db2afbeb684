//go:build !cgo

package app

import (
	"errors"

	"winnow/generator"
)

func openStudio(generator.Catalogue, string) error {
	return errors.New("this build has no window, as it was made without cgo: use 'make build' for one that has, " +
		"or see 'winnow --help' for the commands")
}
