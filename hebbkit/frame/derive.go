package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
)

// A Row is one row of a frame, for as long as the function that was given it runs.
// A wrong column makes the result a frame that carries the error.
type Row struct{ at *cursor }

type cursor struct {
	df      dataframe.DataFrame
	row     int
	columns []visited
	lacking bool // a value was read that is missing, and was not asked about
	err     error
}

type visited struct {
	view
	askedIn int // the last row, from 1, in which Missing was called
}

func (at *cursor) column(name string) *visited {
	for i := range at.columns {
		if at.columns[i].name == name {
			return &at.columns[i]
		}
	}
	found, err := find(at.df, name)
	if err != nil {
		at.err, found = cmp.Or(at.err, err), []series.Series{
			Column{Name: name, Numbers: make([]float64, at.df.Nrow())}.pack(),
		}
	}
	at.columns = append(at.columns, visited{view: viewOf(found[0])})
	return &at.columns[len(at.columns)-1]
}

// Number is NaN for a missing value. Booleans count as 0 and 1.
func (r Row) Number(column string) float64 {
	c := r.at.column(column)
	v := c.number(r.at.row)
	if math.IsNaN(v) {
		r.at.lacking = r.at.lacking || c.askedIn != r.at.row+1
		if c.texts != nil && r.at.err == nil {
			_, r.at.err = Numbers(r.at.df, column)
		}
	}
	return v
}

// Text is "" for a missing value. It spells out a number or boolean.
func (r Row) Text(column string) string {
	c := r.at.column(column)
	text := c.text(r.at.row)
	r.at.lacking = r.at.lacking || text == "" && c.askedIn != r.at.row+1
	return text
}

// Missing reports whether a cell has no value.
func (r Row) Missing(column string) bool {
	c := r.at.column(column)
	c.askedIn = r.at.row + 1
	return c.missing(r.at.row)
}

var errNoFunction = errors.New("the function is nil")

func eachRow(df dataframe.DataFrame, visit func(Row)) error {
	at := &cursor{df: df, err: df.Err}
	for ; at.row < df.Nrow() && at.err == nil; at.row++ {
		at.lacking = false
		visit(Row{at})
	}
	return at.err
}

// Filter keeps the rows for which a function is true.
// The details are at hebbkit.Filter.
func Filter(df dataframe.DataFrame, keep func(Row) bool) dataframe.DataFrame {
	if keep == nil {
		return Failed(errNoFunction)
	}
	rows := memory.Make[int](df.Nrow())[:0]
	if err := eachRow(df, func(r Row) {
		if keep(r) {
			rows = append(rows, r.at.row)
		}
	}); err != nil {
		return Failed(err)
	}
	return Subset(df, rows)
}

// A Value is what a cell can hold.
type Value interface {
	float64 | int | string | bool
}

// Derive adds a column, or replaces one, with what a function makes of each row.
// The details are at hebbkit.Derive.
func Derive[T Value](df dataframe.DataFrame, name string, compute func(Row) T) dataframe.DataFrame {
	if compute == nil {
		return Failed(errNoFunction)
	}
	kind, missing := series.Float, element[T]{missing: true}
	switch e := any(&missing).(type) {
	case *element[string]:
		kind, e.missing = series.String, false
	case *element[int]:
		kind = series.Int
	case *element[bool]:
		kind = series.Bool
	}
	cells := memory.Make[element[T]](df.Nrow())
	if err := eachRow(df, func(r Row) {
		cells[r.at.row].value = compute(r)
		if r.at.lacking {
			cells[r.at.row] = missing
		}
	}); err != nil {
		return Failed(err)
	}
	return with(df, newSeries(name, kind, cells))
}

// with puts a column in the place of its namesake, or else last.
func with(df dataframe.DataFrame, added series.Series) dataframe.DataFrame {
	others := slices.Clone(stored(df))
	at := slices.Index(df.Names(), added.Name)
	if at < 0 {
		return assemble(append(gather(others, nil), added))
	}
	return assemble(slices.Insert(gather(slices.Delete(others, at, at+1), nil), at, added))
}

