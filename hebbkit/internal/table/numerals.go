package table

import (
	"regexp"
	"strings"
)

// grouped matches a number whose marks could all separate thousands.
var grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}((\.\d{3})+|(,\d{3})+)$`)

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

// numerals say how a file writes its numbers.
type numerals struct {
	decimals string // the marks that it uses for decimals
	columns  []columnNumerals
}

type columnNumerals struct {
	thousands string // the mark, if the column has one
	doubtful  bool   // 1.331 beside 870 may be either
}

func (n numerals) isDecimal(mark byte, column int) bool {
	return strings.IndexByte(n.decimals, mark) >= 0 && !n.columns[column].doubtful
}

// findNumerals goes by the numbers that can be read in only one way: in all the
// rows for the decimal mark, and column by column in the body for thousands.
func findNumerals(rows, body [][]string, separator rune, width int) numerals {
	certain := ""
	for _, row := range rows {
		for _, cell := range row {
			if mark, couldGroup := decimalMark(cell); mark != 0 && !couldGroup && strings.IndexByte(certain, mark) < 0 && IsNumber(cell) {
				certain += string(mark)
			}
		}
	}
	n := numerals{decimals: certain, columns: make([]columnNumerals, width)}
	if certain == "" {
		if n.decimals = "."; separator == ';' {
			n.decimals = ".,"
		}
		if separator == ',' {
			certain = "." // no country that separates by commas groups by points
		}
	}
	for column := range n.columns {
		n.columns[column] = findThousands(body, column, certain)
	}
	return n
}

// findThousands looks for whole hundreds beside numbers such as 1.330. A program
// that writes 870 without decimals would never end other decimals in a zero.
func findThousands(body [][]string, column int, certainDecimals string) columnNumerals {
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
			return columnNumerals{}
		case len(digits) == 3:
			hundreds = true
		}
	}
	switch {
	case !hundreds:
		return columnNumerals{}
	case mark == "":
		return columnNumerals{doubtful: certainDecimals == ""}
	case strings.Contains(certainDecimals, mark):
		return columnNumerals{doubtful: padded}
	case padded || certainDecimals != "":
		return columnNumerals{thousands: mark}
	}
	return columnNumerals{doubtful: true}
}
