//go:build !cgo

package app_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAStaticBuildSaysThatItHasNoWindow(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"", "new.winnow"} {
		got := run(t.Context(), line)
		assert.Equal(t, 2, got.code)
		assert.Contains(t, got.stderr, "no window")
	}
	assert.NoFileExists(t, "new.winnow")
}
