package study

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/sweep"
)

// Simulate turns each run into a simulated participant, who meets every test
// condition the given number of times, in random order, and chooses at the network's
// Temperature. People met each four times. The groups are named after the
// curricula, and the networks' Seed decides the choices.
func (r *Result) Simulate(repeats int) *People {
	const maxTrials = 10_000_000
	return newPeople(r != nil && r.published, func() ([]*dataset.Experiment, error) {
		planned, err := r.study().planned()
		if err != nil {
			return nil, err
		}
		e := &dataset.Experiment{Name: "simulated", Design: planned.groups[0].Plan.Network.Design}
		runs := 0
		for i, g := range planned.groups {
			if !e.Design.Equal(g.Plan.Network.Design) || slices.ContainsFunc(planned.groups[:i], func(other group) bool { return other.Name == g.Name }) {
				return nil, errors.New("to simulate people, give one group of networks per curriculum, all on the same tasks")
			}
			runs += len(g.Members)
		}
		if most := maxTrials / (runs * e.Design.Conditions()); repeats < 1 || repeats > most {
			return nil, fmt.Errorf("%d repeats of each condition: give from 1 to %d, for at most %d trials", repeats, most, maxTrials)
		}
		networks, err := r.study().learners()
		if err != nil {
			return nil, err
		}
		for _, g := range networks.groups {
			// The settings are part of the seed, or simulations that differ in one would share their luck.
			random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, g.Plan.Network.Seed, g.learner, g.Plan.Values(sweep.Names())))))
			for run, b := range g.Behaviour {
				id := fmt.Sprintf("simulated %s %d", g.Name, run+1)
				e.Participants = append(e.Participants, dataset.Participant{ID: id, Group: g.Name, Trials: sampleTrials(b, repeats, random)})
			}
		}
		return []*dataset.Experiment{e}, nil
	})
}

func sampleTrials(b analysis.Behaviour, repeats int, random *rand.Rand) []dataset.Trial {
	trials := make([]dataset.Trial, 0, repeats*len(b.Accept))
	rewards := b.Design.Rewards()
	for range repeats {
		for index, reward := range rewards {
			c := b.Design.At(index)
			t := dataset.Trial{Test: true, Task: int8(c.Task), X: int32(c.X), Y: int32(c.Y), Reward: float32(reward), RT: float32(math.NaN())}
			if random.Float64() < b.Accept[index] {
				t.Choice = dataset.Accept
			}
			trials = append(trials, t)
		}
	}
	random.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
	for i := range trials {
		trials[i].Number = int32(i + 1)
	}
	return trials
}
