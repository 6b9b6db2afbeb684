//go:build cgo

package app

import (
	"winnow/generator"
	"winnow/studio"
)

func openStudio(catalogue generator.Catalogue, workspacePath string) error {
	return studio.Run(catalogue, workspacePath)
}
