package table

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"
)

// A Table is columns of text, with the place that each row came from.
type Table struct {
	Columns []*Column
	Rows    int
	Files   []File
	Origin  *Column  // names the rows' files, if there could be several
	notices []string // of what was passed over

	lines []int32 // nil if rows are simply counted from 1
}

// A File holds the rows from First on.
type File struct {
	Path      string
	First     int
	HeaderRow int
}

// A Column packs its cells into a few strings, and so takes about as much memory as its file.
type Column struct {
	Name     string
	IsText   bool // the file says so
	parts    []part
	open     []byte // the cells not yet in a part
	openRows int
	rows     int
	numerals *numerals
}

// A part is cells that each end in a byte that UTF-8 lacks. Without text, all are empty.
type part struct {
	text     string
	rows     int
	numerals *numerals
}

const endOfCell = 0xFF

// A Cell knows how its file writes numbers.
type Cell struct {
	Text     string
	numerals *numerals
}

// Add appends a cell of valid UTF-8.
func (c *Column) Add(text string) {
	const partSize = 1 << 16
	c.open = append(append(c.open, text...), endOfCell)
	if c.rows, c.openRows = c.rows+1, c.openRows+1; len(c.open) > partSize {
		c.seal()
	}
}

func (c *Column) seal() {
	if c.openRows > 0 {
		c.parts = append(c.parts, part{string(c.open), c.openRows, c.numerals})
		c.open, c.openRows = c.open[:0], 0
	}
}

// padTo adds empty cells.
func (c *Column) padTo(rows int) {
	const few = 64
	for rows-c.rows > 0 && rows-c.rows < few {
		c.Add("")
	}
	if rows > c.rows {
		c.seal()
		c.parts, c.rows = append(c.parts, part{rows: rows - c.rows}), rows
	}
}

// Cells yields each row's number, from 0, and its cell.
func (c *Column) Cells() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		row := 0
		for _, p := range append(slices.Clip(c.parts), part{string(c.open), c.openRows, c.numerals}) {
			for rest, last := p.text, row+p.rows; row < last; row++ {
				end := 0
				for end < len(rest) && rest[end] != endOfCell {
					end++
				}
				if !yield(row, Cell{rest[:end], p.numerals}) {
					return
				}
				rest = rest[min(end+1, len(rest)):]
			}
		}
	}
}

// blank reports whether every cell is empty.
func (c *Column) blank() bool {
	for _, cell := range c.Cells() {
		if cell.Text != "" {
			return false
		}
	}
	return true
}

// keep drops the rows that are not marked.
func (t *Table) keep(marked []bool) {
	for i, c := range t.Columns {
		t.Columns[i] = &Column{Name: c.Name, numerals: c.numerals}
		for row, cell := range c.Cells() {
			if marked[row] {
				t.Columns[i].Add(cell.Text)
			}
		}
	}
	t.Rows = 0
	for row, line := range t.lines {
		if marked[row] {
			t.lines[t.Rows] = line
			t.Rows++
		}
	}
	t.lines = t.lines[:t.Rows]
}

// Names lists the columns.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// place names a row by its file, if it has one, and its line there.
func (t *Table) place(row int) string {
	if t.lines == nil {
		return fmt.Sprint("row ", row+1)
	}
	file := t.Files[sort.Search(len(t.Files), func(i int) bool { return t.Files[i].First > row })-1]
	return fmt.Sprintf("%s: row %d", file.Path, t.lines[row])
}

// ErrorAt begins an error with the row's place and the column.
func (t *Table) ErrorAt(row int, c *Column, err error) error {
	return fmt.Errorf("%s, column %s: %w", t.place(row), Quote(c.Name), err)
}

// append puts another table's rows below, matching columns by name in any letter case.
func (t *Table) append(other *Table) {
	taken := make([]bool, len(t.Columns))
	places := map[string][]int{}
	for i, c := range t.Columns {
		places[strings.ToLower(c.Name)] = append(places[strings.ToLower(c.Name)], i)
	}
	for _, c := range other.Columns {
		namesakes := slices.DeleteFunc(slices.Clone(places[strings.ToLower(c.Name)]), func(i int) bool { return taken[i] })
		own := &Column{Name: c.Name, IsText: c.IsText}
		if len(namesakes) == 0 {
			t.Columns = append(t.Columns, own)
		} else {
			at := namesakes[max(0, slices.IndexFunc(namesakes, func(i int) bool { return t.Columns[i].Name == c.Name }))]
			own, taken[at] = t.Columns[at], true
		}
		own.padTo(t.Rows)
		own.seal()
		c.seal()
		own.parts, own.rows, own.open = append(own.parts, c.parts...), own.rows+c.rows, nil
	}
	for _, file := range other.Files {
		t.Files = append(t.Files, File{file.Path, t.Rows + file.First, file.HeaderRow})
	}
	t.Rows, t.lines, t.notices = t.Rows+other.Rows, append(t.lines, other.lines...), append(t.notices, other.notices...)
	for _, c := range t.Columns {
		c.padTo(t.Rows)
	}
}
