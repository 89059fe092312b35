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
	"hebbkit.local/hebbkit/task"
)

// A Spread is how people differ: the share of them who have each curve.
// Its intrusion is a share of the network's slope on the relevant level: see [Tilted].
type Spread struct {
	Curves []analysis.Curve
	Shares []float64
}

// Tilted returns what an intrusion adds to a run's test logits in each condition.
// It turns the run's boundaries towards the irrelevant feature, or away from it.
func Tilted(design task.Design, logits []float64, intrusion float64) []float64 {
	relevant, tilt := analysis.Levels(design)
	floats.Scale(intrusion*floats.Dot(logits[:len(relevant)], relevant)/floats.Dot(relevant, relevant), tilt)
	return tilt
}

// Shifted adds a condition's tilt to its logit in every round.
func Shifted(logits, tilt []float64) []float64 {
	shifted := slices.Clone(logits)
	for round := range slices.Chunk(shifted, len(tilt)) {
		floats.Add(round, tilt)
	}
	return shifted
}

// At returns the curve at a quantile, from 0 to 1.
func (s Spread) At(quantile float64) analysis.Curve {
	for i, share := range s.Shares {
		quantile -= share
		if quantile < 0 {
			return s.Curves[i]
		}
	}
	return s.Curves[floats.MaxIdx(s.Shares)]
}

// SpreadsOf returns a spread for each group of networks: that under which the test
// choices of the people of its name are likeliest, if each is one of its runs. A group
// without such people gets the spread that suits all the others together.
// Fitting each person alone would count their sampling error as a difference between people.
func SpreadsOf(people, networks []Group) ([]Spread, error) {
	const mostRuns = 10
	logits := make([][][]float64, len(networks))
	behaviour := make([][]analysis.Behaviour, len(networks))
	for _, p := range people {
		at := slices.IndexFunc(networks, func(g Group) bool { return strings.EqualFold(p.Name, g.Name) })
		if at < 0 {
			return nil, fmt.Errorf("no network had a curriculum named %q, like the people's group: "+
				"keep the groups that match, with Groups or BlockedAndInterleaved", p.Name)
		}
		if err := CheckTasks(networks[at].Plan, p); err != nil {
			return nil, err
		}
		p, _ = p.answering()
		if len(p.Members) < folds {
			return nil, fmt.Errorf("group %q has %d participants who answered test trials, and a spread needs %d",
				p.Name, len(p.Members), folds)
		}
		logits[at], behaviour[at] = networks[at].Logits[:min(mostRuns, len(networks[at].Logits))], p.Behaviour
	}
	return cache.Of(code, func() ([]Spread, error) {
		var readouts []analysis.Readout
		for _, bias := range []float64{-1.5, -0.5, 0, 0.5, 1.5} {
			for _, r := range analysis.Readouts(5, 0, 0.02, 0.05, 0.1, 0.15, 0.22, 0.3, 0.4) {
				r.Bias = bias
				readouts = append(readouts, r)
			}
		}
		var curves []analysis.Curve
		for _, intrusion := range intrusions {
			curves = append(curves, work.Each(readouts, func(r analysis.Readout) analysis.Curve {
				return analysis.Curve{Readout: r, Intrusion: intrusion}
			})...)
		}
		likelihoods := make([][][]float64, len(networks))
		for at := range networks {
			likelihoods[at] = overRuns(logits[at], readouts, behaviour[at])
		}
		return work.Map(likelihoods, func(own [][]float64) Spread {
			if own == nil {
				own = slices.Concat(likelihoods...)
			}
			return Spread{curves, likeliestShares(own)}
		}), nil
	}, logits, behaviour)
}

// likeliestShares is expectation maximisation from equal shares, given each person's likelihood under each readout.
func likeliestShares(likelihoods [][]float64) []float64 {
	const rounds = 200
	shares := slices.Repeat([]float64{1 / float64(len(likelihoods[0]))}, len(likelihoods[0]))
	for range rounds {
		support := make([]float64, len(shares))
		for _, own := range likelihoods {
			floats.AddScaled(support, 1/(floats.Dot(own, shares)*float64(len(likelihoods))), own)
		}
		floats.Mul(shares, support)
	}
	return shares
}

var intrusions = []float64{-0.3, -0.15, 0, 0.25, 0.6}

// overRuns returns each person's likelihood under each intrusion and readout,
// summed over the runs, and up to a factor for each person.
func overRuns(runs [][]float64, readouts []analysis.Readout, people []analysis.Behaviour) (likelihoods [][]float64) {
	logs := work.Map(runs, func(run []float64) (table [][]float64) {
		for _, intrusion := range intrusions {
			table = append(
				table,
				analysis.LogLikelihoods([][]float64{Shifted(run, Tilted(people[0].Design, run, intrusion))},
					readouts, people)...,
			)
		}
		return table
	})
	for member := range people {
		own := make([]float64, len(logs[0]))
		for k := range own {
			own[k] = floats.LogSumExp(work.Each(logs, func(run [][]float64) float64 { return run[k][member] }))
		}
		best := floats.Max(own)
		likelihoods = append(likelihoods,
			work.Each(own, func(l float64) float64 { return math.Exp(max(l-best, -100)) }))
	}
	return likelihoods
}
