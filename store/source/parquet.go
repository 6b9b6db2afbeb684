package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"sort"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/parquet-go/parquet-go"

	"winnow/store/dataset"
)

// parquetTable is a Parquet file, opened when it is first needed and again when it has changed.
type parquetTable struct {
	path  string
	pages *pageCache

	mu      sync.Mutex
	current *parquetFile
	handles []*os.File // Reads may still be using the older ones.
}

type parquetFile struct {
	info   fs.FileInfo
	groups []rowGroup
	rows   int
}

// A rowGroup has its columns by name. The fields of a list of structs are named like "images.path".
type rowGroup struct {
	first, rows int
	columns     map[string]*chunk
}

// requiredColumns lists, for each thing that a row needs, the columns that can give it.
var requiredColumns = [][]string{
	{"instance_id"}, {"task"}, {"domain"}, {"answer_gt"}, {"annotation_gt"},
	{"prompt_answer", "prompt_answer_only"}, {"prompt_answer_and_annotation"}, {"images", "images.bytes", "images.path"},
}

func (t *parquetTable) open() (*parquetFile, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if info, err := os.Stat(t.path); err == nil && t.current != nil && unchanged(t.current.info, info) {
		return t.current, nil
	}
	file, err := openRegular(t.path)
	if err != nil {
		return nil, err
	}
	opened, err := readFooter(file, t.pages)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	t.current, t.handles = opened, append(t.handles, file)
	return opened, nil
}

func readFooter(file *os.File, pages *pageCache) (_ *parquetFile, err error) {
	defer damaged(&err)
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	footer, err := parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, fmt.Errorf("the file is cut short or isn't Parquet, so none of its rows can be read: %w", err)
	}
	f := &parquetFile{info: info}
	for _, stored := range footer.Metadata().RowGroups {
		group := rowGroup{first: f.rows, rows: int(stored.NumRows), columns: map[string]*chunk{}}
		for i := range stored.Columns {
			meta := &stored.Columns[i].MetaData
			leaf, ok := footer.Schema().Lookup(meta.PathInSchema...)
			if !ok {
				return nil, errors.New("the file's columns don't match its schema")
			}
			name := meta.PathInSchema[0]
			if n := len(meta.PathInSchema); n > 1 {
				name += "." + meta.PathInSchema[n-1]
			}
			group.columns[name] = &chunk{
				file: file, cache: pages, meta: meta, rows: group.rows,
				maxRepetition: leaf.MaxRepetitionLevel, maxDefinition: leaf.MaxDefinitionLevel,
			}
		}
		f.groups, f.rows = append(f.groups, group), f.rows+group.rows
	}
	return f, nil
}

// damaged turns a panic into an error. The Parquet decoders trust the lengths that a file gives them.
func damaged(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the file is damaged: %v", cause)
	}
}

func (t *parquetTable) count() int {
	f, err := t.open()
	if err != nil {
		return 0
	}
	return f.rows
}

func (t *parquetTable) rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		f, err := t.open()
		if err != nil {
			yield(&Row{Err: err})
			return
		}
		for _, group := range f.groups {
			if err := group.checkColumns(); err != nil {
				yield(&Row{At: Locator{Row: group.first + 1}, Err: err})
				return
			}
			for i := range group.rows {
				if !yield(group.row(i)) {
					return
				}
			}
		}
	}
}

func (t *parquetTable) row(at Locator) *Row {
	f, err := t.open()
	if err != nil {
		return &Row{Err: err}
	}
	if at.Row < 1 || at.Row > f.rows {
		return &Row{Err: errNoRow}
	}
	group := f.groups[sort.Search(len(f.groups), func(i int) bool { return f.groups[i].first >= at.Row })-1]
	return group.row(at.Row - 1 - group.first)
}

func (t *parquetTable) close() (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, file := range t.handles {
		err = errors.Join(err, file.Close())
	}
	t.current, t.handles = nil, nil
	return err
}

func (g rowGroup) checkColumns() error {
next:
	for _, names := range requiredColumns {
		for _, name := range names {
			if g.columns[name] != nil {
				continue next
			}
		}
		return fmt.Errorf("the column %s is missing", names[0])
	}
	return nil
}

func (g rowGroup) row(i int) *Row {
	c := cells{group: g, row: i}
	f := fields{
		ID: c.text("instance_id"), Task: c.text("task"), Domain: c.text("domain"), Scene: c.text("scene_id"), Query: c.text("query_id"),
		Images: []dataset.ImageRef{{Path: c.text("images.path"), Hash: c.text("image_hash")}}, Variant: c.text("scene_variant"),
		PromptAnswer: c.text("prompt_answer"), PromptAnswerOnly: c.text("prompt_answer_only"), PromptBoth: c.text("prompt_answer_and_annotation"),
		Generator: c.text("generator"), Key: c.text("key"), Fingerprint: c.text("fingerprint"), Split: c.text("split"), PairID: c.text("pair_id"),
	}
	decodeCell(&c, "answer_gt", &f.Answer)
	decodeCell(&c, "annotation_gt", &f.Annotation)
	decodeCell(&c, "reward_contract", &f.Contract)
	decodeCell(&c, "trace_ref", &f.Trace)
	decodeCell(&c, "recipe", &f.Recipe)
	decodeCell(&c, "facts", &f.Facts)
	for _, name := range []string{"image_sizes_exported", "image_sizes"} {
		if stated := (size{c.number(name + ".width"), c.number(name + ".height")}); stated != (size{}) {
			f.Sizes = append(f.Sizes, stated)
		}
	}

	row := &Row{At: Locator{Row: g.first + i + 1}, Err: c.err}
	if images := g.columns["images.bytes"]; images != nil {
		row.embedded = func() (*io.SectionReader, error) { return images.cell(i) }
	}
	if row.Err == nil {
		row.Err = row.fill(&f)
	}
	return row
}

// cells reads one row and keeps the first error. A null and an absent column both give the zero value.
type cells struct {
	group rowGroup
	row   int
	err   error
}

func (c *cells) fail(name string, err error) {
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("the column %s: %w", name, err)
	}
}

func (c *cells) text(name string) string {
	column := c.group.columns[name]
	if column == nil || c.err != nil {
		return ""
	}
	cell, err := column.cell(c.row)
	if cell == nil {
		c.fail(name, err)
		return ""
	}
	data := make([]byte, cell.Size())
	_, err = io.ReadFull(cell, data)
	c.fail(name, err)
	return string(data)
}

func (c *cells) number(name string) int {
	text := c.text(name)
	if text == "" {
		return 0
	}
	n, err := strconv.Atoi(text)
	c.fail(name, err)
	return n
}

func decodeCell[T any](c *cells, name string, into *T) {
	if text := c.text(name); text != "" {
		c.fail(name, explain(json.Unmarshal([]byte(text), into)))
	}
}
