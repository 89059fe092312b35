package main

import (
	"math/rand/v2"

	"hebbkit.local/hebbkit"
)

// qLearner has a learning rate, an inverse temperature, and a tendency to repeat its last choice.
var qLearner = hebbkit.NewAgent("Q-learner", func(s *hebbkit.Session) {
	alpha := s.Param("alpha", 0.01, 1)
	beta := s.Param("beta", 0.1, 10)
	sticky := s.Param("sticky", -2, 2)
	pays := [2][]float64{s.Column("pays0"), s.Column("pays1")}
	value, last := [2]float64{0.5, 0.5}, 0.0
	for t := range s.Trials() {
		choice := s.Softmax("choice", t, 0, beta*(value[1]-value[0])+sticky*last)
		value[choice] += alpha * (pays[choice][t] - value[choice])
		last = float64(2*choice - 1)
	}
})

// agents are fitted from ten starts. Ours also get their intervals, which the peers leave out.
func (b *bench) agents() []job {
	const size = "100 people × 600 trials, 3 parameters"
	of := func(name, peer string, do func(frame) frame) job {
		return job{name, size, peer, func(n int) measurement {
			trials := keep(b, "bandit", func() frame { return qLearner.Simulate(bandit(100 * n)) })
			b.saved("bandit.csv", n, func() any { return trials })
			return makes(func() frame { return do(trials) })
		}}
	}
	estimate := func(trials frame) frame { return hebbkit.Estimate(trials, qLearner).Estimates() }
	return []job{
		of("Estimate", "fits_numba", estimate),
		of(againstPlainPython, "fits", estimate),
		of("Estimate, with a group prior", "", func(trials frame) frame {
			return hebbkit.Estimate(trials, qLearner.WithGroupPrior()).Estimates()
		}),
		of("Recover", "", func(trials frame) frame { return hebbkit.Recover(trials, qLearner).Summary() }),
	}
}

// againstPlainPython is timed at the usual size only, since its peer would take minutes at ten times that.
const againstPlainPython = "Estimate, against plain Python"

// bandit has two options, of which the better changes every 50 trials.
func bandit(people int) frame {
	random := rand.New(rand.NewPCG(2027, 5))
	pays := func(chance float64) int { return int(random.Float64() + chance) }
	table := hebbkit.NewTable("participant", "pays0", "pays1")
	for person := range people {
		for trial := range 600 {
			chance := []float64{0.75, 0.25}[trial/50%2]
			table.Add(person+1, pays(chance), pays(1-chance))
		}
	}
	return table.Frame()
}
