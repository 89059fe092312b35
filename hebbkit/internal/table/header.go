package table

import (
	"slices"
	"strconv"
	"strings"
)

// findHeader returns the place of the header among the first rows of a file. That is the first
// row, unless it leaves columns of data without a name, and a later one names them all.
func findHeader(rows []row) int {
	if at := ePrimeHeader(rows); at > 0 {
		return at
	}
	used := usedColumns(rows)
	namesAll := func(r row) bool {
		// The first column may be an index, which pandas and R leave without a name.
		return !slices.ContainsFunc(used, func(i int) bool { return i > 0 && (i >= len(r.cells) || r.cells[i] == "") })
	}
	first := slices.IndexFunc(rows, func(r row) bool { return r.filled() > 1 || namesAll(r) })
	full := slices.IndexFunc(rows, namesAll)
	switch {
	case full <= 0:
		return 0
	case onlyNames(rows[full]) && (full == first || slices.ContainsFunc(rows[full+1:], hasNumber)):
		return full
	case first > 0 && len(rows[0].cells) < len(rows[first].cells): // The first row is too short to be a header.
		return first
	}
	return 0
}

// usedColumns are those that have a value in most of the rows that have several.
func usedColumns(rows []row) (used []int) {
	var counts []int
	total := 0
	for _, r := range rows {
		if r.filled() < 2 {
			continue
		}
		total++
		counts = append(counts, make([]int, max(0, len(r.cells)-len(counts)))...)
		for i, cell := range r.cells {
			if cell != "" {
				counts[i]++
			}
		}
	}
	for i, count := range counts {
		if 2*count > total {
			used = append(used, i)
		}
	}
	return used
}

func onlyNames(r row) bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && isValue(cell) })
}

// isValue reports whether a cell would fit in a column that is not text.
func isValue(cell string) bool { return IsNumber(cell) || IsMissing(cell) || isBoolean(cell) }

// lacksNames is true of a first row that has only numbers and the like, none of them in quotes.
// The names 0, 1, 2 and so on are pandas' own for columns that have none.
func lacksNames(r row) bool {
	isWord := func(cell string) bool { return !isValue(cell) }
	if slices.Contains(r.quoted, true) || slices.ContainsFunc(r.cells, isWord) {
		return false
	}
	if r.cells[0] == "" && len(r.cells) > 1 { // This is the corner of a matrix whose rows and columns are numbered.
		return false
	}
	counting := len(r.cells) > 2
	for i, cell := range r.cells {
		counting = counting && cell == strconv.Itoa(i)
	}
	return !counting && slices.ContainsFunc(r.cells, func(cell string) bool { return !IsMissing(cell) })
}

// hasFraction is true of a row with a number such as 0.5, which is seldom a name.
func hasFraction(r row) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool {
		return strings.ContainsAny(cell, ".,") && IsNumber(cell)
	})
}

// hasRowNames recognises R's write.table, whose header has no cell for the row
// names. Those are all different, unlike most first columns.
func hasRowNames(rows []row) bool {
	names, filled := map[string]bool{}, false
	for _, r := range rows[1:] {
		if len(r.cells) != len(rows[0].cells)+1 || names[r.cells[0]] || r.mended {
			return false
		}
		names[r.cells[0]] = true
		filled = filled || r.extent() == len(r.cells) // Otherwise the rows merely end in a separator.
	}
	return filled
}
