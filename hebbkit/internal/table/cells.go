package table

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// missingText is how R and pandas print missing text, where NA could be a word.
const missingText = "<NA>"

// IsMissing reports whether a cell is empty or holds what R, pandas, Excel,
// PsychoPy, jsPsych, SAS or people write for a missing number.
func IsMissing(cell string) bool {
	const longest = len("undefined")
	if len(cell) > longest {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "undefined", "[]", "-", "--", "–", "—", ".",
		"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!":
		return true
	}
	return false
}

func isBoolean(cell string) bool {
	return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false")
}

// IsNumber reports whether a cell is a number, with either decimal mark.
func IsNumber(cell string) bool {
	_, ok := ParseNumber(cell)
	return ok
}

// ParseNumber reads a number with either decimal mark, and no mark between its thousands.
func ParseNumber(cell string) (v float64, ok bool) {
	if v, _, ok := shortNumber(cell); ok {
		return v, true
	}
	if cell == "" || cell[0] > '9' && cell[0] < utf8.RuneSelf && cell[0] != 'i' && cell[0] != 'I' {
		return 0, false // This is a word, for which ParseFloat would take time to build an error.
	}
	if strings.ContainsAny(cell, "_xX") { // Go's own literals are not data.
		return 0, false
	}
	v, err := strconv.ParseFloat(strings.Replace(strings.Replace(cell, ",", ".", 1), "−", "-", 1), 64)
	return v, err == nil
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// shortNumber reads up to 15 digits with a minus and a decimal mark, as most cells are. Both the digits and the
// power of ten are then exact, so their quotient is what ParseFloat would give. The mark's place is -1 without one.
func shortNumber(cell string) (v float64, mark int, ok bool) {
	start := 0
	if cell != "" && cell[0] == '-' {
		start = 1
	}
	if len(cell)-start >= len(powersOfTen) {
		return 0, 0, false
	}
	whole, digits := int64(0), 0
	mark = -1
	for i := start; i < len(cell); i++ {
		switch b := cell[i]; {
		case b-'0' <= 9:
			whole = 10*whole + int64(b-'0')
			digits++
		case (b == '.' || b == ',') && mark < 0:
			mark = i
		default:
			return 0, 0, false
		}
	}
	v = float64(whole)
	if mark >= 0 {
		v /= powersOfTen[len(cell)-1-mark]
	}
	if start > 0 {
		v = -v
	}
	return v, mark, digits > 0
}

// IsIdentifier reports whether digits would not survive as a number: 007, or more than a float holds exactly.
func IsIdentifier(text string) bool {
	const largest = "9007199254740992"
	tooLarge := len(text) > len(largest) || len(text) == len(largest) && text > largest
	if !tooLarge && (len(text) < 2 || text[0] != '0') {
		return false
	}
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return false
		}
	}
	return true
}

// Same reports whether two cells differ at most in letter case, or in how a number is written.
func Same(a, b string) bool {
	if x, isNumber := ParseNumber(b); isNumber && !IsIdentifier(a) && !IsIdentifier(b) {
		if y, isNumber := ParseNumber(a); isNumber && x == y {
			return true
		}
	}
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

// unlessMissing returns "" for a cell that has one of the format's own marks.
func (f *Format) unlessMissing(cell string) string {
	for _, mark := range f.Missing {
		if Same(cell, mark) {
			return ""
		}
	}
	return cell
}
