package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/stats"
)

// nullExperiment simulates two groups that do not differ. People differ, and have from 10 to 40 trials.
func nullExperiment(random *rand.Rand, first, second int) dataframe.DataFrame {
	table := hebbkit.NewTable("participant", "group", "y", "choice")
	for person := range first + second {
		own, group := random.NormFloat64(), min(1, person/first)
		for range 10 + random.IntN(31) {
			table.Add(person, group, own+random.NormFloat64(), random.Float64() < 1/(1+math.Exp(-own)))
		}
	}
	return table.Frame()
}

func excludesZero(interval dataframe.DataFrame) bool {
	last := interval.Nrow() - 1
	return hebbkit.Numbers(interval, "ci_low")[last] > 0 || hebbkit.Numbers(interval, "ci_high")[last] < 0
}

// bootstrapExcludesZero resamples people's means, as hebbkit.Bootstrap would, without building 2,000 frames.
func bootstrapExcludesZero(df dataframe.DataFrame) bool {
	people := hebbkit.Average(df, "participant")
	means := hebbkit.Numbers(people, "y")
	strata := make([][]int, 2)
	for person, group := range hebbkit.Numbers(people, "group") {
		strata[int(group)] = append(strata[int(group)], person)
	}
	b := stats.Bootstrap(strata, slices.Clone[[]int], func(drawn []int) (difference float64) {
		for i, person := range drawn {
			if i < len(strata[0]) {
				difference += means[person] / float64(len(strata[0]))
			} else {
				difference -= means[person] / float64(len(strata[1]))
			}
		}
		return difference
	})
	return b.Low > 0 || b.High < 0
}

func TestFalsePositivesStayRareWithFewPeople(t *testing.T) {
	const experiments = 2000
	tests := map[string]func(dataframe.DataFrame) bool{
		"Regress":   func(df dataframe.DataFrame) bool { return excludesZero(hebbkit.Regress(df, "y ~ group")) },
		"Logistic":  func(df dataframe.DataFrame) bool { return excludesZero(hebbkit.Logistic(df, "choice ~ group")) },
		"Bootstrap": bootstrapExcludesZero,
		"Trend": func(df dataframe.DataFrame) bool { // at the smaller group's end
			return excludesZero(hebbkit.Head(hebbkit.Plot(df).Trend("group", "y").Numbers(), 1))
		},
	}
	for _, sizes := range [][2]int{{4, 4}, {4, 22}, {5, 25}} {
		t.Run(fmt.Sprint(sizes), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 2))
			positives := map[string]float64{}
			for range experiments {
				df := nullExperiment(random, sizes[0], sizes[1])
				for name, significant := range tests {
					if significant(df) {
						positives[name] += 100.0 / experiments
					}
				}
			}
			for name := range tests {
				t.Logf("%s: %.1f%%", name, positives[name])
				if positives[name] >= 7 || positives[name] < 2 {
					t.Errorf("%s is significant in %.1f%%", name, positives[name])
				}
			}
		})
	}
}

func TestATermThatRestsOnOnePersonHasNoTest(t *testing.T) {
	const note = "it rests on one learner, so it has no test"
	df := nullExperiment(rand.New(rand.NewPCG(1, 2)), 1, 11)
	for _, fit := range []dataframe.DataFrame{
		hebbkit.Regress(df, "y ~ relevel(group, 1)"), hebbkit.Logistic(df, "choice ~ relevel(group, 1)"),
	} {
		want.Text(t, fit, "note", "", note)
		want.Numbers(t, hebbkit.Where(fit, "note", note), "p", 0, math.NaN())
	}
	within := hebbkit.Where(hebbkit.Regress(df, "y ~ choice + factor(participant)"), "term", "choice[true]")
	want.Text(t, within, "note", "")
}

// testdata/oracle/ranks.R made the data and the answers.
func TestRankTestsAreExactWithTies(t *testing.T) {
	cases := hebbkit.ReadCSV("testdata/oracle/ranks.csv")
	want.NoError(t, hebbkit.Apply(cases, func(df dataframe.DataFrame) dataframe.DataFrame {
		theirs := func(column string) float64 { return hebbkit.Numbers(df, column)[0] }
		pairs := hebbkit.Pick(df, "a", "b")
		independent := hebbkit.MannWhitney(hebbkit.Sort(hebbkit.Stack(pairs, "side", "y", "a", "b"), "side"),
			"y", "side")
		want.Numbers(t, independent, "U", 0, theirs("U"))
		want.Numbers(t, independent, "p", 1e-12, theirs("p_U"))
		paired := hebbkit.Wilcoxon(hebbkit.Unit(pairs), "a", "b")
		want.Numbers(t, paired, "V", 0, theirs("V"))
		want.Numbers(t, paired, "p", 1e-12, theirs("p_V"))
		return df
	}, "case").Err)
}

func TestPerfectRanksOfFourAreNotSignificant(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", "a,b\n1,1\n2,4\n3,9\n4,16\n"))
	want.Numbers(t, hebbkit.Where(hebbkit.Correlate(df, "a", "b"), "method", "spearman"), "p", 1e-12, 2.0/24)
}
