package table

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Reader holds one row at a time. Cells have no surrounding spaces, blank
// rows and repeated headers are passed over, and every row has the header's columns.
type Reader struct {
	// Header holds the column names. An index column's name may be empty.
	Header []string

	input     *input
	records   *csv.Reader
	numerals  []numerals // by column
	cells     []string
	row       int
	stay      bool // the next call of Next keeps the current row
	held      bool // and that of read
	namedUpTo int  // a row may stop short of the unnamed columns at the end
	err       error

	// What it takes to follow a repeated header.
	recognise         func([]string) int
	named             map[string]int // columns by lower-case name
	titles            [][]string
	numeric, rowNames bool
	from              []int // where each column is now, or -1; nil if nothing has moved
	width, namedNow   int
	moved             []string
}

// NewReader finds the header, which may have titles above it.
func NewReader(file io.Reader, o Options) (*Reader, error) {
	in, sample, err := openInput(file)
	if err != nil {
		return nil, err
	}
	l, err := findLayout(in, sample, o)
	if err != nil {
		return nil, err
	}
	r := &Reader{input: in, records: newRecords(in, l.separator), recognise: o.Recognise, titles: l.rows[:l.header], rowNames: l.hasRowNames()}
	r.records.ReuseRecord = true
	for range l.header + 1 {
		if !r.read() {
			return nil, cmp.Or(r.err, errEmpty)
		}
	}
	// A stray quote is harmless in a title, but among the data it could swallow rows.
	r.records.LazyQuotes = false
	if r.rowNames {
		r.cells = slices.Insert(r.cells, 0, "")
	}
	r.Header, r.namedUpTo = slices.Clone(r.cells), extent(r.cells)
	r.width, r.namedNow, r.named = len(r.Header), r.namedUpTo, map[string]int{}
	for i, name := range slices.Backward(r.Header) {
		if name != "" && !IsNumber(name) {
			r.named[strings.ToLower(name)] = i
		}
	}
	body := l.rows[l.header+1:]
	r.numeric = slices.ContainsFunc(body, func(row []string) bool { return slices.ContainsFunc(row, IsNumber) })
	if end := slices.IndexFunc(body, r.repeatsHeader); end >= 0 {
		body = body[:end] // the columns may move after it
	}
	r.numerals = findNumerals(l.rows[l.header:], body, l.separator, len(r.Header))
	return r, nil
}

// HeaderIsData makes Next start with the header row, for a file that turns out
// to have no names. Errors then give columns by number.
func (r *Reader) HeaderIsData() {
	r.Header, r.named, r.stay = make([]string, len(r.Header)), nil, true
}

// Next moves to the next row. It returns false at the end or on an error; see Err.
func (r *Reader) Next() bool {
	if r.stay {
		r.stay = false
		return true
	}
	if r.err != nil || !r.read() {
		return false
	}
	for r.repeatsTitle() || r.repeatsHeader(r.cells) {
		if !r.repeatsTitle() {
			r.err = r.follow(r.cells)
		}
		if r.err != nil || !r.read() {
			return false
		}
	}
	if extent(r.cells) == 1 && r.namedNow > 1 && (r.cells[0] == "END OF FILE" || r.cells[0] == "extraInfo") {
		return r.pastFooter()
	}
	width := r.width
	switch {
	case len(r.cells) < r.namedNow:
		r.err = fmt.Errorf("row %d has only %d of the table's %d columns: %s", r.row, len(r.cells), r.namedNow, Quote(strings.Join(r.cells, string(r.records.Comma))))
	case extent(r.cells) > width:
		r.err = fmt.Errorf("row %d has %d columns, but the table has %d; a value that contains %q must be in quotes", r.row, extent(r.cells), width, r.records.Comma)
	}
	for len(r.cells) < width {
		r.cells = append(r.cells, "")
	}
	if r.cells = r.cells[:width]; r.from != nil {
		r.moved = append(r.moved[:0], make([]string, len(r.Header))...)
		for i, from := range r.from {
			if from >= 0 {
				r.moved[i] = r.cells[from]
			}
		}
		r.cells = r.moved
	}
	return r.err == nil
}

// pastFooter passes over Gorilla's last line, or the pairs that PsychoPy lists
// below its trials. Another file may have been pasted on after either.
func (r *Reader) pastFooter() bool {
	for r.read() {
		if extent(r.cells) > 2 {
			r.held = true
			return r.Next()
		}
	}
	return false
}

// read fetches the next row that is not blank.
func (r *Reader) read() bool {
	if r.held {
		r.held = false
		return true
	}
	for {
		cells, err := r.records.Read()
		r.input.sinceRow = 0
		if err != nil {
			r.fail(err)
			return false
		}
		if r.input.clean(cells); extent(cells) > 0 {
			r.cells = cells
			r.row, _ = r.records.FieldPos(0)
			return true
		}
	}
}

func (r *Reader) fail(err error) {
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		r.err = fmt.Errorf(`row %d has a stray or unclosed quotation mark; put the whole value in quotes, and write "" for each one inside it`, parse.StartLine)
	} else if !errors.Is(err, io.EOF) {
		r.err = fmt.Errorf("after row %d: %w", r.row, err)
	}
}

// Err returns the error that stopped Next, if any.
func (r *Reader) Err() error { return r.err }

// Row is the line of the file on which the current row starts, counting from 1.
func (r *Reader) Row() int { return r.row }

// Text returns a cell of the current row. It shares memory with the whole
// row, so clone what is kept from a large file.
func (r *Reader) Text(column int) string { return r.cells[column] }

// Errorf returns an error that begins with the current row and the column.
func (r *Reader) Errorf(column int, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if r.Header[column] == "" {
		return fmt.Errorf("row %d, column %d: %w", r.row, column+1, err)
	}
	return fmt.Errorf("row %d, column %s: %w", r.row, Quote(r.Header[column]), err)
}

// Quote returns a cell in quotes and short enough for a message.
func Quote(cell string) string {
	const longest = 60
	if utf8.RuneCountInString(cell) > longest {
		return fmt.Sprintf("%.*q…", longest, cell)
	}
	return fmt.Sprintf("%q", cell)
}

// List quotes the first of some cells.
func List(cells []string) string {
	const most = 30
	var quoted []string
	for _, cell := range cells[:min(len(cells), most)] {
		quoted = append(quoted, Quote(cell))
	}
	if len(cells) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(cells)-most)
	}
	return strings.Join(quoted, ", ")
}

// extent is the number of cells up to the last one that is not empty.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func newRecords(text io.Reader, separator rune) *csv.Reader {
	records := csv.NewReader(text)
	records.Comma, records.FieldsPerRecord, records.LazyQuotes = separator, -1, true
	records.TrimLeadingSpace = separator != '\t' // which would swallow empty cells
	return records
}
