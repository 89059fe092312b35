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

// Columns copies the named columns out of a frame. Its error is the frame's
// own, or names the column that is not there.
func Columns(df dataframe.DataFrame, names ...string) ([]Column, error) {
	if df.Err != nil {
		return nil, df.Err
	}
	columns := make([]Column, len(names))
	for i, name := range names {
		if !slices.Contains(df.Names(), name) {
			return nil, fmt.Errorf("no column %q; the frame has %s", name, strings.Join(df.Names(), ", "))
		}
		s := df.Col(name)
		columns[i] = Column{Name: name, kind: s.Type()}
		if columns[i].Numeric() {
			columns[i].Numbers = s.Float()
		} else {
			columns[i].Text = s.Records()
		}
		for row := 0; s.Type() == series.Bool && row < s.Len(); row++ {
			if s.Elem(row).IsNA() {
				columns[i].Text[row] = ""
			}
		}
	}
	return columns, nil
}

// Numbers returns a column that must be numeric. Booleans count as 0 and 1.
func Numbers(df dataframe.DataFrame, name string) ([]float64, error) {
	columns, err := Columns(df, name)
	switch {
	case err != nil:
		return nil, err
	case columns[0].kind == series.Bool:
		return df.Col(name).Float(), nil
	case !columns[0].Numeric():
		return nil, fmt.Errorf("column %q holds text, not numbers", name)
	}
	return columns[0].Numbers, nil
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

// Compare orders two rows, with missing numbers last in either direction.
func (c Column) Compare(a, b int, descending bool) int {
	if c.Numeric() && (math.IsNaN(c.Numbers[a]) || math.IsNaN(c.Numbers[b])) {
		return cmp.Compare(c.Numbers[b], c.Numbers[a]) // cmp puts NaN first
	}
	if descending {
		a, b = b, a
	}
	if c.Numeric() {
		return cmp.Compare(c.Numbers[a], c.Numbers[b])
	}
	return cmp.Compare(c.Text[a], c.Text[b])
}

// Rows returns 0, 1, … n−1.
func Rows(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}

// At returns the values at the given rows.
func At[T any](values []T, rows []int) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// Split groups rows by their values in the columns, in order of first
// appearance of each column's values within the groups of those before it.
func Split(rows []int, by ...Column) [][]int {
	if len(rows) == 0 {
		return nil
	}
	if len(by) == 0 {
		return [][]int{rows}
	}
	type key struct {
		text string
		bits uint64
	}
	index := map[key]int{}
	var groups [][]int
	for _, row := range rows {
		var k key
		if !by[0].Numeric() {
			k.text = by[0].Text[row]
		} else if v := by[0].Numbers[row]; math.IsNaN(v) {
			k.text = "NaN"
		} else {
			k.bits = math.Float64bits(v + 0) // adding 0 turns -0 into 0
		}
		i, seen := index[k]
		if !seen {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	var all [][]int
	for _, group := range groups {
		all = append(all, Split(group, by[1:]...)...)
	}
	return all
}

// Values returns one row of the columns.
func Values(columns []Column, row int) []any {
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
// or nil if the value is of the wrong type. A NaN matches the missing numbers.
func (c Column) Matcher(value any) func(row int) bool {
	switch v := value.(type) {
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
