package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
)

// A Column holds either Numbers, where NaN is missing, or Text, where "" is.
// Booleans are the text true and false.
type Column struct {
	Name    string
	Numbers []float64
	Text    []string
	kind    series.Type
	nils    int // missing values added before the kind was known
}

// TextColumn takes the text as its own.
func TextColumn(name string, text []string) Column {
	return Column{Name: name, Text: text, kind: series.String}
}

// NumberColumn takes the numbers as its own.
func NumberColumn(name string, numbers []float64, whole bool) Column {
	if whole {
		return Column{Name: name, Numbers: numbers, kind: series.Int}
	}
	return Column{Name: name, Numbers: numbers, kind: series.Float}
}

// Columns copies the named columns out of a frame. Its error is the frame's
// own, or names the column that is not there.
func Columns(df dataframe.DataFrame, names ...string) ([]Column, error) {
	found, err := find(df, names...)
	if err != nil {
		return nil, err
	}
	return eachColumn(df.Nrow(), found, unpack), nil
}

// Numbers returns a column that must be numeric. Booleans count as 0 and 1.
func Numbers(df dataframe.DataFrame, name string) ([]float64, error) {
	found, err := find(df, name)
	switch {
	case err != nil:
		return nil, err
	case found[0].Type() == series.String:
		return nil, errText(unpack(found[0]))
	}
	return numbersOf(found[0]), nil
}

// errText points to the stray cell that keeps a column of numbers text.
func errText(c Column) error {
	word := slices.IndexFunc(c.Text, func(text string) bool { return !table.IsNumber(text) && !table.IsMissing(text) })
	if word >= 0 && slices.ContainsFunc(c.Text, table.IsNumber) {
		return fmt.Errorf("column %q holds text, not numbers: row %d is %s. Recode it, or name it in Format.Missing",
			c.Name, word+1, table.Quote(c.Text[word]))
	}
	return fmt.Errorf("column %q holds text, not numbers", c.Name)
}

func numbersOf(s series.Series) []float64 {
	if s.Type() != series.Bool {
		return unpack(s).Numbers
	}
	return unpackAs(s, math.NaN(), indicator)
}

// Len counts the cells.
func (c Column) Len() int { return max(len(c.Numbers), len(c.Text)) }

// Strings returns every cell as text, and a missing one as "".
func (c Column) Strings() []string {
	if !c.Numeric() {
		return c.Text
	}
	cells := memory.Make[string](len(c.Numbers))
	var latest recent // most numbers in a table of trials have just been spelt
	for row, v := range c.Numbers {
		at := latest.slot(math.Float64bits(v))
		if *at > 0 && math.Float64bits(c.Numbers[*at-1]) == math.Float64bits(v) {
			cells[row] = cells[*at-1]
			continue
		}
		*at = int32(row + 1)
		if !math.IsNaN(v) {
			cells[row] = c.String(row)
		}
	}
	return cells
}

// Numeric reports whether the column holds Numbers.
func (c Column) Numeric() bool { return c.kind != series.String && c.kind != series.Bool }

// Whole reports whether the column holds integers.
func (c Column) Whole() bool { return c.kind == series.Int }

// Boolean reports whether the column holds true and false.
func (c Column) Boolean() bool { return c.kind == series.Bool }

// Missing reports whether a cell has no value.
func (c Column) Missing(row int) bool {
	if c.Numeric() {
		return math.IsNaN(c.Numbers[row])
	}
	return c.Text[row] == ""
}

// Value returns a cell as [Table.Add] takes it.
func (c Column) Value(row int) any {
	switch {
	case c.Boolean() && c.Missing(row):
		return nil
	case c.Boolean():
		return c.Text[row] == "true"
	case !c.Numeric():
		return c.Text[row]
	case c.Whole() && !math.IsNaN(c.Numbers[row]):
		return int(c.Numbers[row])
	}
	return c.Numbers[row]
}

// String returns a cell as text, with numbers at full precision.
func (c Column) String(row int) string {
	switch {
	case !c.Numeric():
		return c.Text[row]
	case c.Whole():
		return strconv.FormatFloat(c.Numbers[row], 'f', -1, 64)
	}
	return strconv.FormatFloat(c.Numbers[row], 'g', -1, 64)
}

func (c Column) same(a, b int) bool {
	if c.Numeric() {
		return bits(c.Numbers[a]) == bits(c.Numbers[b])
	}
	return c.Text[a] == c.Text[b]
}

// Rows returns 0, 1, … n−1.
func Rows(n int) []int {
	rows := memory.Make[int](n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}

// repeated returns 0, 1, … each as often as its count says.
func repeated(counts []int) []int {
	total := 0
	for _, count := range counts {
		total += count
	}
	rows := memory.Make[int](total)[:0]
	for i, count := range counts {
		for range count {
			rows = append(rows, i)
		}
	}
	return rows
}

// At returns the values at the given rows.
func At[T any](values []T, rows []int) []T {
	picked := memory.Make[T](len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// valuesAt returns one row of the columns.
func valuesAt(columns []Column, row int) []any {
	values := make([]any, len(columns))
	for i, c := range columns {
		values[i] = c.Value(row)
	}
	return values
}

// Pick returns the column with only the given rows.
func (c Column) Pick(rows []int) Column {
	if c.Numeric() {
		c.Numbers = At(c.Numbers, rows)
	} else {
		c.Text = At(c.Text, rows)
	}
	return c
}

// Matcher returns a test for the rows that equal a value or satisfy a function,
// or nil if the value is of the wrong type. nil matches the missing values.
func (c Column) Matcher(value any) func(row int) bool {
	switch v := value.(type) {
	case nil:
		return c.Missing
	case func(float64) bool:
		if c.Numeric() {
			return func(row int) bool { return v(c.Numbers[row]) }
		}
	case func(string) bool:
		return func(row int) bool { return v(c.String(row)) }
	case fmt.Stringer:
		value = v.String()
	}
	var wanted Column
	switch {
	case !wanted.add(value) || wanted.Numeric() != c.Numeric():
		return nil
	case c.Numeric():
		return func(row int) bool { return cmp.Compare(c.Numbers[row], wanted.Numbers[0]) == 0 }
	}
	if c.Boolean() {
		wanted.Text[0] = strings.ToLower(wanted.Text[0]) // as a file spells it: TRUE
	}
	return func(row int) bool { return c.Text[row] == wanted.Text[0] }
}
