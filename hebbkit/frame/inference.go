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
	ys, err := Numbers(df, b)
	if err != nil {
		return Failed(err)
	}
	xs, units, err := k.measure(df, a,
		Question{Measures: []Column{NumberColumn(b, ys, false)}, By: by, Uncertainty: true})
	if err != nil {
		return Failed(err)
	}
	methods := []struct {
		name      string
		correlate func(x, y []float64) stats.Correlation
		scores    func(values []float64) []float64 // of which it is Pearson's correlation
	}{{"pearson", stats.Pearson, slices.Clone[[]float64]}, {"spearman", stats.Spearman, stats.Ranks}}
	columns := []string{"measures", "method", "n", "r", "ci_low", "ci_high", "p", "note", countedColumn}
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		rows = slices.DeleteFunc(rows, func(row int) bool { return math.IsNaN(xs[row]) || math.IsNaN(ys[row]) })
		addRow := func(method string, c stats.Correlation, of string) {
			add(a+", "+b, method, c.N, c.R, c.Low, c.High, c.P, c.Note, of+units.Counted(c.N))
		}
		x, y := units.both(xs, ys, rows)
		if len(x) == len(rows) {
			for _, m := range methods {
				addRow(m.name, m.correlate(x, y), "")
			}
			return nil
		}
		for _, m := range methods {
			addRow(m.name, m.correlate(x, y), "the means of ")
		}
		for _, m := range methods {
			own := work.Map(units.encode(rows).groupsOf(rows), func(rows []int) float64 {
				return stats.Pearson(m.scores(At(xs, rows)), m.scores(At(ys, rows))).R
			})
			addRow(m.name+" within", stats.MeanCorrelation(own), "the own correlations of ")
		}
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
