package table

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// IsMissing reports whether a cell is empty or holds what R, pandas, Excel,
// PsychoPy, jsPsych, SAS or people write for a missing value.
func IsMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "undefined", "[]", "-", "--", "–", "—", ".":
		return true
	}
	return false
}

// ErrAmbiguous is wrapped by the error for a number such as 1,234 that the file gives no way to read.
var ErrAmbiguous = errors.New("ambiguous")

// Number is [Cell.Number] for a cell of the current row.
func (r *Reader) Number(column int) (float64, error) {
	v, err := Cell{r.cells[column], &r.numerals[column]}.Number()
	if err != nil {
		err = r.Errorf(column, "%w", err)
	}
	return v, err
}

// Number reads a decimal point or comma. It is NaN if the cell is missing, and infinite if the cell says so.
func (c Cell) Number() (float64, error) {
	text, n := c.Text, c.numerals
	if v, ok := shortWhole(text); ok {
		return v, nil
	}
	if n != nil && n.thousands != "" && grouped.MatchString(text) {
		text = strings.ReplaceAll(text, n.thousands, "")
	}
	v, ok := parseNumber(text)
	switch {
	case !ok && IsMissing(text):
		return math.NaN(), nil
	case !ok || n == nil && strings.Contains(text, ","):
		return 0, fmt.Errorf("%s is not a number", Quote(text))
	case n == nil:
		return v, nil
	}
	if mark, couldGroup := decimalMark(text); couldGroup && (n.doubtful || strings.IndexByte(n.decimals, mark) < 0) {
		return 0, fmt.Errorf("%s is %w, as %q could mark decimals or thousands; remove any thousands separators, or write decimals with points, and whole numbers beside them as 100.0", Quote(text), ErrAmbiguous, mark)
	}
	return v, nil
}

// shortWhole reads most of the cells of a table of trials, without ParseFloat's general case.
func shortWhole(text string) (float64, bool) {
	digits, v := strings.TrimPrefix(text, "-"), 0.0
	for i := range len(digits) {
		if digits[i] < '0' || digits[i] > '9' {
			return 0, false
		}
		v = 10*v + float64(digits[i]-'0')
	}
	if len(digits) < len(text) {
		v = -v
	}
	return v, digits != "" && len(digits) < 16
}

func parseNumber(cell string) (float64, bool) {
	if cell != "" && cell[0] > '9' && cell[0] < utf8.RuneSelf && !strings.Contains("iInN", cell[:1]) {
		return 0, false // a word, for which ParseFloat would build an error
	}
	plain := true
	for i := range len(cell) {
		plain = plain && cell[i] >= '-' && cell[i] <= '9'
	}
	if !plain {
		cell = strings.Replace(strings.Replace(cell, ",", ".", 1), "−", "-", 1)
	}
	if cell == "" {
		return 0, false
	}
	v, err := strconv.ParseFloat(cell, 64)
	return v, err == nil && (plain || !strings.ContainsAny(cell, "_xX")) // Go's own literals are not data
}

// IsNumber reports whether a cell is a number, with either decimal mark.
func IsNumber(cell string) bool {
	_, ok := parseNumber(cell)
	return ok
}
