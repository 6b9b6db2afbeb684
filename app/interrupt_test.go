//go:build unix

package app_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASignalLeavesNothingBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		finished := make(chan result, 1)
		go func() { finished <- run(t.Context(), "generate all --seeds 0-99999 --out out") }()
		require.Eventually(t, func() bool {
			images, err := filepath.Glob(".winnow-partial-*/new/out/images")
			return err == nil && len(images) > 0
		}, time.Minute, time.Millisecond)
		require.NoError(t, syscall.Kill(os.Getpid(), signal))

		got := <-finished
		assert.Equal(t, 130, got.code)
		assert.Contains(t, got.stderr, "interrupted")
		assert.Equal(t, map[string]string{".": ""}, tree(t, "."))
	}
}
