package hebbkit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
)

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
	return betweenGroups(df, measure, group, within, independent(analysis.Student))
}

// Welch is [Student] without the assumption that the groups' variances are equal.
func Welch(df dataframe.DataFrame, measure, group string, within ...string) dataframe.DataFrame {
	return betweenGroups(df, measure, group, within, independent(analysis.Welch))
}

// PairedBy is [Student] for the levels of a column that the same learners went
// through. It tests the difference between each learner's means at two levels,
// and leaves out those who lack one.
func PairedBy(df dataframe.DataFrame, measure, condition string, within ...string) dataframe.DataFrame {
	return betweenGroups(df, measure, condition, within, func(c contrast) (outcome, error) {
		if c.units.Column == "" {
			return outcome{}, errors.New("to pair rows, the frame needs a column participant, id or run; name another with Unit")
		}
		a, b := c.pairs()
		if a == nil && (c.units.Column == "run" || c.units.Column == "id") {
			return outcome{}, fmt.Errorf("no learner is at two levels of %q; to pair them by number alone, pass Unit(df, %q)", condition, c.units.Column)
		}
		return outcome{Test: analysis.Paired(a, b)}, nil
	})
}

// Paired tests the difference between two columns of the same rows. Its result is like [Student]'s.
func Paired(df dataframe.DataFrame, a, b string, within ...string) dataframe.DataFrame {
	others, err := frame.Numbers(df, b)
	if err != nil && slices.Contains(df.Names(), b) {
		err = fmt.Errorf("%w; to compare its levels, use PairedBy", err)
	}
	if err != nil {
		return frame.Failed(err)
	}
	return tabulateTests(df, a, within, func(c contrast, add addTest) error {
		c.a = slices.DeleteFunc(c.a, func(row int) bool { return math.IsNaN(c.numbers[row]) || math.IsNaN(others[row]) })
		add(a, b, outcome{Test: analysis.Paired(c.units.Sample(c.numbers, c.a), c.units.Sample(others, c.a))})
		return nil
	})
}

// OneSample tests a column against a fixed mean. Its result is like [Student]'s.
func OneSample(df dataframe.DataFrame, measure string, mean float64, within ...string) dataframe.DataFrame {
	return tabulateTests(df, measure, within, func(c contrast, add addTest) error {
		add(measure, fmt.Sprint(mean), outcome{Test: analysis.OneSample(c.units.Sample(c.numbers, c.a), mean)})
		return nil
	})
}

// A contrast is the rows of a measure on either side of a test.
type contrast struct {
	numbers []float64
	units   frame.Units
	column  string // whose levels are the sides
	a, b    []int
}

type outcome struct {
	analysis.Test
	note string
}

// pairs returns the two means of each learner who is on both sides.
func (c contrast) pairs() (a, b []float64) {
	first, firstMeans := c.units.Means(c.numbers, c.a)
	place := make(map[int]int, len(first))
	for i, learner := range first {
		place[learner] = i
	}
	second, secondMeans := c.units.Means(c.numbers, c.b)
	for j, learner := range second {
		if i, both := place[learner]; both {
			a, b = append(a, firstMeans[i]), append(b, secondMeans[j])
		}
	}
	return a, b
}

func independent(test func(a, b []float64) analysis.Test) func(contrast) (outcome, error) {
	return func(c contrast) (outcome, error) {
		if c.column == c.units.Column || !c.units.Several(slices.Concat(c.a, c.b)) {
			c.units = frame.Units{} // the question is about single learners, and their rows are the evidence
		}
		if shared, _ := c.pairs(); shared != nil {
			return outcome{}, fmt.Errorf("the levels of %q share %d of the learners in %q, so they are not independent samples: use the paired test, PairedBy. "+
				"If they are different learners with the same names, say so with Unit(df, %[1]q, %[3]q)", c.column, len(shared), c.units.Column)
		}
		_, a := c.units.Means(c.numbers, c.a)
		_, b := c.units.Means(c.numbers, c.b)
		return outcome{Test: test(a, b)}, nil
	}
}

func betweenGroups(df dataframe.DataFrame, measure, group string, within []string, test func(contrast) (outcome, error)) dataframe.DataFrame {
	const maxCompared = 100
	columns, err := frame.Columns(df, group)
	if err != nil {
		return frame.Failed(err)
	}
	names := columns[0]
	levels := frame.Split(frame.Rows(df.Nrow()), names)
	if n := len(levels); n < 2 || n > maxCompared {
		return frame.Failed(fmt.Errorf("a test compares 2 to %d groups, and column %q has %d", maxCompared, group, n))
	}
	// One order for the whole frame, so that every stratum's contrast points the same way.
	rank := map[string]int{}
	for i, rows := range levels {
		rank[names.String(rows[0])] = i
	}
	return tabulateTests(df, measure, within, func(c contrast, add addTest) error {
		groups := frame.Split(c.a, names)
		slices.SortFunc(groups, func(a, b []int) int { return rank[names.String(a[0])] - rank[names.String(b[0])] })
		for i, a := range groups {
			for _, b := range groups[i+1:] {
				c.column, c.a, c.b = group, a, b
				result, err := test(c)
				if err != nil {
					return err
				}
				add(names.String(a[0]), names.String(b[0]), result)
			}
		}
		return nil
	})
}

type addTest func(a, b string, t outcome)

// tabulateTests gives run each stratum's rows, as the first side of a contrast.
func tabulateTests(df dataframe.DataFrame, measure string, within []string, run func(contrast, addTest) error) dataframe.DataFrame {
	numbers, keys, strata, err := grouped(df, measure, within)
	if err != nil {
		return frame.Failed(err)
	}
	units := frame.UnitsOf(df)
	table := frame.NewTable(append(slices.Clone(within),
		"measure", "contrast", "n_a", "n_b", "mean_a", "mean_b", "difference", "ci_low", "ci_high", "t", "df", "p", "d", "note")...)
	for _, rows := range strata {
		labels := frame.Values(keys, rows[0])
		err := run(contrast{numbers: numbers, units: units, a: rows}, func(a, b string, t outcome) {
			table.Add(append(labels, measure, a+" - "+b, t.NA, t.NB, t.MeanA, t.MeanB, t.Difference, t.Low, t.High, t.T, t.DF, t.P, t.D, cmp.Or(t.Undefined, t.note))...)
		})
		if err != nil {
			return frame.Failed(err)
		}
	}
	return table.Frame()
}
