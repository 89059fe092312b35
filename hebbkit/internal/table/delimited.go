package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/work"
)

// What the notices say.
const (
	noticeTitle     = "passed over, as above the header. Format.Header names the header's row."
	noticeNoHeader  = "taken for data, since it has no names. Format{Header: 1} makes it the header."
	noticeFractions = "taken for the header, though it has numbers. Format{NoHeader: true} makes it data."
	noticeRowNames  = "has one name too few, so the first column was taken for R's row names."
	noticeSpaces    = "split into columns at its spaces. Format.Separator names another separator."
	noticeQualtrics = "passed over, as Qualtrics' description of its questions."
	noticeBlank     = "passed over, as blank."
	noticeRepeated  = "passed over, as the header or its title again."
	noticeFooter    = "passed over, as the footer that Gorilla or PsychoPy adds."
	noticeBelow     = "passed over, as notes below the table. Format.LastRow says where it ends."
	noticeBeside    = "the cells beside the table, which have no column name, were passed over."
	noticeMended    = "quotation marks within a value were not doubled, and were kept as part of it."
)

// A delimited reads one file of delimited text.
type delimited struct {
	*splitter
	format Format
	table  *Table
	header row
	// named is the number of columns up to the last with a name. A row may stop short of the others.
	named  int
	titles []row
	// verbatim marks the columns that [Write] marked as text.
	verbatim []bool
	// numeric is a column that has numbers, in which a repeated header cannot be taken for data, or else -1.
	numeric int
	// from says where each column is since a repeated header moved them. It is nil if none did.
	from    []int
	packers []packer

	// end is where this reader's stretch of the text ends.
	end                  int
	inFooter, afterBlank bool
}

func readDelimited(text string, f Format) (*Table, error) {
	if strings.HasPrefix(text, ePrimeLog) {
		return nil, errEPrimeLog
	}
	stated, skipFirst := statedSeparator(text)
	f.Separator = cmp.Or(f.Separator, stated)
	d := &delimited{splitter: newSplitter(text, findSeparator(text, f)), format: f, table: &Table{}}
	if skipFirst && f.Header == 0 {
		if err := d.skip(1); err != nil {
			return nil, err
		}
	}
	if d.separator == ' ' && f.Separator == "" {
		d.table.note(noticeSpaces)
	}
	sample, err := d.readHeader()
	if err != nil {
		return nil, err
	}
	if err := d.readBody(sample); err != nil {
		return nil, err
	}
	d.collectColumns()
	return d.table, nil
}

// readHeader leaves the splitter before the first row of data, and returns a sample of those rows.
func (d *delimited) readHeader() ([]row, error) {
	rows, err := d.fromHeader()
	if err != nil {
		return nil, err
	}
	d.header = rows[0]
	if d.format.NoHeader || d.format.Header == 0 && lacksNames(rows[0]) {
		d.numberColumns()
	} else {
		if hasRowNames(rows) {
			d.table.note(noticeRowNames, d.header.number)
			d.header.cells = slices.Insert(d.header.cells, 0, "")
			d.header.quoted = slices.Insert(d.header.quoted, 0, false)
		}
		if d.format.Header == 0 && hasFraction(d.header) {
			d.table.note(noticeFractions, d.header.number)
		}
		rows = rows[1:]
	}
	d.named = d.header.extent()
	d.table.files = []file{{header: d.header.number, nameless: d.header.number == 0}}
	d.findVerbatim(rows)
	last := d.header.number
	if described := qualtricsRows(rows); described > 0 && !d.verbatim[0] {
		for _, r := range rows[:described] {
			d.table.note(noticeQualtrics, r.number)
			last = r.number
		}
		rows = rows[described:]
	}
	d.numeric = d.findNumeric(rows)
	return rows, d.skip(last)
}

