package hebbkit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
)

// These functions stand in for the gota methods that can mis-sort, merge groups
// or panic. Each passes on the error of a frame that has one.

// A Table collects rows for a dataframe: Add appends one, and Frame returns them.
type Table = frame.Table

// NewTable starts a table with the given column names.
func NewTable(columns ...string) *Table { return frame.NewTable(columns...) }

func subset(df dataframe.DataFrame, rows []int) dataframe.DataFrame {
	columns, err := frame.Columns(df, df.Names()...)
	if err != nil {
		return frame.Failed(err)
	}
	for i, c := range columns {
		columns[i] = c.Pick(rows)
	}
	return frame.From(columns...)
}

// Head keeps the first n rows.
func Head(df dataframe.DataFrame, n int) dataframe.DataFrame {
	return subset(df, frame.Rows(max(0, min(n, df.Nrow()))))
}

// Where keeps the rows in which a column equals any of the values. A value may
// also be a test, such as func(rt float64) bool { return rt < 2 }.
func Where(df dataframe.DataFrame, column string, values ...any) dataframe.DataFrame {
	columns, err := frame.Columns(df, column)
	if err != nil {
		return frame.Failed(err)
	}
	if df.Nrow() == 0 {
		return df // whose columns have had no value to give them a type
	}
	tests := make([]func(row int) bool, len(values))
	for i, value := range values {
		if tests[i] = columns[0].Matcher(value); tests[i] == nil {
			return frame.Failed(fmt.Errorf("column %q cannot be compared with the %T %v", column, value, value))
		}
		if text, ok := value.(string); ok && !slices.Contains(columns[0].Text, text) {
			if near := slices.IndexFunc(columns[0].Text, func(cell string) bool { return strings.EqualFold(cell, text) }); near >= 0 {
				return frame.Failed(fmt.Errorf("column %q has no %q, but it has %q", column, text, columns[0].Text[near]))
			}
		}
	}
	return subset(df, slices.DeleteFunc(frame.Rows(df.Nrow()), func(row int) bool {
		return !slices.ContainsFunc(tests, func(test func(int) bool) bool { return test(row) })
	}))
}

// Sort orders rows by the columns in turn. A minus before a name sorts downwards.
// Missing values go last, and ties keep their order.
func Sort(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	keys, err := frame.Columns(df, mapAll(by, func(name string) string { return strings.TrimPrefix(name, "-") })...)
	if err != nil {
		return frame.Failed(err)
	}
	rows := frame.Rows(df.Nrow())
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
func grouped(df dataframe.DataFrame, column string, by []string) (numbers []float64, keys []frame.Column, groups [][]int, err error) {
	if numbers, err = frame.Numbers(df, column); err == nil {
		keys, err = frame.Columns(df, by...)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	return numbers, keys, frame.Split(frame.Rows(df.Nrow()), keys...), nil
}

// Lowest keeps the row with the lowest value of a column, in each combination of the by columns.
func Lowest(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, _, groups, err := grouped(df, column, by)
	if err != nil {
		return frame.Failed(err)
	}
	var best []int
	for _, rows := range groups {
		row := slices.MinFunc(rows, func(a, b int) int { return frame.Column{Numbers: numbers}.Compare(a, b, false) })
		if !math.IsNaN(numbers[row]) {
			best = append(best, row)
		}
	}
	return subset(df, best)
}

// Summarise describes a column in each combination of the by columns: n, mean,
// sd, the mean's 95% interval from ci_low to ci_high, and the median. Missing
// values are left out.
func Summarise(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, keys, groups, err := grouped(df, column, by)
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable(append(slices.Clone(by), "n", "mean", "sd", "ci_low", "ci_high", "median")...)
	for _, rows := range groups {
		d := analysis.Describe(frame.Pick(numbers, rows))
		table.Add(append(frame.Values(keys, rows[0]), d.N, d.Mean, d.SD, d.Low, d.High, d.Median)...)
	}
	return table.Frame()
}

// Average takes the mean of every numeric column but run, in each combination
// of the by columns. Missing values are left out.
func Average(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	keys, err := frame.Columns(df, by...)
	if err != nil {
		return frame.Failed(err)
	}
	measures, _ := frame.Columns(df, df.Names()...)
	measures = slices.DeleteFunc(measures, func(c frame.Column) bool {
		return !c.Numeric() || c.Name == "run" || slices.Contains(by, c.Name)
	})
	table := frame.NewTable(append(slices.Clone(by), mapAll(measures, func(c frame.Column) string { return c.Name })...)...)
	for _, rows := range frame.Split(frame.Rows(df.Nrow()), keys...) {
		values := frame.Values(keys, rows[0])
		for _, c := range measures {
			values = append(values, analysis.Describe(frame.Pick(c.Numbers, rows)).Mean)
		}
		table.Add(values...)
	}
	return table.Frame()
}

// Stack turns several columns into two: one with each column's name, and one with its value.
func Stack(df dataframe.DataFrame, name, value string, columns ...string) dataframe.DataFrame {
	stacked, err := frame.Columns(df, columns...)
	if err != nil {
		return frame.Failed(err)
	}
	others := slices.DeleteFunc(df.Names(), func(n string) bool { return slices.Contains(columns, n) })
	kept, _ := frame.Columns(df, others...)
	table := frame.NewTable(append(others, name, value)...)
	for row := range df.Nrow() {
		for _, c := range stacked {
			table.Add(append(frame.Values(kept, row), c.Name, c.Value(row))...)
		}
	}
	return table.Frame()
}

// Concat puts frames with the same columns one under another.
func Concat(frames ...dataframe.DataFrame) dataframe.DataFrame {
	if len(frames) == 0 {
		return frame.Failed(errors.New("there are no frames to put together"))
	}
	names := frames[0].Names()
	table := frame.NewTable(names...)
	for _, df := range frames {
		columns, err := frame.Columns(df, names...)
		if err == nil && df.Ncol() != len(names) {
			err = fmt.Errorf("one frame has the columns %v and another %v", names, df.Names())
		}
		if err != nil {
			return frame.Failed(err)
		}
		for row := range df.Nrow() {
			table.Add(frame.Values(columns, row)...)
		}
	}
	return table.Frame()
}

// Label adds a first column that has the same value in every row.
func Label(df dataframe.DataFrame, column string, value any) dataframe.DataFrame {
	columns, err := frame.Columns(df, df.Names()...)
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable(append([]string{column}, df.Names()...)...)
	for row := range df.Nrow() {
		table.Add(append([]any{value}, frame.Values(columns, row)...)...)
	}
	return table.Frame()
}

// Pick keeps the named columns, in the order given.
func Pick(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	picked, err := frame.Columns(df, columns...)
	if err != nil {
		return frame.Failed(err)
	}
	return frame.From(picked...)
}

// Numbers returns a column's values, with NaN for missing ones. Like [Show], it
// stops the cell if the frame carries an error. If the human data is not to be
// had, it says so and returns none.
func Numbers(df dataframe.DataFrame, column string) []float64 {
	numbers, err := frame.Numbers(df, column)
	report(err)
	return numbers
}

// Mean is the mean of a column's [Numbers], leaving out missing values.
func Mean(df dataframe.DataFrame, column string) float64 {
	return analysis.Describe(Numbers(df, column)).Mean
}
