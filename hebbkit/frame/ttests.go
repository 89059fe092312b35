package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/stats"
)

// Student is hebbkit.Student.
func (k Convention) Student(df dataframe.DataFrame, measure, group string, within ...string) dataframe.DataFrame {
	return k.betweenGroups(df, measure, group, within, independent(stats.Student))
}

// Welch is [Student] without the assumption that the groups' variances are equal.
func (k Convention) Welch(df dataframe.DataFrame, measure, group string, within ...string) dataframe.DataFrame {
	return k.betweenGroups(df, measure, group, within, independent(stats.Welch))
}

// PairedBy is hebbkit.PairedBy.
func (k Convention) PairedBy(df dataframe.DataFrame, measure, condition string, within ...string) dataframe.DataFrame {
	return k.betweenGroups(df, measure, condition, within, func(c contrast) (outcome, error) {
		if c.units.Column == "" {
			return outcome{}, fmt.Errorf("to pair rows, the frame needs a column %s, or another named with Unit", k.Learners[0].Column)
		}
		a, b := c.pairs()
		if a == nil && c.units.numbered {
			return outcome{}, fmt.Errorf("no learner is at two levels of %q; to pair them by number alone, pass Unit(df, %q)", condition, c.units.Column)
		}
		return outcome{Test: stats.Paired(a, b)}, nil
	})
}

// Paired tests the difference between two columns of the same rows. Its result is like [Student]'s.
func (k Convention) Paired(df dataframe.DataFrame, a, b string, within ...string) dataframe.DataFrame {
	others, err := Numbers(df, b)
	if err != nil && slices.Contains(df.Names(), b) {
		err = fmt.Errorf("%w; to compare its levels, use PairedBy", err)
	}
	if err != nil {
		return Failed(err)
	}
	return k.tabulateTests(df, a, within, func(c contrast, add addTest) error {
		c.a = slices.DeleteFunc(c.a, func(row int) bool { return math.IsNaN(c.numbers[row]) || math.IsNaN(others[row]) })
		add(a, b, outcome{Test: stats.Paired(c.units.Sample(c.numbers, c.a), c.units.Sample(others, c.a))})
		return nil
	})
}

// OneSample tests a column against a fixed mean. Its result is like [Student]'s.
func (k Convention) OneSample(df dataframe.DataFrame, measure string, mean float64, within ...string) dataframe.DataFrame {
	return k.tabulateTests(df, measure, within, func(c contrast, add addTest) error {
		add(measure, fmt.Sprint(mean), outcome{Test: stats.OneSample(c.units.Sample(c.numbers, c.a), mean)})
		return nil
	})
}

// Between is [Convention.Student] with a test of the caller's, which gets the rows of two groups and may add a note.
func (k Convention) Between(df dataframe.DataFrame, measure, group string, within []string, test func(numbers []float64, a, b []int) (stats.Test, string)) dataframe.DataFrame {
	return k.betweenGroups(df, measure, group, within, func(c contrast) (o outcome, _ error) {
		o.Test, o.note = test(c.numbers, c.a, c.b)
		return o, nil
	})
}

// A contrast is the rows of a measure on either side of a test.
type contrast struct {
	numbers []float64
	units   Units
	column  string // whose levels are the sides
	a, b    []int
}

type outcome struct {
	stats.Test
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

func independent(test func(a, b []float64) stats.Test) func(contrast) (outcome, error) {
	return func(c contrast) (outcome, error) {
		if c.column == c.units.Column || !c.units.Several(slices.Concat(c.a, c.b)) {
			c.units = Units{} // the question is about single learners, and their rows are the evidence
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

func (k Convention) betweenGroups(df dataframe.DataFrame, measure, group string, within []string, test func(contrast) (outcome, error)) dataframe.DataFrame {
	const maxCompared = 100
	columns, err := Columns(df, group)
	if err != nil {
		return Failed(err)
	}
	names := columns[0]
	levels := Split(Rows(df.Nrow()), names)
	if n := len(levels); n < 2 || n > maxCompared {
		return Failed(fmt.Errorf("a test compares 2 to %d groups, and column %q has %d", maxCompared, group, n))
	}
	// One order for the whole frame, so that every stratum's contrast points the same way.
	rank := map[string]int{}
	for i, rows := range levels {
		rank[names.String(rows[0])] = i
	}
	return k.tabulateTests(df, measure, within, func(c contrast, add addTest) error {
		groups := Split(c.a, names)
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
func (k Convention) tabulateTests(df dataframe.DataFrame, measure string, within []string, run func(contrast, addTest) error) dataframe.DataFrame {
	numbers, keys, strata, err := grouped(df, measure, within)
	if err != nil {
		return Failed(err)
	}
	units := k.Units(df)
	table := NewTable(append(slices.Clone(within),
		"measure", "contrast", "n_a", "n_b", "mean_a", "mean_b", "difference", "ci_low", "ci_high", "t", "df", "p", "d", "note")...)
	for _, rows := range strata {
		labels := Values(keys, rows[0])
		err := run(contrast{numbers: numbers, units: units, a: rows}, func(a, b string, t outcome) {
			table.Add(append(labels, measure, a+" - "+b, t.NA, t.NB, t.MeanA, t.MeanB, t.Difference, t.Low, t.High, t.T, t.DF, t.P, t.D, cmp.Or(t.Undefined, t.note))...)
		})
		if err != nil {
			return Failed(err)
		}
	}
	return table.Frame()
}
