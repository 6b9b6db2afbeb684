package modal

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"winnow/studio/look"
)

// PathField is a path that can be typed or browsed for. Nothing here uses Fyne's save dialog, which empties the chosen
// file before anyone can refuse.
type PathField struct {
	*look.Entry
	// Box is the object to place.
	Box fyne.CanvasObject
}

// Path returns the typed path, without the quotes that file managers copy, and with ~ as the home folder.
func (f *PathField) Path() string {
	path := strings.Trim(strings.TrimSpace(f.Text), `"'`)
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return path
}

// FolderField returns a field for a folder.
func (h *Host) FolderField(folder string) *PathField {
	f := &PathField{Entry: look.NewEntry("Folder")}
	f.Replace(folder)
	f.Box = h.browsable(f, f.Path, func() *dialog.FileDialog {
		return dialog.NewFolderOpen(func(chosen fyne.ListableURI, _ error) {
			if chosen != nil {
				f.SetText(chosen.Path())
			}
		}, h.Window)
	})
	return f
}

// FileField returns a field for an existing file. Browsing starts in folder and shows files with the given extensions.
func (h *Host) FileField(folder string, extensions ...string) *PathField {
	f := &PathField{Entry: look.NewEntry("Path of the file")}
	f.Box = h.browsable(f, func() string { return folder }, func() *dialog.FileDialog {
		picker := dialog.NewFileOpen(func(chosen fyne.URIReadCloser, _ error) {
			if chosen != nil {
				f.SetText(chosen.URI().Path())
				_ = chosen.Close()
			}
		}, h.Window)
		picker.SetFilter(storage.NewExtensionFileFilter(extensions))
		return picker
	})
	return f
}

func (h *Host) browsable(f *PathField, start func() string, newPicker func() *dialog.FileDialog) fyne.CanvasObject {
	browse := look.NewButton("Browse…", look.IconCollection, func() {
		picker := newPicker()
		if folder, err := storage.ListerForURI(storage.NewFileURI(start())); err == nil {
			picker.SetLocation(folder)
		}
		picker.SetView(dialog.ListView)
		picker.Show()
		picker.Resize(fyne.NewSize(820, 540))
	})
	return look.Row(look.Gap, look.Grow(f.Entry), browse)
}

// Destination is a folder and a name for something to be written.
type Destination struct {
	Folder *PathField
	Name   *look.Entry
	// Box is the object to place.
	Box fyne.CanvasObject
}

// NewDestination returns the fields of a destination.
func (h *Host) NewDestination(folder, name string) *Destination {
	d := &Destination{Folder: h.FolderField(folder), Name: look.NewEntry("Name")}
	d.Name.Replace(name)
	d.Box = look.Column(10, Field("Name", d.Name), Field("In the folder", d.Folder.Box))
	return d
}

// Path joins folder and name, and adds the extension if the name lacks it. A whole path typed as the name stands alone.
func (d *Destination) Path(extension string) (string, error) {
	name := (&PathField{Entry: d.Name}).Path()
	if name == "" {
		return "", errors.New("give it a name")
	}
	if !strings.HasSuffix(strings.ToLower(name), extension) {
		name += extension
	}
	if filepath.IsAbs(name) {
		return name, nil
	}
	return filepath.Abs(filepath.Join(d.Folder.Path(), name))
}
