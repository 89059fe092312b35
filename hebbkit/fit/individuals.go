package fit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
)

func ofOneModel(people, networks []Group) ([]*candidate, error) {
	candidates, err := candidatesFor(people, networks)
	if slices.ContainsFunc(candidates, func(c *candidate) bool {
		return c.model != candidates[0].model || !slices.Equal(c.names, candidates[0].names)
	}) {
		err = errors.New("give one sweep of one model: Rank compares several")
	}
	return candidates, err
}

// Each is study.Result.FitEach.
func Each(groups, networks []Group) dataframe.DataFrame {
	const halfChiSquared = 1.92
	candidates, err := ofOneModel(groups, networks)
	if err != nil {
		return frame.Failed(err)
	}
	names, readouts := candidates[0].names, analysis.Readouts(20, 0)
	names = slices.Concat(names, candidates[0].unshared())
	table := frame.NewTable(slices.Concat([]string{"group", "participant"},
		names, []string{"temperature", "score", "plausible"})...)
	for at, g := range groups {
		g, _ = g.answering()
		likelihoods := work.Map(candidates, func(c *candidate) [][]float64 {
			return analysis.LogLikelihoods(c.logits(at), readouts, g.Behaviour)
		})
		for member, id := range g.Members {
			var best choice
			profile := make([]choice, len(candidates))
			for i, c := range candidates {
				for k, readout := range readouts {
					profile[i] = better(profile[i], choice{
						candidate: c, curve: analysis.Curve{Readout: readout}, likelihood: likelihoods[i][k][member],
					})
				}
				best = better(best, profile[i])
			}
			profile = slices.DeleteFunc(profile, func(c choice) bool {
				return c.likelihood < best.likelihood-halfChiSquared
			})
			values := append([]any{g.Name, id}, best.candidate.networks[at][0].Plan.Values(names)...)
			table.Add(append(values, best.curve.Temperature, best.likelihood/floats.Sum(g.Behaviour[member].Trials),
				float64(len(profile))/float64(len(candidates)))...)
		}
	}
	return table.Frame()
}

// OwnOrder is study.Result.OwnOrder.
func OwnOrder(groups, networks []Group) dataframe.DataFrame {
	const shuffles, seed = 9999, 1
	candidates, err := ofOneModel(groups, networks)
	if err == nil && len(candidates) > 1 {
		err = errors.New("OwnOrder takes one value of each setting but Seed")
	}
	if err != nil {
		return frame.Failed(err)
	}
	shown := candidates[0].unshared()
	table := frame.NewTable(slices.Concat([]string{"group"},
		shown, []string{"n", "own", "others", "difference", "p"})...)
	for at, g := range groups {
		n := len(g.Members)
		runs := make([][][]float64, n)
		for _, networks := range candidates[0].networks[at] {
			if len(networks.Plan.Network.Curriculum.Orders) != n || len(networks.Logits) < n {
				return frame.Failed(
					fmt.Errorf("group %q needs a run on each of its %d members' trials: train on OwnTrials(%[1]q)",
						g.Name, n),
				)
			}
			for run, logits := range networks.Logits {
				runs[run%n] = append(runs[run%n], logits)
			}
		}
		g, places := g.answering()
		runs = frame.At(runs, places)
		if len(runs) == 0 {
			return frame.Failed(fmt.Errorf("nobody in group %q answered a test trial", g.Name))
		}
		readout := commonReadout(runs, analysis.Pool(g.Behaviour))
		own, others, p := analysis.Matching(work.Map(runs, func(logits [][]float64) []float64 {
			accept := readout.Accept(len(g.Behaviour[0].Accept), logits...)
			return work.Map(g.Behaviour, func(b analysis.Behaviour) float64 { return perChoice(b, accept) })
		}), shuffles, seed)
		table.Add(slices.Concat([]any{g.Name}, candidates[0].networks[at][0].Plan.Values(shown),
			[]any{len(runs), own, others, own - others, p})...)
	}
	return table.Frame()
}

func commonReadout(predictors [][][]float64, everybody analysis.Behaviour) analysis.Readout {
	readouts := readoutsWithLapses()
	totals := make([]float64, len(readouts))
	for _, runs := range predictors {
		floats.Add(totals, slices.Concat(analysis.LogLikelihoods(runs, readouts, []analysis.Behaviour{everybody})...))
	}
	return readouts[floats.MaxIdx(totals)]
}
