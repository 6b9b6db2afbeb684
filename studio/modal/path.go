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
	f.Box = look.Row(look.Gap, look.Grow(f.Entry), h.folderButton("Browse…", f, f.Path))
	return f
}

// FileField returns a field for an existing file. Browsing starts in folder and shows files with the given extensions.
func (h *Host) FileField(folder string, extensions ...string) *PathField {
	f := &PathField{Entry: look.NewEntry("Path of the file")}
	f.Box = look.Row(look.Gap, look.Grow(f.Entry), h.fileButton("Browse…", f, folder, extensions))
	return f
}

// FileOrFolderField is a FileField that can browse for a folder too.
func (h *Host) FileOrFolderField(folder string, extensions ...string) *PathField {
	f := &PathField{Entry: look.NewEntry("Path of a file or a folder")}
	f.Box = look.Row(look.Gap, look.Grow(f.Entry),
		h.fileButton("File…", f, folder, extensions), h.folderButton("Folder…", f, func() string { return folder }))
	return f
}

func (h *Host) folderButton(label string, f *PathField, start func() string) fyne.CanvasObject {
	return look.NewButton(label, look.IconCollection, func() {
		browse(start(), dialog.NewFolderOpen(func(chosen fyne.ListableURI, _ error) {
			if chosen != nil {
				f.SetText(chosen.Path())
			}
		}, h.Window))
	})
}

func (h *Host) fileButton(label string, f *PathField, start string, extensions []string) fyne.CanvasObject {
	return look.NewButton(label, look.IconSearch, func() {
		picker := dialog.NewFileOpen(func(chosen fyne.URIReadCloser, _ error) {
			if chosen != nil {
				f.SetText(chosen.URI().Path())
				_ = chosen.Close()
			}
		}, h.Window)
		picker.SetFilter(storage.NewExtensionFileFilter(extensions))
		browse(start, picker)
	})
}

func browse(start string, picker *dialog.FileDialog) {
	if folder, err := storage.ListerForURI(storage.NewFileURI(start)); err == nil {
		picker.SetLocation(folder)
	}
	picker.SetView(dialog.ListView)
	picker.Show()
	picker.Resize(fyne.NewSize(820, 540))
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
