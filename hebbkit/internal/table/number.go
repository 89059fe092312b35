package table

import (
	"math"
	"strconv"
	"strings"
)

// IsMissing reports whether a cell is empty or holds what R, pandas, Excel,
// PsychoPy or SAS write for a missing value.
func IsMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "[]", "--", ".":
		return true
	}
	return false
}

// Number returns a cell of the current row as a number, with a decimal point
// or comma. It is NaN if the cell is missing, and infinite if the cell says so.
func (r *Reader) Number(column int) (float64, error) {
	cell := r.cells[column]
	v, ok := parseNumber(cell)
	if !ok {
		if IsMissing(cell) {
			return math.NaN(), nil
		}
		return 0, r.Errorf(column, "%s is not a number", Quote(cell))
	}
	if mark, couldGroup := decimalMark(cell); couldGroup && !r.marks.allows(mark) {
		return 0, r.Errorf(column, "%s is ambiguous, as %q could mark decimals or thousands; use decimal points throughout and no thousands separator", Quote(cell), mark)
	}
	return v, nil
}

func parseNumber(cell string) (float64, bool) {
	cell = strings.Replace(strings.Replace(cell, ",", ".", 1), "−", "-", 1)
	v, err := strconv.ParseFloat(cell, 64)
	return v, err == nil && !strings.ContainsAny(cell, "_xX") // Go's own literals are not data
}

func isNumber(cell string) bool {
	_, ok := parseNumber(cell)
	return ok
}

// decimalMark returns a number's point or comma, if any, and whether it stands
// where a thousands separator could, as in 1,234.
func decimalMark(number string) (mark byte, couldGroup bool) {
	number = strings.TrimLeft(number, "+-−")
	i := strings.IndexAny(number, ".,")
	if i < 0 {
		return 0, false
	}
	return number[i], i >= 1 && i <= 3 && number[0] != '0' && len(number) == i+4 && !strings.ContainsAny(number, "eE")
}

// decimalMarks says which marks a file uses for decimals.
type decimalMarks struct{ point, comma bool }

func (m decimalMarks) allows(mark byte) bool {
	return mark == '.' && m.point || mark == ',' && m.comma
}

// findMarks goes by the numbers that can be read in only one way.
func findMarks(rows [][]string, separator rune) decimalMarks {
	var m decimalMarks
	for _, row := range rows {
		for _, cell := range row {
			if mark, couldGroup := decimalMark(cell); mark != 0 && !couldGroup && isNumber(cell) {
				m.point, m.comma = m.point || mark == '.', m.comma || mark == ','
			}
		}
	}
	if m == (decimalMarks{}) {
		return decimalMarks{point: true, comma: separator == ';'}
	}
	return m
}
