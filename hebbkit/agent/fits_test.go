package agent_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func TestMain(m *testing.M) { want.OwnCache(m) }

// bandit is a design in which two options each pay with a chance that drifts.
func bandit(people, trials int) dataframe.DataFrame {
	random := rand.New(rand.NewPCG(1, 2))
	table := hebbkit.NewTable("participant", "group", "pays0", "pays1")
	for person := range people {
		for trial := range trials {
			better := trial / 40 % 2
			pays := []any{0, 0}
			for option := range pays {
				if random.Float64() < []float64{0.8, 0.2}[option^better] {
					pays[option] = 1
				}
			}
			table.Add(append([]any{person + 1, []string{"young", "old"}[person%2]}, pays...)...)
		}
	}
	return table.Frame()
}

// qLearner has a stickiness unless its bounds are both 0.
func qLearner(name string, alphaHigh, stickiness float64) hebbkit.Agent {
	return hebbkit.NewAgent(name, func(s *hebbkit.Session) {
		alpha, beta := s.Param("alpha", 0.05, alphaHigh), s.Param("beta", 1, 8)
		sticky := s.Param("sticky", -stickiness, stickiness)
		pays := [][]float64{s.Column("pays0"), s.Column("pays1")}
		value, last := [2]float64{0.5, 0.5}, 0.0
		for t := range s.Trials() {
			choice := s.Softmax("choice", t, 0, beta*(value[1]-value[0])+sticky*last)
			if choice >= 0 {
				value[choice] += alpha * (pays[choice][t] - value[choice])
				last = float64(2*choice - 1)
			}
		}
	})
}

var coin = hebbkit.NewAgent("coin", func(s *hebbkit.Session) {
	p := s.Param("p", 0, 1)
	for t := range s.Trials() {
		s.Choose("choice", t, 1-p, p)
	}
})

// tosses has a person for each number of heads among ten, and then one who never answered.
func tosses(heads ...int) dataframe.DataFrame {
	table := hebbkit.NewTable("participant", "choice")
	for person, n := range heads {
		for toss := range 10 {
			table.Add(person+1, toss < n)
		}
		table.Add(person+1, nil)
	}
	table.Add(len(heads)+1, nil)
	return table.Frame()
}

func TestACoinHasItsClosedForm(t *testing.T) {
	fits, nan := hebbkit.Estimate(tosses(3, 0, 10), coin), math.NaN()
	estimates, scores := fits.Estimates(), fits.Scores()
	want.Numbers(t, estimates, "estimate", 1e-4, 0.3, 0, 1, nan)
	want.Text(t, estimates, "note", "", "at its lower bound", "at its upper bound", "no responses")
	// Without a head, the likelihood ratio reaches its limit where (1 − p)¹⁰ = exp(−1.96²/2).
	edge := 1 - math.Exp(-1.96*1.96/20)
	likelihood := func(p float64) float64 { return 3*math.Log(p) + 7*math.Log(1-p) }
	lows, highs := hebbkit.Numbers(estimates, "ci_low"), hebbkit.Numbers(estimates, "ci_high")
	for _, end := range []float64{lows[0], highs[0]} {
		if fall := likelihood(0.3) - likelihood(end); math.Abs(fall-1.96*1.96/2) > 0.01 {
			t.Errorf("at the interval's end %g the log-likelihood has fallen by %g", end, fall)
		}
	}
	want.Numbers(t, hebbkit.Where(estimates, "participant", 2, 3), "ci_high", 1e-3, edge, 1)
	want.Numbers(t, hebbkit.Where(estimates, "participant", 2, 3), "ci_low", 1e-3, 0, 1-edge)
	want.Numbers(t, scores, "n", 0, 10, 10, 10, 0)
	want.Numbers(t, scores, "aic", 1e-6, 2-2*likelihood(0.3), 2, 2, nan)
	want.Numbers(t, scores, "bic", 1e-6, math.Log(10)-2*likelihood(0.3), math.Log(10), math.Log(10), nan)
	want.Numbers(t, fits.Summary(), "n", 0, 3)
}

func TestANormalResponseHasItsClosedForm(t *testing.T) {
	ratings := []float64{2.1, 3.5, 2.9, 4.4, 1.7, 3.3}
	table := hebbkit.NewTable("rating")
	for _, rating := range ratings {
		table.Add(rating)
	}
	fits := hebbkit.Estimate(table.Frame(), hebbkit.NewAgent("steady", func(s *hebbkit.Session) {
		mean, sd := s.Param("mean", -10, 10), s.Param("sd", 0, 50)
		for t := range s.Trials() {
			s.Normal("rating", t, mean, sd)
		}
	}))
	mean, variance := stat.PopMeanVariance(ratings, nil)
	margin := math.Sqrt(variance * (math.Exp(1.96*1.96/6) - 1))
	want.Numbers(t, fits.Estimates(), "estimate", 1e-4, mean, math.Sqrt(variance))
	want.Numbers(t, hebbkit.Where(fits.Estimates(), "parameter", "mean"), "ci_high", 2e-3, mean+margin)
	want.Numbers(t, fits.Scores(), "log_likelihood", 1e-6, -3*(math.Log(2*math.Pi*variance)+1))
}

