package table

import (
	"fmt"
	"slices"
	"strings"
)

// readRows packs the rows up to the end of the stretch, and notes those that are not data.
func (d *delimited) readRows() error {
	for {
		more, err := d.nextRow()
		if !more {
			return err
		}
		if d.isBlank() {
			d.afterBlank = true
			continue
		}
		// A footer lasts until a row of more than two cells, with which another file may have been pasted on.
		d.inFooter = d.inFooter && d.extent() <= 2 || d.named > 1 && !d.verbatim[0] && isFooter(&d.row)
		switch {
		case d.inFooter:
			d.table.note(noticeFooter, d.number)
		case d.repeatsHeader():
			d.table.note(noticeRepeated, d.number)
		case d.startsNotes():
			return d.skipNotes()
		default:
			if err := d.addRow(); err != nil {
				return err
			}
		}
		d.afterBlank = false
	}
}

// isBlank is true of a row with nothing in the table's columns. An empty line is
// no row at all, and needs no notice, unless it could be a missing value in the only column.
func (d *delimited) isBlank() bool {
	if d.cells[0] != "" {
		return false
	}
	within := row{cells: d.cells[:min(len(d.cells), d.named+1)]}
	if within.extent() > 0 {
		return false
	}
	if d.extent() > 0 {
		d.table.note(noticeBeside, d.number)
	} else if len(d.cells) > 1 || len(d.header.cells) == 1 {
		d.table.note(noticeBlank, d.number)
	}
	return true
}

// repeatsHeader recognises the start of a file that was pasted on: a row with all the header's names,
// in any order and letter case, in a table with a column of numbers. It follows the columns if they move.
func (d *delimited) repeatsHeader() bool {
	for _, title := range d.titles {
		if d.cells[0] == title.cells[0] && slices.Equal(d.cells, title.cells) {
			return true
		}
	}
	if d.numeric < 0 || d.header.number == 0 {
		return false
	}
	at := d.numeric
	if d.from != nil {
		at = d.from[at]
	}
	if at >= len(d.cells) || d.cells[at] == "" || IsNumber(d.cells[at]) {
		return false
	}
	names := d.header.cells[:d.named]
	if d.extent() != len(names) || !containsFold(names, d.cells[at]) {
		return false
	}
	from := make([]int, len(d.header.cells))
	taken := make([]bool, len(names))
	for i := range from {
		from[i] = i
	}
	for i, name := range names {
		place := 0
		for place < len(names) && (taken[place] || !strings.EqualFold(d.cells[place], name)) {
			place++
		}
		if place == len(names) {
			return false
		}
		from[i], taken[place] = place, true
	}
	d.from = from
	return true
}

// startsNotes is true of a phrase that stands alone in its row, with no number from there to the end.
// A file that is well formed up to and including that row is left as it stands.
func (d *delimited) startsNotes() bool {
	odd := d.afterBlank || len(d.titles) > 0 || len(d.cells) < d.named
	if !odd || d.numeric < 0 || d.named < 2 || d.format.LastRow > 0 || d.filled() > 1 {
		return false
	}
	if phrase := d.cells[d.extent()-1]; !strings.Contains(phrase, " ") {
		return false
	}
	const mostRows = 8 // A longer stretch is more likely to be data.
	ahead := *d.splitter
	ahead.cells, ahead.quoted = nil, nil
	for rows := 0; ahead.at < len(ahead.text); {
		if ahead.next() != nil || hasNumber(ahead.row) {
			return false
		}
		rows += min(1, ahead.extent())
		if rows > mostRows {
			return false
		}
	}
	return true
}

func (d *delimited) skipNotes() error {
	d.end = len(d.text)
	for more := true; more; {
		if d.extent() > 0 {
			d.table.note(noticeBelow, d.number)
		}
		var err error
		more, err = d.nextRow()
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *delimited) addRow() error {
	if len(d.cells) != len(d.packers) {
		if err := d.fitWidth(); err != nil {
			return err
		}
	}
	if d.mended {
		d.table.note(noticeMended, d.number)
	}
	d.table.rows = append(d.table.rows, int32(d.number))
	for i := range d.packers {
		at := i
		if d.from != nil {
			at = d.from[i]
		}
		cell := d.cells[at]
		if cell != "" && (cell[0] > '9' || d.format.Missing != nil) { // Numbers and empty cells need no second look.
			cell = d.meaning(i, cell, d.quoted[at])
		}
		d.packers[i].add(cell)
	}
	return nil
}

// meaning returns a cell of a column as it was meant, which is "" for a missing value.
func (d *delimited) meaning(column int, cell string, quoted bool) string {
	// R puts names and words in quotes, so that NA without them is missing.
	if !quoted && (cell == missingText || cell == "NA" && d.header.quoted[column]) {
		return ""
	}
	if !d.verbatim[column] {
		cell = unwrap(cell)
	}
	return d.format.unlessMissing(cell)
}

// fitWidth pads a row that lacks only unnamed cells, and refuses one that lacks or adds any other.
func (d *delimited) fitWidth() error {
	const remedy = "or state Format.Header, Format.LastRow or Format.Separator"
	width := len(d.packers)
	switch {
	case len(d.cells) < d.named:
		text := Quote(strings.Join(d.cells, string(d.separator)))
		return fmt.Errorf("row %d has only %d of the table's %d columns: %s; complete it, %s",
			d.number, len(d.cells), d.named, text, remedy)
	case d.extent() > width:
		return fmt.Errorf("row %d has %d columns, but the table has %d; put any value that contains %q in quotes, %s",
			d.number, d.extent(), width, d.separator, remedy)
	}
	for len(d.cells) < width {
		d.take("", false, d.at)
	}
	return nil
}
