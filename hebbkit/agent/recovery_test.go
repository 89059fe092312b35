package agent_test

import (
	"math"
	"slices"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func TestParametersAndAgentsAreRecovered(t *testing.T) {
	recovery := hebbkit.Recover(bandit(10, 400), qLearner("q", 0.6, 0), coin)
	summary := recovery.Summary()
	want.Text(t, summary, "parameter", "alpha", "beta", "p")
	want.Numbers(t, summary, "n", 0, 100, 100, 100)
	want.Numbers(t, summary, "coverage", 3*math.Sqrt(0.95*0.05/100), 0.95, 0.95, 0.95)
	if r := hebbkit.Numbers(summary, "r"); slices.Min(r) < 0.85 {
		t.Errorf("the estimates correlate %.2f with the truth", r)
	}
	confusion := recovery.Confusion()
	want.Numbers(t, hebbkit.Aggregate(confusion, "sum(share)", "simulated"), "sum_share", 1e-12, 1, 1)
	want.Numbers(t, hebbkit.Aggregate(confusion, "sum(inverse)", "fitted"), "sum_inverse", 1e-12, 1, 1)
	if shares := hebbkit.Numbers(confusion, "share"); shares[0] < 0.9 || shares[3] < 0.7 {
		t.Errorf("the confusion matrix is %.2f", shares)
	}
	want.NoError(t, hebbkit.Above(recovery.PlotEstimates(), recovery.PlotConfusion()).Err())
}

func TestTwinAgentsAreConfusedEvenly(t *testing.T) {
	twin := func(name string) hebbkit.Agent { return qLearner(name, 0.9, 0).Starts(4) }
	want.Numbers(t, hebbkit.Recover(bandit(1, 60), twin("a"), twin("b")).Confusion(), "share", 0, 0.5, 0.5, 0.5, 0.5)
}

func TestASimulationWritesWhatDependsOnItsChoices(t *testing.T) {
	paid := hebbkit.NewAgent("paid", func(s *hebbkit.Session) {
		p, reward := s.Param("p", 0, 1), s.Column("reward")
		for t := range s.Trials() {
			if choice := s.Choose("choice", t, 1-p, p); s.Simulating() {
				reward[t] = 10 * float64(choice)
			}
		}
	})
	simulated := paid.Simulate(bandit(8, 500))
	means := hebbkit.Average(simulated, "participant")
	want.Numbers(t, means, "choice", 4*math.Sqrt(0.25/500), hebbkit.Numbers(means, "true_p")...)
	want.Numbers(t, hebbkit.Average(hebbkit.Sort(simulated, "choice"), "choice"), "reward", 0, 0, 10)

	fits := hebbkit.Estimate(simulated, paid)
	again := fits.Simulate()
	want.Numbers(t, again, "choice", 0, hebbkit.Numbers(simulated, "choice")...)
	want.Numbers(t, hebbkit.Average(again, "participant"), "simulated_choice", 4*math.Sqrt(0.25/500),
		hebbkit.Numbers(means, "choice")...)
	want.Numbers(t, hebbkit.Head(fits.Recover().Estimates(), 8), "truth", 1e-4, hebbkit.Numbers(means, "choice")...)
}
