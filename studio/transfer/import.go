package transfer

import (
	"context"
	"errors"
	"strings"

	"winnow/store"
	"winnow/studio/look"
	"winnow/studio/modal"
)

// Import opens the dialog that imports a seed list, with a path filled in if one is given.
func (t Dialogs) Import(path string) {
	file := t.Host.FileField(LastFolder(), ".csv", ".tsv", ".txt")
	file.Replace(path)
	collection := look.NewEntry("Named after the file")
	var d *modal.Dialog
	d = t.Host.Show("Import a seed list", modal.Wide, look.Column(10,
		look.Paragraph("Each item is rebuilt and compared with its fingerprint. Verdicts, boxes and notes are merged with those here."),
		modal.Field("Seed list", file.Box),
		modal.Field("Into the collection", collection),
	), "Import", func() {
		path, into := file.Path(), strings.TrimSpace(collection.Text)
		if path == "" {
			d.Complain(errors.New("choose a file first"))
			return
		}
		RememberFolder(path)
		var report store.ImportReport
		d.OnClose = func() {
			if report.Collection != "" {
				t.Session.OpenCollection(report.Collection)
			}
		}
		t.Run(d, "Importing", "Imported", func(ctx context.Context, progress store.Progress) (string, error) {
			list, err := store.ReadSeedList(path, t.Session.Catalogue)
			if err != nil {
				return "", err
			}
			report, err = t.Session.Workspace.ImportSeedList(ctx, list, into, progress)
			return report.String(), err
		})
	})
	d.Bind(file.Entry, collection)
}
