// Package table reads CSV files as people and spreadsheets save them, and writes text that spreadsheets leave alone.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on input, far above real use.
const (
	MaxBytes     = 2 << 30
	MaxCellBytes = 1 << 20
	maxTitleRows = 100
)

const separators = ",;\t|"

// Error locates a fault in a table. Rows count from 1 as in a spreadsheet, the header included.
type Error struct {
	Row    int
	Column string // empty when the whole row is at fault
	Err    error
}

func (e *Error) Error() string {
	if e.Column == "" {
		return fmt.Sprintf("row %d: %v", e.Row, e.Err)
	}
	return fmt.Sprintf("row %d, column %s: %v", e.Row, e.Column, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Row is one row below the header. It is valid only during the call that receives it.
type Row struct {
	Number  int
	cells   []string
	columns map[string]int
}

// Cell returns the trimmed content of a column, or "" if the table lacks it.
func (r Row) Cell(column string) string {
	if i, ok := r.columns[column]; ok && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// Layout names the columns that a reader uses, in lower case with underscores. Others are ignored.
type Layout struct {
	Columns  []string
	Required []string // the header is the first row that has all of these
}

// Read calls use for each row that isn't blank.
func (l Layout) Read(r io.Reader, use func(Row) error) error {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes))
	if err != nil {
		return err
	}
	if len(data) == MaxBytes {
		return fmt.Errorf("the file is larger than the limit of %d GiB", MaxBytes>>30)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return errors.New("the file is empty")
	}
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	offset, number := 0, 0
	for line := range bytes.Lines(data) {
		if number++; number > maxTitleRows {
			break
		}
		for _, separator := range separators {
			header, err := newReader(line, separator).Read()
			if header = names(header); err == nil && containsAll(header, l.Required) {
				return l.readRows(data[offset+len(line):], separator, header, number, use)
			}
		}
		offset += len(line)
	}
	return fmt.Errorf("no header row names the columns %s; the file must be CSV text in UTF-8", strings.Join(l.Required, " and "))
}

func (l Layout) readRows(data []byte, separator rune, header []string, headerRow int, use func(Row) error) error {
	row := Row{Number: headerRow, columns: map[string]int{}}
	for i, name := range header {
		if _, twice := row.columns[name]; twice {
			return &Error{headerRow, name, errors.New("the header names this column twice")}
		}
		if slices.Contains(l.Columns, name) {
			row.columns[name] = i
		}
	}
	reader := newReader(data, separator)
	lastLine, lastWasFull := 0, false
	for {
		cells, err := reader.Read()
		if err == io.EOF {
			return nil
		}
		if bad := (*csv.ParseError)(nil); errors.As(err, &bad) {
			return &Error{Row: row.Number + bad.StartLine - lastLine, Err: fmt.Errorf("%w; is the file cut off, or a quotation mark out of place?", bad.Err)}
		} else if err != nil {
			return err
		}
		// A spreadsheet counts blank lines as rows, and the line breaks inside a cell not at all.
		line, _ := reader.FieldPos(0)
		row.Number += line - lastLine
		lastLine = line
		for i, cell := range cells {
			lastLine += strings.Count(cell, "\n")
			cells[i] = strings.TrimSpace(cell)
		}
		if !slices.ContainsFunc(cells, isFilled) || slices.Equal(names(cells[:1]), header[:1]) && slices.Equal(names(cells), header) {
			continue // blank, or the header of a second file joined to the first
		}
		if lastWasFull && len(cells) < len(header) && reader.InputOffset() == int64(len(data)) && data[len(data)-1] != '\n' {
			return &Error{Row: row.Number, Err: errors.New("the file is cut off in the middle of this row")}
		}
		row.cells, lastWasFull = cells, len(cells) >= len(header)
		if err := row.check(header); err != nil {
			return err
		}
		if err := use(row); err != nil {
			return err
		}
	}
}

func (r Row) check(header []string) error {
	for i, cell := range r.cells {
		if i >= len(header) {
			if cell != "" {
				return &Error{Row: r.Number, Err: fmt.Errorf("%d cells under a header of %d; a cell that holds the separator needs quotation marks", len(r.cells), len(header))}
			}
			continue
		}
		if _, used := r.columns[header[i]]; used && !utf8.ValidString(cell) {
			return &Error{r.Number, header[i], errors.New("the text isn't UTF-8; save the file as CSV UTF-8")}
		}
		if len(cell) > MaxCellBytes {
			return &Error{r.Number, header[i], fmt.Errorf("the cell is longer than the limit of %d MiB", MaxCellBytes>>20)}
		}
	}
	return nil
}

func newReader(data []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
	r.TrimLeadingSpace = separator != '\t' // with tabs it would swallow empty cells
	return r
}

// names spells header cells as Layout does: "Reviewed at" is reviewed_at.
func names(cells []string) []string {
	out := make([]string, len(cells))
	for i, cell := range cells {
		out[i] = strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(cell, "-", " "))), "_")
	}
	return out
}

func containsAll(have, want []string) bool {
	return !slices.ContainsFunc(want, func(name string) bool { return !slices.Contains(have, name) })
}

func isFilled(cell string) bool { return cell != "" }
