package table

import (
	"errors"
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

// ErrAmbiguous is wrapped by the error for a number such as 1,234 that the file gives no way to read.
var ErrAmbiguous = errors.New("ambiguous")

// Number returns a cell of the current row as a number, with a decimal point
// or comma. It is NaN if the cell is missing, and infinite if the cell says so.
func (r *Reader) Number(column int) (float64, error) {
	cell := r.cells[column]
	if mark := r.numerals.columns[column].thousands; mark != "" && grouped.MatchString(cell) {
		cell = strings.ReplaceAll(cell, mark, "")
	}
	v, ok := parseNumber(cell)
	if !ok {
		if IsMissing(cell) {
			return math.NaN(), nil
		}
		return 0, r.Errorf(column, "%s is not a number", Quote(cell))
	}
	if mark, couldGroup := decimalMark(cell); couldGroup && !r.numerals.isDecimal(mark, column) {
		return 0, r.Errorf(column, "%s is %w, as %q could mark decimals or thousands; remove any thousands separators, or write decimals with points, and whole numbers beside them as 100.0", Quote(cell), ErrAmbiguous, mark)
	}
	return v, nil
}

func parseNumber(cell string) (float64, bool) {
	cell = strings.Replace(strings.Replace(cell, ",", ".", 1), "−", "-", 1)
	v, err := strconv.ParseFloat(cell, 64)
	return v, err == nil && !strings.ContainsAny(cell, "_xX") // Go's own literals are not data
}

// IsNumber reports whether a cell is a number, with either decimal mark.
func IsNumber(cell string) bool {
	_, ok := parseNumber(cell)
	return ok
}
