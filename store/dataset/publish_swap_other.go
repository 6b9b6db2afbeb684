//go:build !linux

package dataset

import "errors"

func swap(_, _ string) error { return errors.ErrUnsupported }
