// Package transfer has the dialogs that move items into and out of a workspace.
package transfer

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"

	"winnow/store/dataset"
	"winnow/studio/modal"
	"winnow/studio/session"
)

const folderPreference = "folder"

// Dialogs opens the dialogs for one session.
type Dialogs struct {
	Host    *modal.Host
	Session *session.Session
}

// LastFolder is where the user last read or wrote a file, or at first the working folder.
func LastFolder() string {
	working, _ := os.Getwd()
	return fyne.CurrentApp().Preferences().StringWithFallback(folderPreference, working)
}

// RememberFolder makes the folder of a file the LastFolder.
func RememberFolder(file string) {
	if path, err := filepath.Abs(file); err == nil {
		fyne.CurrentApp().Preferences().SetString(folderPreference, filepath.Dir(path))
	}
}

// Run does a job behind a progress bar. If it succeeds, from is closed and the report shown under the title done;
// otherwise from stays, so that the user can mend the cause. from may be nil.
func (t Dialogs) Run(from *modal.Dialog, doing, done string, job session.Job) {
	var bar *modal.Progress
	cancel := t.Session.Run(job, func(n, total int) { bar.Set(n, total) }, func(report string, err error) {
		bar.Close()
		if errors.Is(err, context.Canceled) {
			err = errors.New("cancelled; nothing was changed")
		}
		if from != nil {
			from.Finish(err)
		} else if err != nil {
			t.Host.Tell(doing+" stopped", modal.Sentence(err))
		}
		if err == nil {
			t.Host.Tell(done, report)
		}
	})
	bar = t.Host.ShowProgress(doing, cancel)
}

// withTarget calls write with a target that can be written, asking first if that replaces something.
func (t Dialogs) withTarget(from *modal.Dialog, target dataset.Target, write func(dataset.Target)) {
	switch err := target.Check(); {
	case errors.Is(err, dataset.ErrExists):
		t.Host.Confirm("Replace it?", target.Path+" exists already.", "Replace", func() {
			target.Force = true
			t.withTarget(from, target, write)
		})
	case err != nil:
		from.Complain(err)
	default:
		RememberFolder(target.Path)
		write(target)
	}
}
