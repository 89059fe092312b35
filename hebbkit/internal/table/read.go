package table

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const maxColumns = 20_000

// readFile tells the format from the content, since JATOS saves JSON as .txt.
func readFile(path string, o Options) (t *Table, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	content := bufio.NewReaderSize(file, 1<<16)
	start, _ := content.Peek(512) // a fault shows when the file is read
	switch {
	case strings.EqualFold(filepath.Ext(path), ".npz"):
		t, err = readArrays(path)
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		t, err = readWorkbook(path, o)
	case startsJSON.Match(start):
		t, err = readJSON(content, o)
	default:
		t, err = readText(content, o)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t.Files[0].Path = path
	return t, nil
}

func readText(text io.Reader, o Options) (*Table, error) {
	rows, err := NewReader(text, o)
	if err != nil {
		return nil, err
	}
	t := &Table{Files: []File{{HeaderRow: rows.Row()}}, lines: []int32{}}
	for i, name := range rows.Header {
		t.Columns = append(t.Columns, &Column{Name: Unguard(name), numerals: &rows.numerals[i]})
	}
	// One core splits the rows while another packs their cells.
	const batchSize = 1 << 12
	full := make(chan []string, 2)
	go func() {
		defer close(full)
		var batch []string
		for ; rows.Next(); t.Rows++ {
			if batch, t.lines = append(batch, rows.cells...), append(t.lines, int32(rows.row)); len(batch) >= batchSize {
				full <- batch
				batch = make([]string, 0, len(batch))
			}
		}
		full <- batch
	}()
	for batch := range full {
		for row := range slices.Chunk(batch, len(t.Columns)) {
			for i, c := range t.Columns {
				c.Add(o.value(row[i]))
			}
		}
	}
	if rows.Err() != nil {
		return nil, rows.Err()
	}
	t.dropNotes()
	return t, nil
}

// MissingText is how R and pandas print missing text, where NA could be a word.
const MissingText = "<NA>"

// value is a cell as it was meant.
func (o *Options) value(cell string) string {
	for _, mark := range o.Missing {
		if Same(cell, mark) {
			return ""
		}
	}
	if cell == MissingText {
		return ""
	}
	return Unguard(cell)
}

// Same reports whether two cells differ at most in letter case, or in how a number is written.
func Same(a, b string) bool {
	if x, isNumber := parseNumber(b); isNumber && !IsIdentifier(a) && !IsIdentifier(b) {
		if y, isNumber := parseNumber(a); isNumber && x == y {
			return true
		}
	}
	return strings.EqualFold(a, strings.TrimSpace(b))
}

// IsIdentifier reports whether digits would not survive as a number: 007, or more than a float holds.
func IsIdentifier(text string) bool {
	return len(text) > 1 && (text[0] == '0' || len(text) > 15) && strings.Trim(text, "0123456789") == ""
}

// Guard puts an apostrophe before text that a spreadsheet would run as a formula.
func Guard(text string) string {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return "'" + text
		}
	}
	return text
}

// Unguard undoes [Guard].
func Unguard(text string) string {
	if text != "" && text[0] == '\'' && Guard(text[1:]) == text {
		return text[1:]
	}
	return text
}

// dropNotes drops what a spreadsheet holds beside its table: the columns to the
// right of an empty one without a name, unless they have a name and values.
func (t *Table) dropNotes() {
	gap := slices.IndexFunc(t.Columns[1:], func(c *Column) bool { return c.Name == "" && c.blank() }) + 1
	if gap == 0 {
		return
	}
	filled := func(columns ...*Column) []bool {
		rows := make([]bool, t.Rows)
		for _, c := range columns {
			for row, cell := range c.Cells() {
				rows[row] = rows[row] || cell.Text != ""
			}
		}
		return rows
	}
	beside := t.Columns[gap:]
	noteInHeader := slices.ContainsFunc(beside, func(c *Column) bool { return IsNumber(c.Name) }) &&
		!slices.ContainsFunc(beside, func(c *Column) bool { return !slices.Contains(filled(c), false) })
	noted := filled(beside...)
	t.Columns = append(t.Columns[:gap], slices.DeleteFunc(beside, func(c *Column) bool { return noteInHeader || c.Name == "" || c.blank() })...)
	kept := filled(t.Columns...)
	for row := range kept {
		kept[row] = kept[row] || !noted[row]
	}
	if slices.Contains(kept, false) {
		t.keep(kept)
	}
}
