package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/stats"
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
// also be a test, such as func(rt float64) bool { return rt < 2 }. Text that
// occurs nowhere in the column is an error, since it is most likely mistyped.
func Where(df dataframe.DataFrame, column string, values ...any) dataframe.DataFrame {
	return frame.Where(df, column, values...)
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

// Concat puts frames with the same columns one under another. A setting that
// only some of them show is missing in the rows of the others.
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
// the learners' means, and n counts learners; see [Unit].
func Summarise(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	return study.Theme.Summarise(df, column, by...)
}

// Average gives [Summarise]'s mean of every numeric or boolean column but the
// one that names the learners, in each combination of the by columns.
func Average(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	return study.Theme.Average(df, by...)
}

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
	numbers := Numbers(df, column)
	return stats.Describe(study.Theme.Units(df).Sample(numbers, frame.Rows(len(numbers)))).Mean
}

// Student compares a measure between each pair of the groups in a column by a
// two-sided t-test, separately for each combination of the within columns.
// Each learner counts once, by the mean of their rows (see [Unit]), and groups
// that share learners are refused: [PairedBy] tests those.
//
// A test is a row: measure, contrast, the sizes n_a and n_b, mean_a and mean_b,
// their difference with its 95% interval from ci_low to ci_high, t, df, p and
// Cohen's d. Missing values are left out. An undefined test has no statistics,
// and its note says why.
func Student(df dataframe.DataFrame, measure, group string, within ...string) dataframe.DataFrame {
	return study.Theme.Student(df, measure, group, within...)
}

// Welch is [Student] without the assumption that the groups' variances are equal.
func Welch(df dataframe.DataFrame, measure, group string, within ...string) dataframe.DataFrame {
	return study.Theme.Welch(df, measure, group, within...)
}

// PairedBy is [Student] for the levels of a column that the same learners went
// through. It tests the difference between each learner's means at two levels,
// and leaves out those who lack one.
func PairedBy(df dataframe.DataFrame, measure, condition string, within ...string) dataframe.DataFrame {
	return study.Theme.PairedBy(df, measure, condition, within...)
}

// Paired tests the difference between two columns of the same rows. Its result is like [Student]'s.
func Paired(df dataframe.DataFrame, a, b string, within ...string) dataframe.DataFrame {
	return study.Theme.Paired(df, a, b, within...)
}

// OneSample tests a column against a fixed mean. Its result is like [Student]'s.
func OneSample(df dataframe.DataFrame, measure string, mean float64, within ...string) dataframe.DataFrame {
	return study.Theme.OneSample(df, measure, mean, within...)
}
