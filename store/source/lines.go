package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
)

// maxLine bounds the memory that a damaged file can take. Real lines stay below 200 kB.
const maxLine = 64 << 20

// lineTable is JSONL: a dataset folder's instances, or an export.
type lineTable struct {
	path      string
	instances bool
}

// scanLines splits at line ends and keeps them, so that offsets add up.
func scanLines(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		n, _, err := bufio.ScanLines(data, atEOF)
		if n == 0 {
			return 0, nil, err
		}
		return n, data[:n], err
	})
	return lines
}

// from yields the lines that aren't blank, unparsed, starting with the one at a locator.
func (t lineTable) from(at Locator) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		file, err := openRegular(t.path)
		if err != nil {
			yield(&Row{Err: err})
			return
		}
		defer func() { _ = file.Close() }()
		lines := scanLines(io.NewSectionReader(file, at.Offset, 1<<62))
		for ; lines.Scan(); at.Row++ {
			if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 && !yield(&Row{At: at, Line: bytes.Clone(line)}) {
				return
			}
			at.Offset += int64(len(lines.Bytes()))
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(&Row{At: at, Err: fmt.Errorf("the line is longer than the limit of %d MiB", maxLine>>20)})
		} else if err != nil {
			yield(&Row{At: at, Err: err})
		}
	}
}

func (t lineTable) parse(row *Row) *Row {
	if row.Err != nil {
		return row
	}
	var f fields
	if row.Err = explain(json.Unmarshal(row.Line, &f)); row.Err != nil {
		return row
	}
	if t.instances && f.Trace.Shard == "" {
		row.Err = errors.New("trace_ref is missing or empty")
	} else {
		row.Err = row.fill(&f)
	}
	return row
}

func (t lineTable) count() int {
	n := 0
	for range t.from(Locator{Row: 1}) {
		n++
	}
	return n
}

func (t lineTable) rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for row := range t.from(Locator{Row: 1}) {
			if !yield(t.parse(row)) {
				return
			}
		}
	}
}

func (t lineTable) row(at Locator) *Row {
	for row := range t.from(at) {
		return t.parse(row)
	}
	return &Row{Err: errNoRow}
}

func (lineTable) close() error { return nil }

var errNoRow = errors.New("the file has no such row")
