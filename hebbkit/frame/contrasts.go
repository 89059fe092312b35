package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// A family is tests whose results have the same columns.
type family struct {
	columns []string
	paired  func(a, b []float64) outcome
	advice  string // its test for learners who are in both groups
}

// An outcome is a test's values for its family's columns, and the number of units that it rests on.
type outcome struct {
	values []any
	units  int
}

// pairedOutcome counts a unit once, though it is on both sides.
func pairedOutcome(o outcome) outcome { return outcome{o.values, o.units / 2} }

var (
	tTests = family{
		[]string{"n_a", "n_b", "mean_a", "mean_b", "difference", "ci_low", "ci_high", "t", "df", "p", "d", "note"},
		func(a, b []float64) outcome { return pairedOutcome(tOutcome(stats.Paired(a, b), "")) }, "PairedBy",
	}
	rankSums    = family{rankColumns("U"), nil, "WilcoxonBy"}
	signedRanks = family{rankColumns("V"), func(a, b []float64) outcome {
		return pairedOutcome(rankOutcome(stats.Wilcoxon(a, b)))
	}, "WilcoxonBy"}
)

func tOutcome(t stats.Test, note string) outcome {
	values := []any{
		t.NA, t.NB, t.MeanA, t.MeanB, t.Difference, t.Low, t.High, t.T, t.DF, t.P, t.D, cmp.Or(t.Undefined, note),
	}
	return outcome{values, t.NA + t.NB}
}

func rankColumns(statistic string) []string {
	return []string{
		"n_a", "n_b", "median_a", "median_b", "difference", "ci_low", "ci_high", statistic, "p", "r", "note",
	}
}

func rankOutcome(t stats.RankTest) outcome {
	values := []any{t.NA, t.NB, t.MedianA, t.MedianB, t.Shift, t.Low, t.High, t.Statistic, t.P, t.R, t.Note}
	return outcome{values, t.NA + t.NB}
}

// Student compares a measure between each pair of the groups in a column by a
// two-sided t-test, separately for each combination of the by columns.
// The details are at hebbkit.Student.
func (k Convention) Student(df dataframe.DataFrame, measure, group string, by ...string) dataframe.DataFrame {
	return k.independent(tTests, df, measure, group, by, func(a, b []float64) outcome {
		return tOutcome(stats.Student(a, b), "")
	})
}

// Welch is [Student] without the assumption that the groups' variances are equal.
func (k Convention) Welch(df dataframe.DataFrame, measure, group string, by ...string) dataframe.DataFrame {
	return k.independent(tTests, df, measure, group, by, func(a, b []float64) outcome {
		return tOutcome(stats.Welch(a, b), "")
	})
}

// MannWhitney is [Student] on ranks.
// The details are at hebbkit.MannWhitney.
func (k Convention) MannWhitney(df dataframe.DataFrame, measure, group string, by ...string) dataframe.DataFrame {
	return k.independent(rankSums, df, measure, group, by, func(a, b []float64) outcome {
		return rankOutcome(stats.MannWhitney(a, b))
	})
}

// PairedBy is [Student] for the levels of a column that the same learners went through.
// The details are at hebbkit.PairedBy.
func (k Convention) PairedBy(df dataframe.DataFrame, measure, condition string, by ...string) dataframe.DataFrame {
	return k.pairedRows(tTests, df, measure, condition, by)
}

// WilcoxonBy is [PairedBy] on signed ranks.
// The details are at hebbkit.WilcoxonBy.
func (k Convention) WilcoxonBy(df dataframe.DataFrame, measure, condition string, by ...string) dataframe.DataFrame {
	return k.pairedRows(signedRanks, df, measure, condition, by)
}

// Paired tests the difference between two columns of the same rows.
// The details are at hebbkit.Paired.
func (k Convention) Paired(df dataframe.DataFrame, a, b string, by ...string) dataframe.DataFrame {
	return k.pairedColumns(tTests, df, a, b, by)
}

// Wilcoxon is [Paired] on signed ranks.
// The details are at hebbkit.Wilcoxon.
func (k Convention) Wilcoxon(df dataframe.DataFrame, a, b string, by ...string) dataframe.DataFrame {
	return k.pairedColumns(signedRanks, df, a, b, by)
}

func (k Convention) pairedRows(
	f family, df dataframe.DataFrame, measure, condition string, by []string,
) dataframe.DataFrame {
	return k.betweenGroups(f.columns, df, measure, condition, by, func(c contrast) (outcome, error) {
		if c.units.of == nil {
			return outcome{}, errors.New("to pair rows, " +
				"the frame needs a column participant with several people in it, " +
				"or another named with Unit")
		}
		a, b := c.pairs()
		if a == nil && (c.units.numbered || slices.Contains(c.units.within, condition)) {
			return outcome{}, fmt.Errorf("no learner is at two levels of %q; "+
				"to pair them by their number or ID alone, pass Unit(df, %q)",
				condition, c.units.column)
		}
		return f.paired(a, b), nil
	})
}

func (k Convention) pairedColumns(f family, df dataframe.DataFrame, a, b string, by []string) dataframe.DataFrame {
	others, err := Numbers(df, b)
	if err != nil && slices.Contains(df.Names(), b) {
		err = fmt.Errorf("%w; to compare its levels, use %s", err, f.advice)
	}
	if err != nil {
		return Failed(err)
	}
	q := Question{Measures: []Column{NumberColumn(b, others, false)}, By: by}
	return k.tabulateTests(f.columns, df, a, q, func(c contrast, add addTest) error {
		add(a, b, f.paired(c.units.both(c.numbers, others, c.a)))
		return nil
	})
}