// Lag adds a column, such as rt_lag1, with the value from n rows before.
// The details are at hebbkit.Lag.
func (k Convention) Lag(df dataframe.DataFrame, column string, n int, by ...string) dataframe.DataFrame {
	source, err := find(df, column)
	_, groups, errBy := groupBy(df, by...)
	err = cmp.Or(err, errBy)
	if err != nil {
		return Failed(err)
	}
	stated, _ := chosen(df)
	for _, units := range []Units{stated, k.learners(df)} {
		if units.of != nil {
			groups = groups.refine(units.encode(Rows(df.Nrow())))
		}
	}
	from := slices.Repeat([]int{-1}, df.Nrow())
	for _, rows := range groups.groups() {
		for i, row := range rows {
			if n <= i && n > i-len(rows) {
				from[row] = rows[i-n]
			}
		}
	}
	lagged := gather(source, from)[0]
	lagged.Name += "_lag" + strconv.Itoa(n)
	if n < 0 {
		lagged.Name = column + "_lead" + strconv.Itoa(n)[1:]
	}
	return with(df, lagged)
}

// Recode replaces values in a column, given each old one and then its new one: Recode(df, "key", "j", 1, "f", 0).
// The details are at hebbkit.Recode.
func Recode(df dataframe.DataFrame, column string, pairs ...any) dataframe.DataFrame {
	source, codes, err := groupBy(df, column)
	if err != nil {
		return Failed(err)
	}
	if len(pairs)%2 != 0 {
		return Failed(fmt.Errorf("to recode %q, give each old value and then its new one; %v has none",
			column, pairs[len(pairs)-1]))
	}
	levels := unpackRows(source[0], codes.firsts())
	values := make([]any, codes.count)
	changed := make([]bool, codes.count)
	for level := range values {
		if !levels.Missing(level) {
			values[level] = levels.Value(level)
		}
	}
	for i := 0; i < len(pairs) && codes.count > 0; i += 2 {
		matched, err := levels.matches(pairs[i])
		if err != nil {
			return Failed(err)
		}
		for level := range values {
			if matched[level] && !changed[level] {
				values[level], changed[level] = pairs[i+1], true
			}
		}
	}
	recoded, err := columnOf(column, values)
	if err != nil {
		return Failed(err)
	}
	rows := make([]int, df.Nrow())
	for row, code := range codes.of {
		rows[row] = int(code)
	}
	return with(df, gather([]series.Series{recoded.pack()}, rows)[0])
}

// columnOf makes numbers of a mixture if all its text is numbers, and otherwise text. So 007 and 7 stay two values.
func columnOf(name string, values []any) (Column, error) {
	parts := make([]Column, len(values))
	numbers := false
	for i, value := range values {
		if !parts[i].add(value) {
			return Column{}, fmt.Errorf("column %q cannot hold the %T %v", name, value, value)
		}
		numbers = numbers || parts[i].Numeric() && !parts[i].Missing(0)
	}
	all := joinColumns(name, parts)
	if !numbers || all.Numeric() {
		return all, nil
	}
	parsed := Column{Name: name, kind: series.Int}
	spelling := map[float64]string{}
	for i, text := range all.Text {
		v, err := strconv.ParseFloat(cmp.Or(text, "NaN"), 64)
		if err != nil || table.IsIdentifier(text) {
			return all, nil
		}
		if !parts[i].Numeric() {
			if other, seen := spelling[v]; seen && other != text {
				return all, nil
			}
			spelling[v] = text
		}
		parsed.Numbers = append(parsed.Numbers, v)
		if v != math.Trunc(v) && text != "" || math.IsInf(v, 0) {
			parsed.kind = series.Float
		}
	}
	return parsed, nil
}
