package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/work"
)

// A Spread is how people differ: the share of them who have each readout.
type Spread struct {
	Readouts []analysis.Readout
	Shares   []float64
}

// At returns the readout at a quantile, from 0 to 1.
func (s Spread) At(quantile float64) analysis.Readout {
	for i, share := range s.Shares {
		if quantile -= share; quantile < 0 {
			return s.Readouts[i]
		}
	}
	return s.Readouts[floats.MaxIdx(s.Shares)]
}

// SpreadOf finds the one spread, for all groups, under which the people's test
// choices are likeliest, if each is one of the networks that were trained as they were.
// Fitting each person alone would count their sampling error as a difference between people.
func SpreadOf(people, networks []Group) (Spread, error) {
	const mostRuns, rounds = 20, 200
	var logits [][][]float64
	var behaviour [][]analysis.Behaviour
	for _, p := range people {
		at := slices.IndexFunc(networks, func(g Group) bool { return strings.EqualFold(p.Name, g.Name) })
		if at < 0 {
			return Spread{}, fmt.Errorf("no network had a curriculum named %q, like the people's group: keep the groups that match, with Groups or BlockedAndInterleaved", p.Name)
		}
		if err := CheckTasks(networks[at].Plan, p); err != nil {
			return Spread{}, err
		}
		p, _ = p.answering()
		logits, behaviour = append(logits, networks[at].Logits[:min(mostRuns, len(networks[at].Logits))]), append(behaviour, p.Behaviour)
	}
	if n := len(slices.Concat(behaviour...)); n < folds {
		return Spread{}, fmt.Errorf("%d participants answered test trials, and their spread needs at least %d", n, folds)
	}
	return cache.Of(code, func() (Spread, error) {
		var s Spread
		for _, bias := range []float64{-1.5, -0.5, 0, 0.5, 1.5} {
			for _, r := range analysis.Readouts(5, 0, 0.02, 0.05, 0.1, 0.15, 0.22, 0.3, 0.4) {
				r.Bias = bias
				s.Readouts = append(s.Readouts, r)
			}
		}
		var likelihoods [][]float64
		for at := range logits {
			likelihoods = append(likelihoods, overRuns(logits[at], s.Readouts, behaviour[at])...)
		}
		// Expectation maximisation, from equal shares.
		s.Shares = slices.Repeat([]float64{1 / float64(len(s.Readouts))}, len(s.Readouts))
		for range rounds {
			support := make([]float64, len(s.Shares))
			for _, own := range likelihoods {
				floats.AddScaled(support, 1/(floats.Dot(own, s.Shares)*float64(len(likelihoods))), own)
			}
			floats.Mul(s.Shares, support)
		}
		return s, nil
	}, logits, behaviour)
}

// overRuns returns each person's likelihood under each readout, summed over the runs, and up to a factor for each person.
func overRuns(runs [][]float64, readouts []analysis.Readout, people []analysis.Behaviour) (likelihoods [][]float64) {
	logs := work.Map(runs, func(run []float64) [][]float64 { return analysis.LogLikelihoods([][]float64{run}, readouts, people) })
	for member := range people {
		own := make([]float64, len(readouts))
		for k := range own {
			own[k] = floats.LogSumExp(each(logs, func(run [][]float64) float64 { return run[k][member] }))
		}
		best := floats.Max(own)
		likelihoods = append(likelihoods, each(own, func(l float64) float64 { return math.Exp(max(l-best, -100)) }))
	}
	return likelihoods
}
