package hebbkit

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/frame"
	"hebbkit.local/hebbkit/task"
)

// against trains the networks, which must be of one model, as candidates for the people.
func (r *Result) against(people *People) ([]group, []*candidate, error) {
	if _, err := r.planned(); err != nil {
		return nil, nil, err
	}
	groups, err := people.targetsOf(r)
	if err != nil {
		return nil, nil, err
	}
	networks, err := r.study().learners()
	if err != nil {
		return nil, nil, err
	}
	candidates, err := candidatesFor(groups, networks.groups)
	if slices.ContainsFunc(candidates, func(c *candidate) bool {
		return c.model != candidates[0].model || !slices.Equal(c.names, candidates[0].names)
	}) {
		err = errors.New("give one sweep of one model: Rank compares several")
	}
	return groups, candidates, err
}

// FitEach finds the swept settings and the temperature under which each
// participant's test choices are likeliest, among the networks whose curriculum
// has the name of their group. It has a row per participant who answered, with those
// parameters and the score, the log-likelihood per choice.
//
// plausible is the share of the swept settings that come within 1.92 of the
// best log-likelihood: a 95% interval if one setting is swept. Near 1, the
// choices say nothing about the settings.
func (r *Result) FitEach(people *People) dataframe.DataFrame {
	const halfChiSquared = 1.92
	groups, candidates, err := r.against(people)
	if err != nil {
		return frame.Failed(err)
	}
	names, readouts := candidates[0].names, analysis.Readouts(20, 0)
	names = slices.Concat(names, candidates[0].unshared())
	table := frame.NewTable(slices.Concat([]string{"group", "participant"}, names, []string{"temperature", "score", "plausible"})...)
	for at, g := range groups {
		g, _ = g.answering()
		likelihoods := mapAll(candidates, func(c *candidate) [][]float64 { return analysis.LogLikelihoods(c.logits(at), readouts, g.behaviour) })
		for member, id := range g.members {
			var best choice
			profile := make([]choice, len(candidates))
			for i, c := range candidates {
				for k, readout := range readouts {
					profile[i] = better(profile[i], choice{c, readout, likelihoods[i][k][member]})
				}
				best = better(best, profile[i])
			}
			profile = slices.DeleteFunc(profile, func(c choice) bool { return c.likelihood < best.likelihood-halfChiSquared })
			values := append([]any{g.name, id}, best.candidate.networks[at][0].settings(names)...)
			table.Add(append(values, best.readout.Temperature, best.likelihood/floats.Sum(g.behaviour[member].Trials), float64(len(profile))/float64(len(candidates)))...)
		}
	}
	return table.Frame()
}

// OwnOrder asks whether networks trained on [People.OwnTrials] predict the
// person whose trials they had better than they predict the rest of the group.
// Sweep [Seed] to average out the initial weights.
//
// It has a row per group: n people, the log-likelihood per choice under their
// own and under others' networks, the difference, and its one-sided p among
// 9,999 random pairings. The temperature and lapse are those that fit all
// pairings best, which favours none.
func (r *Result) OwnOrder(people *People) dataframe.DataFrame {
	const shuffles, seed = 9999, 1
	groups, candidates, err := r.against(people)
	if err == nil && len(candidates) > 1 {
		err = errors.New("OwnOrder takes one value of each setting but Seed")
	}
	if err != nil {
		return frame.Failed(err)
	}
	shown := candidates[0].unshared()
	table := frame.NewTable(slices.Concat([]string{"group"}, shown, []string{"n", "own", "others", "difference", "p"})...)
	for at, g := range groups {
		n := len(g.members)
		runs := make([][][]float64, n)
		for _, networks := range candidates[0].networks[at] {
			if len(networks.plan.config.Curriculum.Orders) != n || len(networks.logits) < n {
				return frame.Failed(fmt.Errorf("group %q needs a run on each of its %d members' trials: train on OwnTrials(%[1]q)", g.name, n))
			}
			for run, logits := range networks.logits {
				runs[run%n] = append(runs[run%n], logits)
			}
		}
		g, places := g.answering()
		if runs = frame.Pick(runs, places); len(runs) == 0 {
			return frame.Failed(fmt.Errorf("nobody in group %q answered a test trial", g.name))
		}
		readout := commonReadout(runs, analysis.Pool(g.behaviour))
		own, others, p := analysis.Matching(mapAll(runs, func(logits [][]float64) []float64 {
			accept := readout.Accept(logits...)
			return mapAll(g.behaviour, func(b analysis.Behaviour) float64 { return perChoice(b, accept) })
		}), shuffles, seed)
		table.Add(slices.Concat([]any{g.name}, candidates[0].networks[at][0].settings(shown), []any{len(runs), own, others, own - others, p})...)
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

// Simulate turns each run into a simulated participant, who meets every test
// condition the given number of times, in random order, and chooses at the network's
// [Temperature]. People met each four times. The groups are named after the
// curricula, and the networks' [Seed] decides the choices.
func (r *Result) Simulate(repeats int) *People {
	const maxTrials = 10_000_000
	return newPeople(r != nil && r.published, func() ([]*dataset.Experiment, error) {
		planned, err := r.planned()
		if err != nil {
			return nil, err
		}
		e := &dataset.Experiment{Name: "simulated", Tasks: planned.groups[0].plan.config.Tasks}
		runs := 0
		for i, g := range planned.groups {
			if !slices.Equal(e.Tasks, g.plan.config.Tasks) || slices.ContainsFunc(planned.groups[:i], func(other group) bool { return other.name == g.name }) {
				return nil, errors.New("to simulate people, give one group of networks per curriculum, all on the same tasks")
			}
			runs += len(g.members)
		}
		if most := maxTrials / (runs * e.Tasks.Conditions()); repeats < 1 || repeats > most {
			return nil, fmt.Errorf("%d repeats of each condition: give from 1 to %d, for at most %d trials", repeats, most, maxTrials)
		}
		networks, err := r.study().learners()
		if err != nil {
			return nil, err
		}
		for _, g := range networks.groups {
			// The settings are part of the seed, or simulations that differ in one would share their luck.
			random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, g.plan.config.Seed, g.learner, g.plan.settings))))
			for run, b := range g.behaviour {
				id := fmt.Sprintf("simulated %s %d", g.name, run+1)
				e.Participants = append(e.Participants, dataset.Participant{ID: id, Group: g.name, Trials: sampleTrials(b, repeats, random)})
			}
		}
		return []*dataset.Experiment{e}, nil
	})
}

func sampleTrials(b analysis.Behaviour, repeats int, random *rand.Rand) []dataset.Trial {
	trials := make([]dataset.Trial, 0, repeats*len(b.Accept))
	for range repeats {
		for index, accept := range b.Accept {
			c := task.At(index)
			t := dataset.Trial{Test: true, Task: int8(c.Task), X: int8(c.X), Y: int8(c.Y), Reward: float32(b.Tasks.Reward(c)), RT: float32(math.NaN())}
			if random.Float64() < accept {
				t.Choice = dataset.Accept
			}
			trials = append(trials, t)
		}
	}
	random.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
	return trials
}
