package studio

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnAuditFindingLeadsToItsItemsAndShowsBeforeExport(t *testing.T) {
	desktop := newDesktop(t, 1)
	// One puzzle, in two themes, among others.
	list := "task,seed,params,split,verdict,reviewer\n" +
		`same_region,1,"{""theme"":""light""}",train,approved,reviewer-b` + "\n" +
		`same_region,1,"{""theme"":""dark""}",train,approved,reviewer-b` + "\n" +
		"same_region,2,,train,approved,reviewer-b\nsame_region,3,,test,approved,reviewer-b\n"
	require.NoError(t, os.WriteFile(filepath.Join(desktop.home, "list.csv"), []byte(list), 0o600))
	w := desktop.launch("")
	w.atSeed(0)
	w.see("passed")
	w.key("ctrl+i")
	w.write("list.csv")
	w.key("Return")
	w.dismiss("4 new")
	w.key("ctrl+e")
	w.see("1 fault found")
	w.key("Escape", "i")
	w.see("1 fault found")
	w.click("Show")
	w.see(" of 2 ")
	w.quit()
}
