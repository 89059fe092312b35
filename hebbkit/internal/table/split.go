package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file does the work of encoding/csv, which cannot say whether a cell was in quotes.
// R tells a missing value from the word NA in that way, and so does [Write].

// Limits on one row.
const (
	maxRowBytes = 4 << 20
	maxColumns  = 200_000
)

// noSeparator is that of a file with one column. No valid text has this byte.
const noSeparator = endOfCell

var errNotText = errors.New("this is not a text table; from a spreadsheet, save it as .xlsx or CSV UTF-8")

// A row is the cells of one record. One that was not in quotes has no spaces around it.
type row struct {
	number int // Rows count from 1 as in a spreadsheet, where a cell may have several lines.
	cells  []string
	quoted []bool
	// mended is true if a cell in quotes had others within it that were not doubled.
	mended bool
}

func (r *row) clone() row {
	return row{r.number, slices.Clone(r.cells), slices.Clone(r.quoted), r.mended}
}

// extent is the number of cells up to the last one that is not empty.
func (r *row) extent() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// filled counts the cells that are not empty.
func (r *row) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// A splitter cuts text into rows. Its row is the latest, whose slices it uses again.
type splitter struct {
	row
	text      string
	at        int
	separator byte
	// stops marks the bytes that end a cell without quotes.
	stops [256]bool
	// crlf is true once a row has ended as on Windows, where a line break within a cell has that form too.
	crlf bool
}

func newSplitter(text string, separator byte) *splitter {
	s := &splitter{text: text, separator: separator}
	for _, b := range []byte{separator, '\n', '\r', 0} {
		s.stops[b] = true
	}
	return s
}

// next moves to the next row, which may be blank. After the last it returns io.EOF.
func (s *splitter) next() error {
	if strings.HasPrefix(s.text[s.at:], byteOrderMark) { // A file that was pasted on brings its own.
		s.at += len(byteOrderMark)
	}
	if s.at == len(s.text) {
		return io.EOF
	}
	s.number++
	s.cells, s.quoted, s.mended = s.cells[:0], s.quoted[:0], false
	for start := s.at; ; s.at++ {
		if err := s.takeCell(); err != nil {
			return err
		}
		if s.at-start > maxRowBytes || len(s.cells) > maxColumns {
			return fmt.Errorf("row %d is over the limit of %d MB or %d columns", s.number, maxRowBytes>>20, maxColumns)
		}
		if s.at == len(s.text) || s.text[s.at] != s.separator {
			break
		}
	}
	if last := len(s.cells) - 1; s.separator == ' ' && last > 0 && s.cells[last] == "" && !s.quoted[last] {
		s.cells, s.quoted = s.cells[:last], s.quoted[:last] // Spaces at the end of a line separate nothing.
	}
	return s.endLine()
}

// endLine takes a line feed with any returns before it, or else one return.
func (s *splitter) endLine() error {
	const mostReturns = 2 // Python on Windows writes two, unless it is told not to.
	rest := s.text[s.at:]
	if rest == "" {
		return nil
	}
	if rest[0] == 0 {
		return errNotText
	}
	returns := 0
	for returns < min(mostReturns, len(rest)) && rest[returns] == '\r' {
		returns++
	}
	if returns < len(rest) && rest[returns] == '\n' {
		s.at += returns
		s.crlf = returns > 0
	}
	s.at++
	return nil
}

// takeCell stops at the byte that ends the cell.
func (s *splitter) takeCell() error {
	text, start := s.text, s.at
	for start < len(text) && text[start] == ' ' {
		start++
	}
	if start < len(text) && text[start] == '"' {
		return s.takeQuoted(start + 1)
	}
	s.takeBare(start)
	return nil
}

func (s *splitter) takeBare(start int) {
	text, end := s.text, start
	for end < len(text) && !s.stops[text[end]] {
		end++
	}
	cell := text[start:end]
	if cell != "" && (maybeSpace(cell[0]) || maybeSpace(cell[len(cell)-1])) {
		cell = strings.TrimSpace(cell)
	}
	s.take(cell, false, end)
}

func maybeSpace(b byte) bool { return b <= ' ' || b >= utf8.RuneSelf }

func (s *splitter) take(cell string, quoted bool, end int) {
	s.cells = append(s.cells, cell)
	s.quoted = append(s.quoted, quoted)
	s.at = end
}

// closes reports whether a quotation mark is the last thing in its cell, and where the cell then ends.
func (s *splitter) closes(quote int) (end int, ok bool) {
	end = quote + 1
	for end < len(s.text) && s.text[end] == ' ' && s.separator != ' ' {
		end++
	}
	return end, end == len(s.text) || s.stops[s.text[end]]
}

// takeQuoted starts after the opening quotation mark.
func (s *splitter) takeQuoted(start int) error {
	for quote := start; ; quote += 2 {
		offset := strings.IndexByte(s.text[quote:], '"')
		if offset < 0 {
			return s.mend(start)
		}
		quote += offset
		if strings.HasPrefix(s.text[quote:], `""`) {
			continue
		}
		end, ok := s.closes(quote)
		if !ok {
			return s.mend(start)
		}
		cell := strings.ReplaceAll(s.text[start:quote], `""`, `"`)
		if s.crlf {
			cell = strings.ReplaceAll(cell, "\r\n", "\n")
		}
		s.take(cell, true, end)
		return nil
	}
}

// mend reads a cell whose inner quotation marks were not doubled. It stays within the line, so that
// it cannot swallow rows, and the width of the row shows afterwards whether the columns could be told.
func (s *splitter) mend(start int) error {
	inner, unpaired := 0, -1
	s.mended = true
	for i := start; i < len(s.text) && s.text[i] != '\n' && s.text[i] != '\r'; i++ {
		if s.text[i] != '"' {
			continue
		}
		end, ok := s.closes(i)
		if ok && inner%2 == 0 { // Marks within a sentence come in pairs.
			s.take(s.text[start:i], true, end)
			return nil
		}
		if ok && unpaired < 0 {
			unpaired = i
		}
		inner++
		if unpaired >= 0 && inner > maxInnerQuotes {
			break
		}
	}
	switch {
	case unpaired >= 0:
		end, _ := s.closes(unpaired)
		s.take(s.text[start:unpaired], true, end)
	case inner > 0 && inner <= maxInnerQuotes: // The cell is not in quotes, but starts with a quotation.
		s.takeBare(start - 1)
	default:
		return fmt.Errorf("row %d has a stray or unclosed quotation mark; "+
			`put the whole value in quotes, and write "" for each one inside it`, s.number)
	}
	return nil
}

// maxInnerQuotes keeps the mending of a long row from taking quadratic time.
const maxInnerQuotes = 200

// sample returns the next rows that are not blank, and leaves the splitter where it is.
// A fault ends the sample, and shows when the rows are read.
func (s *splitter) sample() []row {
	const mostRows, mostCells, fewestRows = 200, 20_000, 10
	ahead := *s
	ahead.cells, ahead.quoted = nil, nil
	var rows []row
	for cells := 0; len(rows) < fewestRows || len(rows) < mostRows && cells < mostCells; cells += len(ahead.cells) {
		if ahead.next() != nil {
			break
		}
		if ahead.extent() > 0 {
			rows = append(rows, ahead.clone())
		}
	}
	return rows
}

// skip moves past so many rows, or to the end.
func (s *splitter) skip(rows int) error {
	for s.number < rows {
		if err := s.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}
