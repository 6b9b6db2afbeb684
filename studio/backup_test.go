package studio

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"winnow/store"
	"winnow/tasks"
)

func TestATruncatedWorkspaceIsOfferedItsBackup(t *testing.T) {
	desktop := newDesktop(t, 1)
	path := filepath.Join(desktop.home, "work.winnow")
	w := desktop.launch(path)
	w.atSeed(0)
	w.key("b")
	w.see("My set: 0 / 1 reviewed")
	w.quit()

	w = desktop.launch("")
	w.until("a backup has been made", func(screen) bool {
		_, made := store.NewestBackup(path, tasks.Catalogue())
		return made
	})
	w.quit()
	require.NoError(t, os.Truncate(path, 9000))

	w = desktop.launch("")
	w.see("truncated")
	w.click("Restore")
	w.dismiss("The damaged file is kept")
	w.see("My set: 0 / 1 reviewed")
	w.quit()
}
