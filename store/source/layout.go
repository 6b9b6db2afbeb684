package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// The names in a dataset folder.
const (
	InstancesFile = "train_instances.jsonl"
	ReportFile    = "build_report.json"
	TracesDir     = "traces"
	promptsDir    = "prompts"
)

// parquetDepth is how far below a folder Parquet files are looked for, as in data/train/x.parquet.
const parquetDepth = 3

// layout says where a dataset's rows are.
type layout struct {
	path   string
	files  []string // below path; one empty name if path is the file itself
	folder bool
}

// Recognizes reports whether a path is of a kind that Open takes: a folder, JSONL or Parquet.
func Recognizes(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir() || isParquet(name) || isJSONL(name)
}

func isParquet(name string) bool { return strings.EqualFold(filepath.Ext(name), ".parquet") }
func isJSONL(name string) bool   { return strings.EqualFold(filepath.Ext(name), ".jsonl") }

func find(name string) (layout, error) {
	full, err := filepath.Abs(name)
	if err != nil {
		return layout{}, err
	}
	info, err := os.Stat(full)
	switch {
	case err != nil:
		return layout{}, fmt.Errorf("%s can't be opened: %w", name, moved(err))
	case info.IsDir():
		return findBelow(full)
	case info.Name() == InstancesFile:
		return folderAt(filepath.Dir(full)), nil
	case info.Mode().IsRegular() && Recognizes(full):
		return layout{path: full, files: []string{""}}, nil
	}
	return layout{}, fmt.Errorf("%s is %w: give a dataset folder, a .jsonl export or a .parquet file", name, ErrNotDataset)
}

func folderAt(dir string) layout {
	return layout{path: dir, files: []string{InstancesFile}, folder: true}
}

func findBelow(dir string) (layout, error) {
	// TRACE writes datasets/<id>/ below its output folder, and people pick any of the three.
	for _, pattern := range []string{".", "datasets/*", "*"} {
		found, err := fs.Glob(os.DirFS(dir), path.Join(pattern, InstancesFile))
		if err != nil {
			return layout{}, err
		}
		for i := range found {
			found[i] = filepath.FromSlash(path.Dir(found[i]))
		}
		if len(found) == 1 {
			return folderAt(filepath.Join(dir, found[0])), nil
		} else if len(found) > 1 {
			return layout{}, fmt.Errorf("%s holds %d datasets; choose one: %s", dir, len(found), strings.Join(found, ", "))
		}
	}

	var files []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || strings.Count(name, "/")+1 >= parquetDepth) {
			return fs.SkipDir
		}
		if !entry.IsDir() && !hidden && isParquet(name) {
			files = append(files, name)
		}
		return nil
	})
	if err != nil {
		return layout{}, fmt.Errorf("%s: %w", dir, err)
	}
	if len(files) == 0 {
		return layout{}, fmt.Errorf("%s is %w: it holds no %s and no Parquet files", dir, ErrNotDataset, InstancesFile)
	}
	return layout{path: dir, files: files}, nil
}

// openRegular refuses pipes and devices, which could block for ever.
func openRegular(name string) (*os.File, error) {
	return openWith(os.Stat, os.Open, name)
}

// openInside opens a file that a dataset folder names. Neither the name nor a link may lead out of dir.
func openInside(dir, name string) (*os.File, error) {
	local := filepath.FromSlash(name)
	if !filepath.IsLocal(local) {
		return nil, errors.New("its path leaves the dataset's folder")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, moved(err)
	}
	defer func() { _ = root.Close() }()
	file, err := openWith(root.Stat, root.Open, local)
	// os.Root has no error value for this, so only what it can't be is known.
	if err != nil && !errors.Is(err, ErrMoved) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, errIrregular) {
		return nil, fmt.Errorf("its path leaves the dataset's folder through a link, or can't be followed: %w", err)
	}
	return file, err
}

var errIrregular = errors.New("it is not an ordinary file")

func openWith(stat func(string) (fs.FileInfo, error), open func(string) (*os.File, error), name string) (*os.File, error) {
	info, err := stat(name)
	if err != nil {
		return nil, moved(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	return open(name)
}
