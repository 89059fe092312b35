package hebbkit

import (
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
)

// Student compares a measure between each pair of the groups in a column by a
// two-sided t-test, separately for each combination of the within columns.
//
// A test is a row: measure, contrast, the sizes n_a and n_b, mean_a and mean_b,
// their difference with its 95% interval from ci_low to ci_high, t, df, p and
// Cohen's d. Missing values are left out. An undefined test has no statistics,
// and its note says why.
func Student(df dataframe.DataFrame, measure, group string, within ...string) dataframe.DataFrame {
	return betweenGroups(df, measure, group, within, analysis.Student)
}

// Welch is [Student] without the assumption that the groups' variances are equal.
func Welch(df dataframe.DataFrame, measure, group string, within ...string) dataframe.DataFrame {
	return betweenGroups(df, measure, group, within, analysis.Welch)
}

// Paired tests the difference between two columns, row by row. Its result is like [Student]'s.
func Paired(df dataframe.DataFrame, a, b string, within ...string) dataframe.DataFrame {
	others, err := frame.Numbers(df, b)
	if err != nil {
		return frame.Failed(err)
	}
	return tabulateTests(df, a, within, func(numbers []float64, rows []int, add addTest) {
		add(a, b, analysis.Paired(frame.Pick(numbers, rows), frame.Pick(others, rows)))
	})
}

// OneSample tests a column against a fixed mean. Its result is like [Student]'s.
func OneSample(df dataframe.DataFrame, measure string, mean float64, within ...string) dataframe.DataFrame {
	return tabulateTests(df, measure, within, func(numbers []float64, rows []int, add addTest) {
		add(measure, fmt.Sprint(mean), analysis.OneSample(frame.Pick(numbers, rows), mean))
	})
}

func betweenGroups(df dataframe.DataFrame, measure, group string, within []string, test func(a, b []float64) analysis.Test) dataframe.DataFrame {
	const maxCompared = 100
	columns, err := frame.Columns(df, group)
	if err != nil {
		return frame.Failed(err)
	}
	names := columns[0]
	if n := len(frame.Split(frame.Rows(df.Nrow()), names)); n < 2 || n > maxCompared {
		return frame.Failed(fmt.Errorf("a test compares 2 to %d groups, and column %q has %d", maxCompared, group, n))
	}
	return tabulateTests(df, measure, within, func(numbers []float64, rows []int, add addTest) {
		groups := frame.Split(rows, names)
		for i, a := range groups {
			for _, b := range groups[i+1:] {
				add(names.String(a[0]), names.String(b[0]), test(frame.Pick(numbers, a), frame.Pick(numbers, b)))
			}
		}
	})
}

type addTest func(a, b string, t analysis.Test)

func tabulateTests(df dataframe.DataFrame, measure string, within []string, run func(numbers []float64, rows []int, add addTest)) dataframe.DataFrame {
	numbers, keys, strata, err := grouped(df, measure, within)
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable(append(slices.Clone(within),
		"measure", "contrast", "n_a", "n_b", "mean_a", "mean_b", "difference", "ci_low", "ci_high", "t", "df", "p", "d", "note")...)
	for _, rows := range strata {
		run(numbers, rows, func(a, b string, t analysis.Test) {
			table.Add(append(frame.Values(keys, rows[0]),
				measure, a+" - "+b, t.NA, t.NB, t.MeanA, t.MeanB, t.Difference, t.Low, t.High, t.T, t.DF, t.P, t.D, t.Undefined)...)
		})
	}
	return table.Frame()
}