// both returns the independent values of two columns, in the rows that have both.
func (u Units) both(a, b []float64, rows []int) (x, y []float64) {
	rows = slices.DeleteFunc(rows, func(row int) bool { return math.IsNaN(a[row]) || math.IsNaN(b[row]) })
	return u.Sample(a, rows), u.Sample(b, rows)
}

// OneSample tests a column against a fixed mean. Its result is like [Student]'s.
func (k Convention) OneSample(df dataframe.DataFrame, measure string, mean float64, by ...string) dataframe.DataFrame {
	return k.tabulateTests(tTests.columns, df, measure, Question{By: by}, func(c contrast, add addTest) error {
		test := stats.OneSample(c.units.Sample(c.numbers, c.a), mean)
		add(measure, fmt.Sprint(mean), outcome{tOutcome(test, "").values, test.NA})
		return nil
	})
}

// A Comparison tests the rows of two groups. It says whether it has paired them, and may add a note.
type Comparison func(numbers []float64, a, b []int) (test stats.Test, paired bool, note string)

// Between is [Convention.Student] with a test of the caller's.
func (k Convention) Between(
	df dataframe.DataFrame, measure, group string, by []string, compare Comparison,
) dataframe.DataFrame {
	return k.betweenGroups(tTests.columns, df, measure, group, by, func(c contrast) (outcome, error) {
		test, paired, note := compare(c.numbers, c.a, c.b)
		if paired {
			return pairedOutcome(tOutcome(test, note)), nil
		}
		return tOutcome(test, note), nil
	})
}

// A contrast is the rows of a measure on either side of a test.
type contrast struct {
	numbers []float64
	units   Units
	column  string // whose levels are the sides
	a, b    []int
}

// pairs returns the two means of each learner who is on both sides.
func (c contrast) pairs() (a, b []float64) {
	first, firstMeans := c.units.Means(c.numbers, c.a)
	second, secondMeans := c.units.Means(c.numbers, c.b)
	return pair(first, firstMeans, second, secondMeans)
}

func pair(first []int, firstMeans []float64, second []int, secondMeans []float64) (a, b []float64) {
	place := make(map[int]int, len(first))
	for i, learner := range first {
		place[learner] = i
	}
	for j, learner := range second {
		if i, both := place[learner]; both {
			a, b = append(a, firstMeans[i]), append(b, secondMeans[j])
		}
	}
	return a, b
}

func (k Convention) independent(
	f family, df dataframe.DataFrame, measure, group string, by []string, test func(a, b []float64) outcome,
) dataframe.DataFrame {
	return k.betweenGroups(f.columns, df, measure, group, by, func(c contrast) (outcome, error) {
		first, a := c.units.Means(c.numbers, c.a)
		second, b := c.units.Means(c.numbers, c.b)
		if shared, _ := pair(first, a, second, b); shared != nil {
			return outcome{}, c.units.errShared(c.column, len(shared), "use the paired test, "+f.advice)
		}
		return test(a, b), nil
	})
}

func (k Convention) betweenGroups(
	results []string, df dataframe.DataFrame, measure, group string, by []string, test func(contrast) (outcome, error),
) dataframe.DataFrame {
	const maxCompared = 100
	keys, levels, err := groupBy(df, group)
	if err != nil {
		return Failed(err)
	}
	names := unpackRows(keys[0], levels.firsts()).Strings()
	if n := len(work.Without(names, "")); n < 2 || n > maxCompared {
		return Failed(fmt.Errorf("a test compares 2 to %d groups, and column %q has %d", maxCompared, group, n))
	}
	return k.tabulateTests(
		results, df, measure, Question{By: by, Compared: []string{group}}, func(c contrast, add addTest) error {
			// The levels keep their order in the whole frame, so that every stratum's contrast points the same way.
			name := func(rows []int) string { return names[levels.of[rows[0]]] }
			groups := slices.DeleteFunc(coding{At(levels.of, c.a), levels.count}.groupsOf(c.a),
				func(rows []int) bool { return len(rows) == 0 || name(rows) == "" })
			for i, a := range groups {
				for _, b := range groups[i+1:] {
					c.column, c.a, c.b = group, a, b
					result, err := test(c)
					if err != nil {
						return err
					}
					add(name(a), name(b), result)
				}
			}
			return nil
		},
	)
}

type addTest func(a, b string, t outcome)

// tabulateTests gives run each stratum's rows, as the first side of a contrast.
func (k Convention) tabulateTests(
	columns []string, df dataframe.DataFrame, measure string, q Question, run func(contrast, addTest) error,
) dataframe.DataFrame {
	q.Uncertainty = true
	numbers, units, err := k.measure(df, measure, q)
	if err != nil {
		return Failed(err)
	}
	columns = slices.Concat([]string{"measure", "contrast"}, columns, []string{countedColumn})
	return byGroup(df, q.By, columns, func(rows []int, add func(...any)) error {
		return run(contrast{numbers: numbers, units: units, a: rows}, func(a, b string, o outcome) {
			add(slices.Concat([]any{measure, a + " - " + b}, o.values, []any{units.Counted(o.units)})...)
		})
	})
}
