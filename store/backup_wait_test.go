package store

import (
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/generator/gentest"
)

func TestABackupMakesWayForACommitThatGrowsTheFile(t *testing.T) {
	w, err := Create(filepath.Join(t.TempDir(), "w.winnow"), gentest.Catalogue)
	require.NoError(t, err)
	committed, started := make(chan error), false
	slowDisk := writerFunc(func(data []byte) (int, error) {
		if !started {
			started = true
			go func() { committed <- w.SetWindowState(make([]byte, 1<<20)) }()
			for w.committing.Load() == nil {
				time.Sleep(time.Millisecond)
			}
		}
		return len(data), nil
	})
	assert.ErrorIs(t, w.copyTo(t.Context(), slowDisk, -1), errCommitWaits)
	require.NoError(t, <-committed)
	assert.NoError(t, w.copyTo(t.Context(), io.Discard, -1))
	require.NoError(t, w.Close())
}
