package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"
)

// This file reads the numbers of one column of one file. Whether a point or a comma marks
// decimals or thousands is decided from those cells and the file's separator, and from nothing else.

// errWord means that a cell is no number, so that its column is text.
var errWord = errors.New("not a number")

// A usage records how a column uses one of the two marks.
type usage struct {
	// decimal and thousands are true if some cell can be read only so, as 0.5 and 1.234.567 are.
	decimal, thousands bool
	// either is the first cell that can be read both ways, as 1.234 can, and at is its place.
	either string
	at     int
	// padded is true if such a cell ends in 0.
	padded bool
}

func (u usage) seen() bool { return u.decimal || u.thousands || u.either != "" }

// A survey is what the cells of a column show of how it is written.
type survey struct {
	point, comma usage
	// hundreds and ungrouped are true if there is a whole number of three digits, or of more.
	hundreds, ungrouped bool
	// notTicks is true if some cell with a comma could not be two ticked options, as 1,3 could.
	notTicks bool
}

func (s *survey) of(mark byte) *usage {
	if mark == '.' {
		return &s.point
	}
	return &s.comma
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

// read takes a cell's only mark for a decimal one, and notes what else it could be.
func (s *survey) read(cell string, at int) (float64, error) {
	v, mark, ok := shortNumber(cell)
	if !ok {
		cell = strings.TrimSpace(cell)
		if IsMissing(cell) {
			return math.NaN(), nil
		}
		v, ok = ParseNumber(cell)
		if !ok {
			return s.readGrouped(cell)
		}
		mark = strings.IndexAny(cell, ".,")
	}
	if mark < 0 {
		size := math.Abs(v)
		s.hundreds = s.hundreds || size >= 100 && size < 1000
		s.ungrouped = s.ungrouped || size >= 1000
		return v, nil
	}
	u := s.of(cell[mark])
	if cell[mark] == ',' && !s.notTicks {
		s.notTicks = !twoTicks().MatchString(cell)
	}
	switch {
	case u.decimal: // Nothing more can be learnt of this mark.
	case len(cell)-mark != 4 || !grouped().MatchString(cell):
		u.decimal = true
	default:
		u.padded = u.padded || cell[len(cell)-1] == '0'
		if u.either == "" {
			u.either, u.at = cell, at
		}
	}
	return v, nil
}

var (
	twoTicks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d?,[1-9]\d?$`) })
	// grouped matches a number whose marks could separate thousands, with any decimals after them.
	grouped = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}((\.\d{3})+(,\d+)?|(,\d{3})+(\.\d+)?)$`)
	})
)

// readGrouped reads a cell with several marks, of which the first can only separate thousands.
func (s *survey) readGrouped(cell string) (float64, error) {
	first := strings.IndexAny(cell, ".,")
	if first < 0 || !grouped().MatchString(cell) {
		return 0, errWord
	}
	v, ok := ParseNumber(strings.ReplaceAll(cell, cell[first:first+1], ""))
	if !ok {
		return 0, errWord
	}
	s.of(cell[first]).thousands = true
	return v, nil
}

// A reading is the outcome for a column whose cells all look like numbers.
type reading struct {
	// thousands is the mark that separates them, or 0.
	thousands byte
	// isText is true if the cells are not numbers after all.
	isText bool
	// notice says what a user may not expect.
	notice string
}

