package table

import (
	"bytes"
	"slices"
	"strings"
)

// sampleRows is how many rows are examined for the layout.
const sampleRows = 200

// A layout is one way to read the start of a file.
type layout struct {
	separator rune
	rows      [][]string // without the blank ones
	header    int
}

func findLayout(in *input, sample []byte, recognise func([]string) int) (layout, error) {
	// The comma comes after its rivals, because "1,5;2,5" splits evenly at either.
	var layouts []layout
	for _, separator := range "\t;,| " {
		layouts = append(layouts, split(in, sample, separator))
	}
	if recognise != nil {
		if l, ok := byNames(layouts, recognise); ok {
			return l, nil
		}
	}
	// Without names to go by, spaces are more likely to be within the cells.
	l := byShape(layouts[:len(layouts)-1])
	if len(l.rows) == 0 {
		return l, errEmpty
	}
	return l, nil
}

func split(in *input, sample []byte, separator rune) layout {
	l := layout{separator: separator}
	for records := newRecords(bytes.NewReader(sample), separator); len(l.rows) < sampleRows; {
		cells, err := records.Read()
		if err != nil {
			break
		}
		if in.clean(cells); extent(cells) > 0 {
			l.rows = append(l.rows, cells)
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
				best, most = layout{l.separator, l.rows, i}, n
			}
		}
	}
	return best, most > 1
}

// byShape picks the separator that splits the most rows evenly.
func byShape(layouts []layout) layout {
	best, most := layouts[0], 0 // failing all else, one column
	for _, l := range layouts {
		if width, count := l.usualWidth(); width > 1 && count > most && !l.splitsOnlyDecimals() {
			best, most = l, count
		}
	}
	width, _ := best.usualWidth()
	for i, row := range best.rows {
		best.header = i
		if 2*extent(row) > width && len(row) >= width || best.hasRowNames() && best.headsNumbers() {
			return best
		}
	}
	best.header = 0
	return best
}

// usualWidth returns the commonest number of cells in a row, and how many rows have it.
func (l layout) usualWidth() (width, count int) {
	counts := map[int]int{}
	for _, row := range l.rows {
		counts[len(row)]++
		if n := counts[len(row)]; n > count || n == count && len(row) > width {
			width, count = len(row), n
		}
	}
	return width, count
}

// splitsOnlyDecimals is true of one named column of numbers with decimal commas.
func (l layout) splitsOnlyDecimals() bool {
	return l.separator == ',' && len(l.rows[0]) == 1 && !slices.ContainsFunc(l.rows[1:], func(row []string) bool {
		return len(row) > 2 || !isNumber(strings.Join(row, "."))
	})
}

// hasRowNames recognises R's write.table, whose header has no cell for the row
// names. Those are all different, unlike most first columns.
func (l layout) hasRowNames() bool {
	body, names, filled := l.rows[l.header+1:], map[string]bool{}, false
	for _, row := range body {
		if len(row) != len(l.rows[l.header])+1 || names[row[0]] {
			return false
		}
		names[row[0]], filled = true, filled || row[len(row)-1] != ""
	}
	return filled
}

// headsNumbers tells a header from a title, which would have names beneath it.
func (l layout) headsNumbers() bool {
	return len(l.rows[l.header]) > 1 && slices.ContainsFunc(l.rows[l.header+1][1:], isNumber)
}
