package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Correlate gives Pearson's and Spearman's correlation. Where learners have several rows, it gives each twice:
// between the learners' means, and as the mean of each learner's own correlation.
func (k Convention) Correlate(df dataframe.DataFrame, a, b string, by ...string) dataframe.DataFrame {
	measures, err := work.Parallel(2, func(i int) (Column, error) {
		name := []string{a, b}[i]
		numbers, err := Numbers(df, name)
		return NumberColumn(name, numbers, false), err
	})
	if err != nil {
		return Failed(err)
	}
	units, err := k.Units(df, Question{Measures: measures, By: by, Uncertainty: true})
	if err != nil {
		return Failed(err)
	}
	xs, ys := measures[0].Numbers, measures[1].Numbers
	columns := []string{"measures", "method", "n", "r", "ci_low", "ci_high", "p", "note", countedColumn}
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		rows = slices.DeleteFunc(rows, func(row int) bool { return math.IsNaN(xs[row]) || math.IsNaN(ys[row]) })
		addBoth := func(suffix, of string, pearson, spearman stats.Correlation) {
			for i, c := range []stats.Correlation{pearson, spearman} {
				method := []string{"pearson", "spearman"}[i] + suffix
				add(a+", "+b, method, c.N, c.R, c.Low, c.High, c.P, c.Note, of+units.Counted(c.N))
			}
		}
		learners := coding{count: len(rows)}
		if units.of != nil {
			learners = units.encode(rows)
		}
		if learners.count == len(rows) {
			x, y := At(xs, rows), At(ys, rows)
			addBoth("", "", stats.Pearson(x, y), stats.Spearman(x, y))
			return nil
		}
		own := stats.Within(xs, ys, learners.groupsOf(rows))
		addBoth("", "the means of ", stats.Pearson(own.A, own.B), stats.Spearman(own.A, own.B))
		addBoth(" within", "the own correlations of ",
			stats.MeanCorrelation(own.Pearson), stats.MeanCorrelation(own.Spearman))
		return nil
	})
}

// Adjust adds a column with the p-values corrected within each family of tests.
func Adjust(
	tests dataframe.DataFrame, name string, correct func([]float64) []float64, by ...string,
) dataframe.DataFrame {
	p, err := Numbers(tests, "p")
	_, families, errBy := groupBy(tests, by...)
	err = cmp.Or(err, errBy)
	if err != nil {
		return Failed(err)
	}
	if at := slices.IndexFunc(p, func(v float64) bool { return !math.IsNaN(v) && (v < 0 || v > 1) }); at >= 0 {
		return Failed(fmt.Errorf("row %d: p is %v, which is no probability", at+1, p[at]))
	}
	for _, rows := range families.groups() {
		for i, adjusted := range correct(At(p, rows)) {
			p[rows[i]] = adjusted
		}
	}
	return with(tests, Column{Name: name, Numbers: p}.pack())
}
