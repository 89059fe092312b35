package frame

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/work"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/internal/table"
)

func subset(df dataframe.DataFrame, rows []int) dataframe.DataFrame {
	columns, err := Columns(df, df.Names()...)
	if err != nil {
		return Failed(err)
	}
	for i, c := range columns {
		columns[i] = c.Pick(rows)
	}
	return From(columns...)
}

// Head keeps the first n rows.
func Head(df dataframe.DataFrame, n int) dataframe.DataFrame {
	head := subset(df, Rows(max(0, min(n, df.Nrow()))))
	if head.Nrow() > shortRows {
		wholes.Store(identity(head), true)
	}
	return head
}

// Where is hebbkit.Where.
func Where(df dataframe.DataFrame, column string, values ...any) dataframe.DataFrame {
	columns, err := Columns(df, column)
	if err != nil {
		return Failed(err)
	}
	if df.Nrow() == 0 {
		return df // whose columns have had no value to give them a type
	}
	tests := make([]func(row int) bool, len(values))
	for i, value := range values {
		if tests[i] = columns[0].Matcher(value); tests[i] == nil {
			return Failed(fmt.Errorf("column %q cannot be compared with the %T %v", column, value, value))
		}
		if _, isTest := value.(func(string) bool); !isTest && value != "" && !columns[0].Numeric() && !columns[0].Boolean() &&
			!slices.ContainsFunc(Rows(df.Nrow()), tests[i]) {
			return Failed(fmt.Errorf("column %q has no %q; it has %s", column, fmt.Sprint(value), listValues(columns[0], fmt.Sprint(value))))
		}
	}
	return subset(df, slices.DeleteFunc(Rows(df.Nrow()), func(row int) bool {
		return !slices.ContainsFunc(tests, func(test func(int) bool) bool { return test(row) })
	}))
}

// listValues names a text column's first values, led by any that differs from the wanted one only in case.
func listValues(c Column, wanted string) string {
	const most = 20
	var values []string
	for _, rows := range Split(Rows(len(c.Text)), c) {
		if value := c.Text[rows[0]]; strings.EqualFold(value, wanted) {
			values = slices.Insert(values, 0, table.Quote(value))
		} else {
			values = append(values, table.Quote(value))
		}
	}
	if len(values) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(values[:most], ", "), len(values)-most)
	}
	return strings.Join(values, ", ")
}

// Sort is hebbkit.Sort.
func Sort(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	keys, err := Columns(df, work.Map(by, func(name string) string { return strings.TrimPrefix(name, "-") })...)
	if err != nil {
		return Failed(err)
	}
	rows := Rows(df.Nrow())
	slices.SortStableFunc(rows, func(a, b int) int {
		for i, key := range keys {
			if order := key.Compare(a, b, by[i] != key.Name); order != 0 {
				return order
			}
		}
		return 0
	})
	return subset(df, rows)
}

// grouped returns a numeric column, the key columns, and the rows of each combination of keys.
func grouped(df dataframe.DataFrame, column string, by []string) (numbers []float64, keys []Column, groups [][]int, err error) {
	if numbers, err = Numbers(df, column); err == nil {
		keys, err = Columns(df, by...)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	return numbers, keys, Split(Rows(df.Nrow()), keys...), nil
}

// Lowest keeps the row with the lowest value of a column, in each combination of the by columns.
func Lowest(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, _, groups, err := grouped(df, column, by)
	if err != nil {
		return Failed(err)
	}
	var best []int
	for _, rows := range groups {
		row := slices.MinFunc(rows, func(a, b int) int { return Column{Numbers: numbers}.Compare(a, b, false) })
		if !math.IsNaN(numbers[row]) {
			best = append(best, row)
		}
	}
	return subset(df, best)
}

// Stack turns several columns into two: one with each column's name, and one with its value.
func Stack(df dataframe.DataFrame, name, value string, columns ...string) dataframe.DataFrame {
	stacked, err := Columns(df, columns...)
	if err != nil {
		return Failed(err)
	}
	others := slices.DeleteFunc(df.Names(), func(n string) bool { return slices.Contains(columns, n) })
	kept, _ := Columns(df, others...)
	table := NewTable(append(others, name, value)...)
	for row := range df.Nrow() {
		for _, c := range stacked {
			table.Add(append(Values(kept, row), c.Name, c.Value(row))...)
		}
	}
	return table.Frame()
}

// Concat is hebbkit.Concat.
func (k Convention) Concat(frames ...dataframe.DataFrame) dataframe.DataFrame {
	if len(frames) == 0 {
		return Failed(errors.New("there are no frames to put together"))
	}
	names := frames[0].Names()
	for _, df := range frames {
		if df.Err != nil {
			return df
		}
		for i, name := range df.Names() {
			if !slices.Contains(names, name) {
				names = slices.Insert(names, min(i, len(names)), name)
			}
		}
	}
	table := NewTable(names...)
	var origin []int
	for n, df := range frames {
		origin = append(origin, slices.Repeat([]int{n}, df.Nrow())...)
		own := df.Names()
		if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(own, name) && !slices.Contains(k.Settings, name) }) {
			return Failed(fmt.Errorf("one frame has the columns %v, and together they have %v", own, names))
		}
		columns, _ := Columns(df, own...)
		places := work.Map(own, func(name string) int { return slices.Index(names, name) })
		values := make([]any, len(names))
		for row := range df.Nrow() {
			for i, c := range columns {
				if values[places[i]] = c.Value(row); c.Numeric() && c.Missing(row) {
					values[places[i]] = nil // which suits a column of any kind
				}
			}
			table.Add(values...)
		}
	}
	return k.keepApart(table.Frame(), origin)
}

// Label adds a first column that has the same value in every row.
func Label(df dataframe.DataFrame, column string, value any) dataframe.DataFrame {
	columns, err := Columns(df, df.Names()...)
	if err != nil {
		return Failed(err)
	}
	table := NewTable(append([]string{column}, df.Names()...)...)
	for row := range df.Nrow() {
		table.Add(append([]any{value}, Values(columns, row)...)...)
	}
	return table.Frame()
}

// Pick keeps the named columns, in the order given.
func Pick(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	picked, err := Columns(df, columns...)
	if err != nil {
		return Failed(err)
	}
	return From(picked...)
}
