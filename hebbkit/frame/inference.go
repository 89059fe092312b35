package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/stats"
)

// Correlate is hebbkit.Correlate.
func (k Convention) Correlate(df dataframe.DataFrame, a, b string, within ...string) dataframe.DataFrame {
	xs, errA := Numbers(df, a)
	ys, errB := Numbers(df, b)
	if err := cmp.Or(errA, errB); err != nil {
		return Failed(err)
	}
	units := k.Units(df)
	return byGroup(df, within, []string{"measures", "method", "n", "r", "ci_low", "ci_high", "p", "note"}, func(rows []int, add func(...any)) error {
		x, y := units.both(xs, ys, rows)
		for i, c := range []stats.Correlation{stats.Pearson(x, y), stats.Spearman(x, y)} {
			add(a+", "+b, []string{"pearson", "spearman"}[i], c.N, c.R, c.Low, c.High, c.P, c.Note)
		}
		return nil
	})
}

// Adjust adds a column with the p-values corrected within each family of tests.
func Adjust(tests dataframe.DataFrame, name string, correct func([]float64) []float64, within ...string) dataframe.DataFrame {
	p, err := Numbers(tests, "p")
	_, families, errWithin := groupBy(tests, within...)
	if err = cmp.Or(err, errWithin); err != nil {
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
