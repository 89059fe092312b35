package table

import (
	"fmt"
	"slices"
	"strings"
)

// findHeader takes the first row that is about as full as most, unless it and
// those after it turn out to be titles above a row of names. Notes to the right
// of the usual cells, or of an empty column, do not count towards the table's size.
func (l layout) findHeader() int {
	const ePrimeRows = 3 // of types, kinds and levels
	if types := slices.IndexFunc(l.rows, areTypes); types >= 0 && types+ePrimeRows < len(l.rows) && allNames(l.rows[types+ePrimeRows]) {
		return types + ePrimeRows
	}
	width, _ := l.usual(func(row []string) int { return len(row) })
	filled, _ := l.usual(extent)
	for column := filled - 1; column > 0; column-- {
		if !slices.ContainsFunc(l.rows, func(row []string) bool { return column < len(row) && row[column] != "" }) {
			filled = column
		}
	}
	first := 0
	for l.header = range l.rows {
		if row := l.rows[l.header]; 2*extent(row) > filled && len(row) >= width || l.hasRowNames() && l.headsNumbers() {
			first = l.header
			break
		}
	}
	for i, row := range l.rows[:first] { // the header of a narrower file, joined on above
		if names := row[:extent(row)]; len(names) > 1 && allNames(names) &&
			!slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(l.rows[first], name) }) {
			return i
		}
	}
	for i := first + 1; i < len(l.rows); i++ {
		if names := l.rows[i]; extent(names) >= filled && allNames(names) && l.areTitles(first, i, filled) {
			return i
		}
	}
	return first
}

// areTypes recognises the first row of E-Prime's export.
func areTypes(row []string) bool {
	return !slices.ContainsFunc(row[:extent(row)], func(cell string) bool { return cell != "STRING" && cell != "INTEGER" && cell != "FLOAT" })
}

// areTitles judges the rows from first up to a row of names.
func (l layout) areTitles(first, names, filled int) bool {
	const mostBeforeGap = 3 // more would be a table of their own
	overNumbers := names+1 < len(l.rows) && slices.ContainsFunc(l.rows[names+1], IsNumber)
	if overNumbers && l.afterGap(names) && !l.afterGap(names+1) && names-first <= mostBeforeGap {
		return !slices.ContainsFunc(l.rows[names], func(name string) bool { return name != "" && slices.Contains(l.rows[first], name) })
	}
	return !slices.ContainsFunc(l.rows[first:names], func(row []string) bool {
		labelled := len(row) > 1 && strings.HasSuffix(row[0], ":") && !strings.HasSuffix(row[1], ":")
		narrow := extent(row) < extent(l.rows[names]) && (extent(row) == 1 && !IsNumber(row[0]) || extent(row) < filled && overNumbers)
		return !labelled && !narrow
	})
}

// allNames allows an index column its empty name.
func allNames(row []string) bool {
	if row = row[:extent(row)]; row[0] == "" {
		row = row[1:]
	}
	return !slices.ContainsFunc(row, func(cell string) bool { return IsNumber(cell) || IsMissing(cell) })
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
	return len(l.rows[l.header]) > 1 && slices.ContainsFunc(l.rows[l.header+1][1:], IsNumber)
}

// repeatsHeader recognises the header of a file that was joined on below. In a
// table without numbers only an exact copy counts, since names may also be values.
func (r *Reader) repeatsHeader(cells []string) bool {
	known, count := 0, extent(cells)
	if last := cells[count-1]; last[0] <= '9' && last != r.Header[r.namedUpTo-1] && IsNumber(last) {
		return false // as for nearly every row
	}
	for i, cell := range cells[:count] {
		if _, ok := r.named[strings.ToLower(cell)]; ok {
			known++
		} else if i >= 2 && known == 0 || cell != "" && IsNumber(cell) {
			return false
		}
	}
	if slices.Equal(cells[:count], r.Header[:r.namedUpTo]) {
		return known > 0
	}
	return r.numeric && 2*known > count && allNames(cells)
}

func (r *Reader) repeatsTitle() bool {
	return slices.ContainsFunc(r.titles, func(title []string) bool { return slices.Equal(title, r.cells) })
}

// follow reads the rows after a repeated header by their names, in whatever order those come.
func (r *Reader) follow(names []string) error {
	r.from, r.width, r.namedNow = nil, len(r.Header), r.namedUpTo
	if slices.Equal(names[:extent(names)], r.Header[:r.namedUpTo]) {
		return nil
	}
	if r.rowNames {
		names = slices.Insert(names, 0, "")
	}
	r.from, r.width, r.namedNow = slices.Repeat([]int{-1}, len(r.Header)), len(names), extent(names)
	var others []string
	for i, name := range names {
		if at, ok := r.named[strings.ToLower(name)]; ok && r.from[at] < 0 {
			r.from[at] = i
		} else if name != "" {
			others = append(others, name)
		} else if i < len(r.Header) && r.Header[i] == "" {
			r.from[i] = i
		}
	}
	// Columns that the caller does not know may come and go.
	same := others == nil
	if r.recognise != nil {
		same = r.recognise(others) == 0 && r.recognise(names) == r.recognise(r.Header)
	}
	if !same {
		return fmt.Errorf("row %d is a second header, with other columns than the first: %s; give the joined files the same columns",
			r.row, Quote(strings.Join(names, string(r.records.Comma))))
	}
	return nil
}