// testdata/scipy_fits.py fitted the same likelihood to the same simulated trials.
func TestAQLearnerAgreesWithSciPy(t *testing.T) {
	fits := hebbkit.Estimate(hebbkit.ReadCSV("testdata/simulated_bandit.csv"), qLearner("q", 0.9, 1))
	scipy := hebbkit.ReadCSV("testdata/scipy.csv")
	want.Numbers(t, fits.Scores(), "log_likelihood", 1e-5,
		hebbkit.Numbers(hebbkit.Where(scipy, "parameter", "alpha"), "log_likelihood")...)
	for column, tolerance := range map[string]float64{"estimate": 2e-3, "ci_low": 0.01, "ci_high": 0.01} {
		want.Numbers(t, fits.Estimates(), column, tolerance, hebbkit.Numbers(scipy, column)...)
	}
}

func TestWhatTheDataCannotFixIsMarked(t *testing.T) {
	muddled := hebbkit.NewAgent("muddled", func(s *hebbkit.Session) {
		p := s.Param("a", 0, 1) * s.Param("b", 0, 1)
		s.Param("idle", 0, 1)
		for t := range s.Trials() {
			s.Choose("choice", t, 1-p, p)
		}
	})
	estimates := hebbkit.Where(hebbkit.Estimate(tosses(3), muddled).Estimates(), "participant", 1)
	want.Text(t, estimates, "note", slices.Repeat([]string{"the data cannot fix it"}, 3)...)
}

func TestAStartThatDivergesIsDropped(t *testing.T) {
	fragile := hebbkit.NewAgent("fragile", func(s *hebbkit.Session) {
		p := s.Param("p", 0, 3) // above 1 the other weight is negative
		for t := range s.Trials() {
			s.Choose("choice", t, 1-p, p)
		}
	})
	fits := hebbkit.Estimate(hebbkit.Head(tosses(8), 10), fragile)
	want.Numbers(t, fits.Estimates(), "estimate", 1e-4, 0.8)
	want.Numbers(t, fits.Scores(), "diverged", 0, 6)
}

func TestAThresholdIsFoundThoughItHasNoSlope(t *testing.T) {
	table := hebbkit.NewTable("level", "choice")
	for i := range 200 {
		table.Add(float64(i)/200, i > 123 != (i%10 == 0))
	}
	fits := hebbkit.Estimate(table.Frame(), hebbkit.NewAgent("threshold", func(s *hebbkit.Session) {
		threshold, slip := s.Param("threshold", 0, 1), s.Param("slip", 0, 0.5)
		for t, level := range s.Column("level") {
			if level > threshold {
				s.Choose("choice", t, slip, 1-slip)
			} else {
				s.Choose("choice", t, 1-slip, slip)
			}
		}
	}))
	want.Numbers(t, fits.Estimates(), "estimate", 0.005, 123.5/200, 0.1)
}

func TestFitsAreTheSameOnAnyCores(t *testing.T) {
	learner := qLearner("q", 0.9, 1)
	trials := learner.Simulate(bandit(6, 80))
	many := hebbkit.Estimate(trials, learner.WithGroupPrior()).Estimates()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want.Numbers(t, hebbkit.Estimate(trials, learner.WithGroupPrior()).Estimates(), "ci_low", 0,
		hebbkit.Numbers(many, "ci_low")...)
	want.Text(t, hebbkit.Head(hebbkit.Where(many, "parameter", "beta"), 2), "group", "young", "old")
}

// Each person's mean is normal about 0 with sd 1, and is seen through four ratings of sd 2.
// So far inside the bounds the logit is nearly linear, and the prior and the shrinkage have closed forms.
func TestAGroupPriorIsThatOfTheNormalModel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	table := hebbkit.NewTable("participant", "rating")
	for person := range 200 {
		own := random.NormFloat64()
		for range 4 {
			table.Add(person, own+2*random.NormFloat64())
		}
	}
	fits := hebbkit.Estimate(table.Frame(), hebbkit.NewAgent("steady", func(s *hebbkit.Session) {
		mean := s.Param("mean", -20, 20)
		for t := range s.Trials() {
			s.Normal("rating", t, mean, 2)
		}
	}).WithGroupPrior())
	means := hebbkit.Numbers(hebbkit.Average(table.Frame(), "participant"), "rating")
	centre, variance := stat.PopMeanVariance(means, nil)
	between := variance - 1
	want.Numbers(t, fits.Prior(), "median", 0.01, centre)
	want.Numbers(t, fits.Prior(), "high", 0.03, centre+1.96*math.Sqrt(between))
	for i, own := range means {
		means[i] = centre + between/variance*(own-centre)
	}
	want.Numbers(t, fits.Estimates(), "estimate", 0.03, means...)
}

