package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/study"
)

// These functions stand in for the gota methods that can mis-sort, merge groups
// or panic. Each passes on the error of a frame that has one.

// A Table collects rows for a dataframe: Add appends one, and Frame returns them.
type Table = frame.Table

// NewTable starts a table with the given column names.
func NewTable(columns ...string) *Table { return frame.NewTable(columns...) }

// Head keeps the first n rows. However many they are, [Show] shows them all.
func Head(df dataframe.DataFrame, n int) dataframe.DataFrame { return frame.Head(df, n) }

// Where keeps the rows in which a column equals any of the values. A value may
// also be nil for missing, or a test, such as func(rt float64) bool { return rt < 2 }. Text that
// occurs nowhere in the column is an error, since it is most likely mistyped.
func Where(df dataframe.DataFrame, column string, values ...any) dataframe.DataFrame {
	return frame.Where(df, column, values...)
}

// A Row gives a function one row's values, by Number, Text and Missing.
type Row = frame.Row

// Filter keeps the rows for which a function is true. A missing number is NaN, which fails every comparison but !=.
func Filter(df dataframe.DataFrame, keep func(Row) bool) dataframe.DataFrame {
	return frame.Filter(df, keep)
}

// Derive adds a column, or replaces one, with what a function makes of each row.
// The result is missing wherever the function reads a missing value without
// first asking Missing about it.
func Derive[T float64 | int | string | bool](
	df dataframe.DataFrame, column string, compute func(Row) T,
) dataframe.DataFrame {
	return frame.Derive(df, column, compute)
}

// Lag adds a column, such as rt_lag1, with the value from n rows before. It never
// reaches into the rows of another learner, another [Unit], or another combination of the by columns.
// A negative n looks ahead, as rt_lead1.
func Lag(df dataframe.DataFrame, column string, n int, by ...string) dataframe.DataFrame {
	return study.Theme.Lag(df, column, n, by...)
}

// Recode replaces values in a column, given each old one and then its new one:
// Recode(df, "key", "j", 1, "f", 0). An old value may be a test, as in [Where], and
// nil stands for missing. Other values stay. A mixture of numbers and words is text.
func Recode(df dataframe.DataFrame, column string, oldAndNew ...any) dataframe.DataFrame {
	return frame.Recode(df, column, oldAndNew...)
}

// Rename takes each old name of a column and then its new one.
func Rename(df dataframe.DataFrame, oldAndNew ...string) dataframe.DataFrame {
	return frame.Rename(df, oldAndNew...)
}

// Sort orders rows by the columns in turn. A minus before a name sorts downwards.
// Missing values go last, and ties keep their order.
func Sort(df dataframe.DataFrame, by ...string) dataframe.DataFrame { return frame.Sort(df, by...) }

// Lowest keeps the row with the lowest value of a column, in each combination of the by columns.
func Lowest(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	return frame.Lowest(df, column, by...)
}

// Pick keeps the named columns, in the order given.
func Pick(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	return frame.Pick(df, columns...)
}

// Stack turns several columns into two: one with each column's name, and one with its value.
func Stack(df dataframe.DataFrame, name, value string, columns ...string) dataframe.DataFrame {
	return frame.Stack(df, name, value, columns...)
}

// Spread undoes [Stack]: each value of the column name becomes a column of the
// values. There is a row for each combination of the by columns, by default all the others.
func Spread(df dataframe.DataFrame, name, value string, by ...string) dataframe.DataFrame {
	return frame.Spread(df, name, value, by...)
}

// Merge adds to each row of left the columns of the rows of right that have the
// same keys, by default the columns that both have. A row without a match stays,
// with missing values. Keys that repeat on both sides are an error. A column that
// both frames have gets the suffix _right.
func Merge(left, right dataframe.DataFrame, keys ...string) dataframe.DataFrame {
	return frame.Merge(left, right, keys...)
}

// Apply calls a function on the rows of each combination of the by columns, and
// puts the results one under another, after those columns.
func Apply(df dataframe.DataFrame, do func(dataframe.DataFrame) dataframe.DataFrame, by ...string) dataframe.DataFrame {
	return study.Theme.Apply(df, do, by...)
}

// Concat puts frames with the same columns one under another. A setting that
// only some of them show is missing in the rows of the others. A column that
// is text in any of them is text.
func Concat(frames ...dataframe.DataFrame) dataframe.DataFrame { return study.Theme.Concat(frames...) }

// Label adds a first column that has the same value in every row.
func Label(df dataframe.DataFrame, column string, value any) dataframe.DataFrame {
	return frame.Label(df, column, value)
}

// Unit names the unit of analysis: rows that agree in the given columns count
// once, by their mean, in charts, means and tests. With no columns, every row counts.
// The choice is kept in a column, unit_of_analysis.
//
// Without it the unit is the learner, if a column participant, subject, id or run names one.
func Unit(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	return frame.Unit(df, columns...)
}

// Summarise describes a column in each combination of the by columns: n, mean,
// sd, the mean's 95% interval from ci_low to ci_high, and the median. Missing
// values are left out. Where the rows come from several learners, it describes
// the learners' means; see [Unit]. The column counted says which it is.
func Summarise(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	return study.Theme.Summarise(df, column, by...)
}

// Average gives [Summarise]'s mean of every numeric or boolean column but the
// one that names the learners, in each combination of the by columns.
func Average(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	return study.Theme.Average(df, by...)
}

// Aggregate gives several summaries at once, as in "mean(rt), q90(rt), sd(correct)",
// in columns such as mean_rt. There are n, mean, sd, sem, median, min, max, sum and the
// quantiles q0 to q100. All describe the rows, as in pandas, whoever they come from.
// To describe learners, [Average] by learner first, or use [Summarise].
func Aggregate(df dataframe.DataFrame, summaries string, by ...string) dataframe.DataFrame {
	return study.Theme.Aggregate(df, summaries, by...)
}

// Count gives n, the number of rows, in each combination of the by columns.
func Count(df dataframe.DataFrame, by ...string) dataframe.DataFrame { return frame.Count(df, by...) }

// Describe has a row for each column: its type, how many values it has and lacks,
// the distinct and commonest values of text, and the mean, sd and quartiles of numbers. Every row counts.
func Describe(df dataframe.DataFrame) dataframe.DataFrame { return frame.Describe(df) }

// Numbers returns a column's values, with NaN for missing ones. Like [Show], it
// stops the cell if the frame carries an error. If the human data is not to be
// had, it says so and returns none.
func Numbers(df dataframe.DataFrame, column string) []float64 {
	numbers, err := frame.Numbers(df, column)
	report(err)
	return numbers
}

// Mean is [Summarise]'s mean of a column's [Numbers].
func Mean(df dataframe.DataFrame, column string) float64 {
	mean, err := study.Theme.Mean(df, column)
	report(err)
	return mean
}
