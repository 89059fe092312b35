package table

import (
	"iter"
	"slices"
	"strings"
	"unsafe"

	"hebbkit.local/hebbkit/internal/memory"
)

// A Table is columns of cells as their files have them, with the place that each row came from.
type Table struct {
	Columns []*Column
	Places
	notices []notice
}

// Rows counts the rows.
func (t *Table) Rows() int { return len(t.rows) }

// Names lists the columns' names. One may be empty, and two may be alike.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// A Column packs its cells into a string for each file, and so takes about as much memory as they do.
type Column struct {
	Name string
	// IsText keeps the cells as text, whatever they look like.
	IsText bool
	parts  []part
	rows   int
}

// A part is the cells of a column in one file. Each ends in endOfCell, and without any text all are empty.
type part struct {
	text      string
	rows      int
	separator byte
}

// endOfCell is a byte that UTF-8 lacks.
const endOfCell = 0xFF

// cells yields each cell with its place in the part.
func (p part) cells() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		rest := p.text
		for row := range p.rows {
			end := 0
			for end < len(rest) && rest[end] != endOfCell {
				end++
			}
			if !yield(row, rest[:end]) {
				return
			}
			rest = rest[min(end+1, len(rest)):]
		}
	}
}

func (c *Column) add(p part) {
	c.parts = append(c.parts, p)
	c.rows += p.rows
}

// padTo adds empty cells.
func (c *Column) padTo(rows int) {
	if rows > c.rows {
		c.add(part{rows: rows - c.rows})
	}
}

// blank reports whether every cell is empty.
func (c *Column) blank() bool {
	return !slices.ContainsFunc(c.parts, func(p part) bool { return len(p.text) > p.rows })
}

// A packer collects the cells of a column of one file.
type packer struct {
	// text is the latest cells. Those before it stay in their pieces, so that they are copied only once.
	earlier [][]byte
	text    []byte
	rows    int
}

// add takes a cell of valid UTF-8.
func (p *packer) add(cell string) {
	p.text = append(p.text, cell...)
	p.text = append(p.text, endOfCell)
	p.rows++
}

// addAll takes the cells of a packer that has no earlier pieces.
func (p *packer) addAll(next packer) {
	p.earlier = append(p.earlier, p.text)
	p.text = next.text
	p.rows += next.rows
}

func (p *packer) column(name string, separator byte) *Column {
	c := &Column{Name: name}
	text := memory.Join(append(p.earlier, p.text)...)
	c.add(part{unsafe.String(unsafe.SliceData(text), len(text)), p.rows, separator})
	p.earlier, p.text = nil, nil
	return c
}

// append puts another table's rows below, matching columns by name in any letter case.
func (t *Table) append(other *Table) {
	free := map[string][]*Column{}
	for _, c := range t.Columns {
		key := strings.ToLower(c.Name)
		free[key] = append(free[key], c)
	}
	for _, c := range other.Columns {
		key := strings.ToLower(c.Name)
		own := &Column{Name: c.Name}
		if namesakes := free[key]; len(namesakes) > 0 {
			at := max(0, slices.IndexFunc(namesakes, func(namesake *Column) bool { return namesake.Name == c.Name }))
			own = namesakes[at]
			free[key] = slices.Delete(namesakes, at, at+1)
		} else {
			t.Columns = append(t.Columns, own)
		}
		own.IsText = own.IsText || c.IsText
		own.padTo(t.Rows())
		for _, p := range c.parts {
			own.add(p)
		}
	}
	for _, f := range other.files {
		f.first += t.Rows()
		t.files = append(t.files, f)
	}
	t.rows = append(t.rows, other.rows...)
	t.notices = append(t.notices, other.notices...)
	for _, c := range t.Columns {
		c.padTo(t.Rows())
	}
}

// addOwn adds a column that the reader made, under a name that the files do not use.
func (t *Table) addOwn(c *Column) {
	for containsFold(t.Names(), c.Name) {
		c.Name = "source_" + c.Name
	}
	t.Columns = append(t.Columns, c)
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