func TestANetworkIsFittedAsAnyAgentIs(t *testing.T) {
	network := hebbkit.NewAgent("hebbian", func(s *hebbkit.Session) {
		rate := s.Param("rate", 0.02, 0.5)
		for t, z := range s.Logits(hebbkit.Hebbian, hebbkit.Rate(rate), hebbkit.Hidden(24)) {
			s.Choose("choice", t, 1, math.Exp(z))
		}
	}).Starts(3)
	design := hebbkit.Train(hebbkit.Vanilla, hebbkit.Interleaved, hebbkit.Trials(400), hebbkit.Runs(12)).
		Simulate(2, hebbkit.Population{Training: true}).Trials()
	simulated := network.Simulate(hebbkit.Pick(design, "participant", "phase", "task", "x", "y", "reward"))
	estimates := hebbkit.Estimate(simulated, network).Estimates()
	r := stat.Correlation(hebbkit.Numbers(estimates, "estimate"), hebbkit.Numbers(estimates, "true_rate"), nil)
	if !(r > 0.9) {
		t.Errorf("the estimates correlate %.2f with the truth", r)
	}
}

func TestMistakesInAnAgentAreExplained(t *testing.T) {
	fit := func(trials dataframe.DataFrame, play func(s *hebbkit.Session)) error {
		return hebbkit.Estimate(trials, hebbkit.NewAgent("mine", play)).Err()
	}
	heads := tosses(3, 4)
	half := hebbkit.NewAgent("half", func(s *hebbkit.Session) { s.Choose("choice", 0, 1, 1) })
	for expected, err := range map[string]error{
		`mine, on participant "1": no column "choise"`: fit(heads, func(s *hebbkit.Session) { s.Column("choise") }),
		"count from 0": fit(heads, func(s *hebbkit.Session) { s.Choose("choice", 0, 1) }),
		"Softmax return -1": fit(heads, func(s *hebbkit.Session) {
			_ = []int{1, 2}[s.Choose("choice", s.Trials()-1, 1, 1)]
		}),
		"must call Choose":      fit(heads, func(*hebbkit.Session) {}),
		"the lower first":       fit(heads, func(s *hebbkit.Session) { s.Param("a", 1, 0) }),
		"finite numbers":        fit(heads, func(s *hebbkit.Session) { s.Param("a", 0, math.Inf(1)) }),
		`bounds of "b" change`:  fit(heads, func(s *hebbkit.Session) { s.Param("b", 0, s.Param("a", 1, 2)) }),
		"changes the column":    fit(heads, func(s *hebbkit.Session) { s.Column("choice")[0] = 7 }),
		"from every start":      fit(heads, func(s *hebbkit.Session) { s.Choose("choice", 0, 1, 0) }),
		`no column "task"`:      fit(heads, func(s *hebbkit.Session) { s.Logits(hebbkit.Hebbian) }),
		"a name and a function": fit(heads, nil),
		"no trials":             fit(hebbkit.Head(heads, 0), func(*hebbkit.Session) {}),
		"at least one agent":    hebbkit.Estimate(heads).Err(),
		"two agents are named":  hebbkit.Estimate(heads, coin, coin).Err(),
		"give from 1":           hebbkit.Estimate(heads, coin.Starts(0)).Err(),
		"prior needs 5":         hebbkit.Estimate(heads, coin.WithGroupPrior()).Err(),
		"no agent has a group":  hebbkit.Estimate(heads, coin).Prior().Err,
		"the same responses":    hebbkit.Estimate(heads, coin, half).Summary().Err,
		"fits are empty":        new(hebbkit.Fits).PlotEstimates().Err(),
		"recovery is empty":     (*hebbkit.Recovery)(nil).PlotConfusion().Err(),
		`no column "pays0"`:     qLearner("q", 0.9, 0).Simulate(heads).Err,
		"looks like an ID": hebbkit.Estimate(
			hebbkit.Rename(qLearner("q", 0.9, 1).Simulate(bandit(9, 99)), "participant", "who"), coin,
		).Err(),
	} {
		want.Error(t, err, expected)
	}
}

// A search that nears a known peak ends there. That must not hide a higher peak, wherever it lies.
func TestTheHighestOfSeveralPeaksIsFound(t *testing.T) {
	for highest := 0.05; highest < 1; highest += 0.1 {
		bumpy := hebbkit.NewAgent("bumpy", func(s *hebbkit.Session) {
			away := s.Param("place", 0, 1) - highest
			p := (0.3 + 0.2*math.Cos(6*math.Pi*away)) * (1 - 0.1*away*away)
			for t := range s.Trials() {
				s.Choose("choice", t, 1-p, p)
			}
		})
		want.Numbers(t, hebbkit.Estimate(hebbkit.Head(tosses(9), 10), bumpy).Estimates(), "estimate", 1e-3, highest)
	}
}
