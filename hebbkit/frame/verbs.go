package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
)

// Subset keeps the given rows, in that order.
func Subset(df dataframe.DataFrame, rows []int) dataframe.DataFrame {
	if df.Err != nil {
		return df
	}
	if rows == nil {
		rows = []int{}
	}
	return assemble(gather(stored(df), rows))
}

// Head keeps the first n rows.
func Head(df dataframe.DataFrame, n int) dataframe.DataFrame {
	head := Subset(df, Rows(max(0, min(n, df.Nrow()))))
	if head.Nrow() > shortRows {
		return shownWhole(head)
	}
	return head
}

// Where keeps the rows in which a column equals any of the values.
// The details are at hebbkit.Where.
func Where(df dataframe.DataFrame, column string, values ...any) dataframe.DataFrame {
	rows, err := Matching(df, column, values...)
	if err != nil {
		return Failed(err)
	}
	return Subset(df, rows)
}

// Matching returns the rows that [Where] keeps.
func Matching(df dataframe.DataFrame, column string, values ...any) ([]int, error) {
	source, err := find(df, column)
	if err != nil || df.Nrow() == 0 { // whose columns have had no value to give them a type
		return nil, err
	}
	var codes coding
	if source[0].Type() == series.String { // so that each value is tested once
		codes = encodeSeries(source[0])
		source = gather(source, codes.firsts())
	}
	tested := unpack(source[0])
	kept := make([]bool, tested.Len())
	for _, value := range values {
		matched, err := tested.matches(value)
		if err != nil {
			return nil, err
		}
		for i, yes := range matched {
			kept[i] = kept[i] || yes
		}
	}
	rows := memory.Make[int](df.Nrow())[:0]
	for row := range df.Nrow() {
		if codes.of == nil && kept[row] || codes.of != nil && kept[codes.of[row]] {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// matches refuses text that occurs nowhere, since it is most likely mistyped.
func (c Column) matches(value any) ([]bool, error) {
	test := c.Matcher(value)
	if test == nil {
		return nil, fmt.Errorf("column %q cannot be compared with the %T %v", c.Name, value, value)
	}
	matched := make([]bool, c.Len())
	for row := range matched {
		matched[row] = test(row)
	}
	_, isTest := value.(func(string) bool)
	if !isTest && value != nil && value != "" && c.kind == series.String && !slices.Contains(matched, true) {
		return nil, fmt.Errorf("column %q has no %q; it has %s",
			c.Name, fmt.Sprint(value), listValues(c, fmt.Sprint(value)))
	}
	return matched, nil
}

// listValues names a column's first values, led by any that differs from the wanted one only in case.
func listValues(c Column, wanted string) string {
	var values []string
	for _, rows := range Split(Rows(c.Len()), c) {
		if value := c.String(rows[0]); strings.EqualFold(value, wanted) {
			values = slices.Insert(values, 0, value)
		} else {
			values = append(values, value)
		}
	}
	return table.List(values)
}

// Lowest keeps the row with the lowest value of a column, in each combination of the by columns.
func Lowest(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, err := Numbers(df, column)
	_, groups, errBy := groupBy(df, by...)
	err = cmp.Or(err, errBy)
	if err != nil {
		return Failed(err)
	}
	best := slices.Repeat([]int{-1}, groups.count)
	for row, group := range groups.of {
		if !math.IsNaN(numbers[row]) && (best[group] < 0 || numbers[row] < numbers[best[group]]) {
			best[group] = row
		}
	}
	return Subset(df, slices.DeleteFunc(best, func(row int) bool { return row < 0 }))
}

// Label adds a first column that has the same value in every row.
func Label(df dataframe.DataFrame, column string, value any) dataframe.DataFrame {
	label, err := columnOf(column, []any{value})
	err = cmp.Or(df.Err, err, checkNames(append(df.Names(), column)))
	if err != nil {
		return Failed(err)
	}
	return assemble(append(gather([]series.Series{label.pack()}, memory.Make[int](df.Nrow())),
		gather(stored(df), nil)...))
}

// Pick keeps the named columns, in the order given.
func Pick(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	picked, err := find(df, columns...)
	if err != nil {
		return Failed(err)
	}
	return assemble(gather(picked, nil))
}

// Rename takes each old name of a column and then its new one.
// The details are at hebbkit.Rename.
func Rename(df dataframe.DataFrame, pairs ...string) dataframe.DataFrame {
	if df.Err == nil && len(pairs)%2 != 0 {
		return Failed(fmt.Errorf("to rename, give each old name and then its new one; %q has none",
			pairs[len(pairs)-1]))
	}
	names := df.Names()
	for pair := range slices.Chunk(pairs, 2) {
		if _, err := find(df, pair[0]); err != nil {
			return Failed(err)
		}
		names[slices.Index(df.Names(), pair[0])] = pair[1]
	}
	if err := cmp.Or(df.Err, checkNames(names)); err != nil {
		return Failed(err)
	}
	columns := gather(stored(df), nil)
	for i := range columns {
		columns[i].Name = names[i]
	}
	return assemble(columns)
}
