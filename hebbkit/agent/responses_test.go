package agent_test

import (
	"math"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

// answers has one person's choices, of which nil is missed.
func answers(choices ...any) dataframe.DataFrame {
	table := hebbkit.NewTable("choice")
	for _, choice := range choices {
		table.Add(choice)
	}
	return table.Frame()
}

func fixedSoftmax(logWeights ...float64) hebbkit.Agent {
	return hebbkit.NewAgent("fixed", func(s *hebbkit.Session) {
		for t := range s.Trials() {
			s.Softmax("choice", t, logWeights...)
		}
	})
}

func TestSoftmaxHasItsClosedForm(t *testing.T) {
	trials := answers(0, 1, 2, nil, 2, 1, 2)
	shares := math.Log(0.1) + 2*math.Log(0.3) + 3*math.Log(0.6)
	for name, c := range map[string]struct {
		logWeights []float64
		likelihood float64
	}{
		"weights of 1, 3 and 6":     {[]float64{0, math.Log(3), math.Log(6)}, shares},
		"the same, raised":          {[]float64{5000, 5000 + math.Log(3), 5000 + math.Log(6)}, shares},
		"an option that is not on":  {[]float64{0, math.Log(3), math.Log(6), math.Inf(-1)}, shares},
		"choices that are unlikely": {[]float64{0, 2000, 200}, -2000 - 3*1800},
	} {
		t.Run(name, func(t *testing.T) {
			scores := hebbkit.Estimate(trials, fixedSoftmax(c.logWeights...)).Scores()
			want.Numbers(t, scores, "log_likelihood", 1e-9, c.likelihood)
			want.Numbers(t, scores, "n", 0, 6)
		})
	}
	for _, impossible := range []float64{math.NaN(), math.Inf(-1), math.Inf(1)} {
		want.Error(t, hebbkit.Estimate(trials, fixedSoftmax(0, impossible, 0)).Err(), "from every start")
	}
	want.Error(t, hebbkit.Estimate(answers(1, 1), fixedSoftmax(0, math.Inf(1))).Err(), "from every start")
	want.Error(t, hebbkit.Estimate(trials, fixedSoftmax(0, 0)).Err(), `"choice" is 2 in row 3`)
	want.Error(t, hebbkit.Estimate(answers(0, -1), fixedSoftmax(0, 0)).Err(), `"choice" is -1 in row 2`)
	want.Error(t, hebbkit.Estimate(answers(0.5), fixedSoftmax(0, 0)).Err(), `"choice" is 0.5 in row 1`)
}

func TestSoftmaxDrawsEachOptionAtItsChance(t *testing.T) {
	const trials = 20_000
	design := hebbkit.Pick(bandit(1, trials), "participant")
	drawn := fixedSoftmax(900, 900+math.Log(3), math.Inf(-1), 900+math.Log(6)).Simulate(design)
	counts := hebbkit.Sort(hebbkit.Count(drawn, "choice"), "choice")
	want.Numbers(t, counts, "choice", 0, 0, 1, 3)
	want.Numbers(t, counts, "n", 4*math.Sqrt(trials*0.25), 0.1*trials, 0.3*trials, 0.6*trials)
}

// A long session passes the range of a product. This one has two columns of choices, and gains an option.
func TestSoftmaxAndChooseShareALongSession(t *testing.T) {
	const trials = 3000
	scores := hebbkit.Estimate(bandit(1, trials), hebbkit.NewAgent("two steps", func(s *hebbkit.Session) {
		for t := range s.Trials() {
			s.Softmax("pays0", t, make([]float64, 2+t/2000)...)
			s.Choose("pays1", t, 1, 1)
		}
	})).Scores()
	want.Numbers(t, scores, "log_likelihood", 1e-7, -2000*math.Log(4)-1000*math.Log(6))
	want.Numbers(t, scores, "n", 0, 2*trials)
}
