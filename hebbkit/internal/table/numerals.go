package table

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// grouped matches a number whose marks could all separate thousands.
var grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}((\.\d{3})+|(,\d{3})+)$`)

// decimalMark returns a number's point or comma, if any, and whether it stands
// where a thousands separator could, as in 1,234.
func decimalMark(number string) (mark byte, couldGroup bool) {
	for number != "" && (number[0] == '+' || number[0] == '-' || number[0] >= utf8.RuneSelf) {
		number = number[1:] // a sign
	}
	i := 0
	for i < len(number) && number[i] != '.' && number[i] != ',' {
		i++
	}
	if i == len(number) {
		return 0, false
	}
	return number[i], i >= 1 && i <= 3 && number[0] != '0' && len(number) == i+4 && !strings.ContainsAny(number, "eE")
}

// numerals say how a column of a file writes its numbers. nil stands for a program's plain way.
type numerals struct {
	decimals  string // the marks that the file uses for decimals
	thousands string // the mark, if the column has one
	doubtful  bool   // 1.331 beside 870 may be either
}

// findNumerals goes by the numbers that can be read in only one way: in all the
// rows for the decimal mark, and column by column in the body for thousands.
func findNumerals(rows, body [][]string, separator rune, width int) []numerals {
	certain := ""
	for _, row := range rows {
		for _, cell := range row {
			if mark, couldGroup := decimalMark(cell); mark != 0 && !couldGroup && strings.IndexByte(certain, mark) < 0 && IsNumber(cell) {
				certain += string(mark)
			}
		}
	}
	decimals, columns := certain, make([]numerals, width)
	if certain == "" {
		if decimals = "."; separator == ';' {
			decimals = ".,"
		}
		if separator == ',' {
			certain = "." // no country that separates by commas groups by points
		}
	}
	for column := range columns {
		columns[column] = findThousands(body, column, certain)
		columns[column].decimals = decimals
	}
	return columns
}

// findThousands looks for whole hundreds beside numbers such as 1.330. A program
// that writes 870 without decimals would never end other decimals in a zero.
func findThousands(body [][]string, column int, certainDecimals string) numerals {
	var hundreds, padded bool
	mark := ""
	for _, row := range body {
		if column >= len(row) {
			continue
		}
		cell := row[column]
		digits := strings.TrimLeft(cell, "+-−")
		switch at := strings.IndexAny(digits, ".,"); {
		case at >= 0 && grouped.MatchString(cell) && (mark == "" || mark == digits[at:at+1]):
			mark, padded = digits[at:at+1], padded || strings.HasSuffix(cell, "0")
		case !IsNumber(cell):
		case at >= 0 || len(digits) > 3:
			return numerals{}
		case len(digits) == 3:
			hundreds = true
		}
	}
	switch {
	case !hundreds:
		return numerals{}
	case mark == "":
		return numerals{doubtful: certainDecimals == ""}
	case strings.Contains(certainDecimals, mark):
		return numerals{doubtful: padded}
	case padded || certainDecimals != "":
		return numerals{thousands: mark}
	}
	return numerals{doubtful: true}
}
