package table

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// sampleRows is how many rows are examined for the layout.
const sampleRows = 200

// A layout is one way to read the start of a file.
type layout struct {
	separator rune
	rows      [][]string // without the blank ones
	lines     []int      // on which each starts
	header    int
}

func findLayout(in *input, sample []byte, o Options) (layout, error) {
	// The comma comes after its rivals, because "1,5;2,5" splits evenly at either.
	var layouts []layout
	for _, separator := range cmp.Or(o.separators, "\t;,| ") {
		layouts = append(layouts, split(in, sample, separator, o.Header))
	}
	if o.Recognise != nil && o.Header == 0 {
		if l, ok := byNames(layouts, o.Recognise); ok {
			return l, nil
		}
	}
	// Without names to go by, spaces are more likely to be within the cells.
	l := bySeparator(layouts[:max(1, len(layouts)-1)])
	switch {
	case len(l.rows) == 0:
		return l, errEmpty
	case o.Header == 0:
		l.header = l.findHeader()
	case l.header == len(l.rows) || l.lines[l.header] != o.Header:
		return l, fmt.Errorf("row %d is empty, so it cannot be the header", o.Header)
	}
	return l, nil
}

// afterGap reports whether a blank row came before a row that is not the first.
func (l layout) afterGap(row int) bool { return l.lines[row] > l.lines[row-1]+1 }

// split puts the header at the first row that is not above a line.
func split(in *input, sample []byte, separator rune, from int) layout {
	l := layout{separator: separator}
	for records := newRecords(bytes.NewReader(sample), separator); len(l.rows)-l.header < sampleRows; {
		cells, err := records.Read()
		if err != nil {
			break
		}
		if in.clean(cells); extent(cells) > 0 {
			line, _ := records.FieldPos(0)
			l.rows, l.lines = append(l.rows, cells), append(l.lines, line)
			if line < from {
				l.header++
			}
		}
	}
	return l
}

// byNames picks the separator and the row that give the most known names.
func byNames(layouts []layout, recognise func([]string) int) (best layout, ok bool) {
	most := 1 // one name could be chance
	for _, l := range layouts {
		for i, row := range l.rows {
			if n := recognise(row); n > most {
				best, most = layout{l.separator, l.rows, l.lines, i}, n
			}
		}
	}
	return best, most > 1
}

// bySeparator picks the one that splits the most rows evenly.
func bySeparator(layouts []layout) layout {
	best, most := layouts[0], 0 // failing all else, one column
	for _, l := range layouts {
		if width, count := l.usual(func(row []string) int { return len(row) }); width > 1 && count > most && !l.splitsOnlyDecimals() {
			best, most = l, count
		}
	}
	return best
}

// usual returns the commonest size of a row, and how many rows have it.
func (l layout) usual(size func([]string) int) (usual, count int) {
	counts := map[int]int{}
	for _, row := range l.rows[l.header:] {
		counts[size(row)]++
		if n := counts[size(row)]; n > count || n == count && size(row) > usual {
			usual, count = size(row), n
		}
	}
	return usual, count
}

// splitsOnlyDecimals is true of one named column of numbers with decimal commas.
func (l layout) splitsOnlyDecimals() bool {
	return l.separator == ',' && len(l.rows[l.header]) == 1 && !slices.ContainsFunc(l.rows[l.header+1:], func(row []string) bool {
		return len(row) > 2 || !IsNumber(strings.Join(row, "."))
	})
}