// decide settles the marks. stated is the decimal mark of the format, or "". An error is about the cell at blame.
func (s *survey) decide(separator byte, stated string) (r reading, blame int, err error) {
	const remedy = ` Format.Decimal says which mark is the decimal one.`
	if stated != "" {
		r.thousands = otherMark(stated[0])
		if s.of(r.thousands).decimal || s.of(stated[0]).thousands {
			return reading{isText: true, notice: "stays text, since its decimal mark is not the one stated."}, 0, nil
		}
		return r, 0, nil
	}
	pointDecimals := s.point.decimal || s.comma.thousands || separator == ',' && s.point.either != ""
	commaDecimals := s.comma.decimal || s.point.thousands
	switch {
	case pointDecimals && commaDecimals:
		return reading{isText: true, notice: "stays text, since it has both decimal points and commas."}, 0, nil
	case separator == ',' && s.comma.decimal && !s.notTicks:
		return reading{isText: true, notice: "stays text, since its commas may part a list." + remedy}, 0, nil
	case s.comma.thousands:
		return reading{thousands: ','}, 0, nil
	case s.point.thousands:
		return reading{thousands: '.'}, 0, nil
	}
	for _, mark := range []byte(".,") {
		u := s.of(mark)
		if u.either == "" || u.decimal {
			continue
		}
		if mark == '.' && (separator == ',' || separator == noSeparator) {
			if u.padded && s.hundreds && !s.ungrouped {
				r.notice = "is read with decimal points, though they could stand between thousands." + remedy
			}
			continue
		}
		thousands, ok := s.settle(mark, separator)
		if !ok {
			return r, u.at, fmt.Errorf("%s is ambiguous, as %q could mark decimals or thousands; "+
				"state the decimal mark in Format.Decimal, or name the column in Format.Text", Quote(u.either), mark)
		}
		if thousands {
			r.thousands = mark
			r.notice = fmt.Sprintf("has %q between its thousands.", mark) + remedy
		}
	}
	if separator == ',' && s.comma.decimal {
		r.notice = "has decimal commas, though commas also part the columns. Format.Text keeps it as text."
	}
	return r, 0, nil
}

// settle decides on a mark that stands, in every cell that has it, where one between thousands could.
func (s *survey) settle(mark, separator byte) (thousands, ok bool) {
	usual := byte('.')
	if separator == ';' {
		usual = ','
	}
	switch {
	case s.of(otherMark(mark)).seen():
		return false, false
	case s.ungrouped: // A program that writes 1870 does not write 1.330 for a thousand and more.
		return false, true
	case s.hundreds: // A program that writes 870 without decimals would not end other decimals in a zero.
		thousands = s.of(mark).padded || separator == ','
		return thousands, thousands
	}
	return false, mark == usual
}

// numbers reads a part's cells into values. If it returns an error, that is about the cell at blame.
func (p part) numbers(values []float64, stated string, keep func(string) bool) (r reading, blame int, err error) {
	var s survey
	for at, cell := range p.cells() {
		if IsIdentifier(cell) || keep != nil && keep(cell) {
			return reading{isText: true}, 0, nil
		}
		values[at], err = s.read(cell, at)
		if err != nil {
			return reading{isText: true}, 0, nil
		}
	}
	r, blame, err = s.decide(p.separator, stated)
	if r.thousands != 0 && s.of(r.thousands).either != "" {
		for at, cell := range p.cells() {
			r.regroup(&values[at], cell)
		}
	}
	return r, blame, err
}

// regroup corrects the value of a cell whose mark turned out to separate thousands.
func (r reading) regroup(value *float64, cell string) {
	if r.thousands != 0 && strings.IndexByte(cell, r.thousands) > 0 {
		*value, _ = ParseNumber(strings.ReplaceAll(strings.TrimSpace(cell), string(r.thousands), ""))
	}
}

// Numbers reads the cells of a column of text that should hold numbers. A cell that is missing gives NaN.
// decimal is the mark, or "" if that is not known. If it returns an error, that is about the cell at blame.
func Numbers(cells []string, decimal string) (values []float64, blame int, err error) {
	var s survey
	values = make([]float64, len(cells))
	for at, cell := range cells {
		values[at], err = s.read(cell, at)
		if err != nil {
			return nil, at, fmt.Errorf("%s is %w", Quote(cell), err)
		}
	}
	r, blame, err := s.decide('\t', decimal) // Files of any country are separated by tabs.
	for at, cell := range cells {
		r.regroup(&values[at], cell)
	}
	return values, blame, err
}