// fromHeader returns a sample of the rows that starts with the header.
func (d *delimited) fromHeader() ([]row, error) {
	if err := d.skip(d.format.Header - 1); err != nil {
		return nil, err
	}
	rows := d.sample()
	if len(rows) == 0 {
		// The sample stops at a fault, which reading on brings out.
		if err := d.skip(len(d.text)); err != nil {
			return nil, err
		}
	}
	if d.format.Header > 0 && (len(rows) == 0 || rows[0].number != d.format.Header) {
		return nil, fmt.Errorf("row %d is empty, so it cannot be the header", d.format.Header)
	}
	if len(rows) == 0 {
		return nil, errEmpty
	}
	if d.format.Header > 0 || d.format.NoHeader {
		return rows, nil
	}
	at := findHeader(rows)
	d.titles = rows[:at]
	for _, title := range d.titles {
		d.table.note(noticeTitle, title.number)
	}
	if err := d.skip(rows[at].number - 1); err != nil || at == 0 {
		return rows, err
	}
	return d.sample(), nil
}

// numberColumns names the columns of a file whose first row is data.
func (d *delimited) numberColumns() {
	if !d.format.NoHeader {
		d.table.note(noticeNoHeader, d.header.number)
	}
	width := len(d.header.cells)
	names := row{cells: make([]string, width), quoted: make([]bool, width)}
	for i := range max(d.header.extent(), width-1) { // The rows may end in a separator.
		names.cells[i] = fmt.Sprint("X", i)
	}
	d.header = names
}

// findVerbatim looks for the mark of [Write]: a column that has its name and
// all its cells in quotes, though the name does not need them and another has none.
func (d *delimited) findVerbatim(body []row) {
	names, quoted := d.header.cells, d.header.quoted
	d.verbatim = make([]bool, len(names))
	selective := false
	for i, name := range names {
		selective = selective || name != "" && !quoted[i]
	}
	for i, name := range names {
		isBare := func(r row) bool { return i >= len(r.cells) || !r.quoted[i] && r.cells[i] != missingText }
		needless := quoted[i] && strings.IndexByte(name, d.separator) < 0
		d.verbatim[i] = selective && needless && !slices.ContainsFunc(body, isBare)
	}
}

func (d *delimited) findNumeric(body []row) int {
	for i, name := range d.header.cells {
		hasNumber := func(r row) bool { return i < len(r.cells) && IsNumber(r.cells[i]) }
		if !isValue(name) && !d.verbatim[i] && slices.ContainsFunc(body, hasNumber) {
			return i
		}
	}
	return -1
}

// makeRoom gives each column its share of the stretch's size, so that it seldom has to grow.
func (d *delimited) makeRoom(body []row) {
	d.packers = make([]packer, len(d.header.cells))
	sizes, total := make([]int, len(d.packers)), 1
	for _, r := range body {
		for i, cell := range r.cells[:min(len(r.cells), len(sizes))] {
			sizes[i] += len(cell) + 1
			total += len(cell) + 1
		}
	}
	const spare = 1.1
	d.table.rows = make([]int32, 0, (d.end-d.at)*len(body)/total)
	for i, size := range sizes {
		d.packers[i].text = make([]byte, 0, int(spare*float64(d.end-d.at)*float64(size)/float64(total)))
	}
}

// collectColumns leaves out the columns that have neither a name nor a value, and the notes beside the table.
func (d *delimited) collectColumns() {
	beside := false
	columns, _ := work.Parallel(len(d.packers), func(i int) (*Column, error) {
		return d.packers[i].column(unguard(d.header.cells[i]), d.separator), nil
	})
	for i, name := range d.header.cells {
		c := columns[i]
		c.IsText = d.verbatim[i]
		switch {
		case name == "" && c.blank():
			beside = i >= d.named
		case name == "" && beside:
			d.table.note(noticeBeside)
		default:
			d.table.Columns = append(d.table.Columns, c)
		}
	}
}

// nextRow reports whether there was another row within the table.
func (d *delimited) nextRow() (bool, error) {
	if d.at >= d.end || d.format.LastRow > 0 && d.number >= d.format.LastRow {
		return false, nil
	}
	err := d.next()
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	return err == nil, err
}
