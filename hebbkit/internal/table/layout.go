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
	afterGap  []bool     // whether a blank row came before each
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
	next := 1 // the line on which a row would follow without a gap
	for records := newRecords(bytes.NewReader(sample), separator); len(l.rows) < sampleRows; {
		cells, err := records.Read()
		if err != nil {
			break
		}
		if in.clean(cells); extent(cells) > 0 {
			line, _ := records.FieldPos(0)
			l.rows, l.afterGap, next = append(l.rows, cells), append(l.afterGap, line > next), line+1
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
				best, most = layout{l.separator, l.rows, l.afterGap, i}, n
			}
		}
	}
	return best, most > 1
}

// byShape picks the separator that splits the most rows evenly, and the header by the table's shape.
func byShape(layouts []layout) layout {
	best, most := layouts[0], 0 // failing all else, one column
	for _, l := range layouts {
		if width, count := l.usual(func(row []string) int { return len(row) }); width > 1 && count > most && !l.splitsOnlyDecimals() {
			best, most = l, count
		}
	}
	best.header = best.findHeader()
	return best
}

// usual returns the commonest size of a row, and how many rows have it.
func (l layout) usual(size func([]string) int) (usual, count int) {
	counts := map[int]int{}
	for _, row := range l.rows {
		counts[size(row)]++
		if n := counts[size(row)]; n > count || n == count && size(row) > usual {
			usual, count = size(row), n
		}
	}
	return usual, count
}

// splitsOnlyDecimals is true of one named column of numbers with decimal commas.
func (l layout) splitsOnlyDecimals() bool {
	return l.separator == ',' && len(l.rows[0]) == 1 && !slices.ContainsFunc(l.rows[1:], func(row []string) bool {
		return len(row) > 2 || !IsNumber(strings.Join(row, "."))
	})
}
