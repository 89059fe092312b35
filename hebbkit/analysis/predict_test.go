package analysis_test

import (
	"math"
	"testing"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/task"
)

func TestReadoutAveragesProbabilitiesNotLogits(t *testing.T) {
	// sigmoid(ln 3) = 3/4 and sigmoid(0) = 1/2.
	accept := analysis.Readout{Temperature: 2, Lapse: 0.1}.Accept(1, []float64{2 * math.Log(3)}, []float64{0})
	near(t, "accept", accept[0], 0.1+0.8*0.625, 1e-12)
	if got := (analysis.Readout{Temperature: 1}).Accept(1, []float64{1}, []float64{1, 2}); got != nil {
		t.Errorf("runs of different lengths gave %v", got)
	}
}

func TestLogLikelihoodsAgreeWithTrialByTrialSums(t *testing.T) {
	tasks, random := task.Cardinal(), seeded()
	runs := [][]float64{
		tasks.Rewards(), each(tasks, func(_ int, _ task.Condition, x, y float64) float64 { return x - y }),
	}
	readouts := []analysis.Readout{{Temperature: 1}, {Temperature: 1, Lapse: 0.1}, {Temperature: 3, Lapse: 0.1}}
	var people []analysis.Behaviour
	want := make([][3]float64, len(readouts)) // two people, then both
	for person, trials := range []int{30, 300} {
		tally := analysis.NewTally(tasks)
		for range trials {
			i, accepted := random.IntN(tasks.Conditions()), random.IntN(3) == 0
			tally.Add(task.Cardinal().At(i), accepted, false)
			for k, r := range readouts {
				p := r.Lapse + (1-2*r.Lapse)*(sigmoid(runs[0][i]/r.Temperature)+sigmoid(runs[1][i]/r.Temperature))/2
				if !accepted {
					p = 1 - p
				}
				want[k][person] += math.Log(p)
				want[k][2] += math.Log(p)
			}
		}
		people = append(people, tally.Behaviour())
	}
	got := analysis.LogLikelihoods(runs, readouts, append(people, analysis.Pool(people)))
	for k := range want {
		for person := range want[k] {
			near(t, "log-likelihood", got[k][person], want[k][person], 1e-9)
		}
	}
}

func TestMatching(t *testing.T) {
	// One of the six pairings of three rows is as good as the diagonal.
	own, others, p := analysis.Matching([][]float64{{3, 1, 1}, {1, 3, 1}, {1, 1, 3}}, 20000, 1)
	near(t, "own", own, 3, 0)
	near(t, "others", others, 1, 0)
	near(t, "p", p, 1.0/6, 0.01)

	// Rows and columns that are merely better than others favour no pairing.
	_, _, p = analysis.Matching([][]float64{{0.1, 0.2, 0.7}, {1.1, 1.2, 1.7}, {5.1, 5.2, 5.7}}, 100, 1)
	near(t, "p of an additive table", p, 1, 0)

	_, _, p = analysis.Matching([][]float64{{1, 2}}, 100, 1)
	near(t, "p of a table that is not square", p, nan, 0)
}
