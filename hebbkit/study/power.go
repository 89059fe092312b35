package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/fit"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Power is the chance that an experiment finds the difference between each two
// curricula, with so many participants a group. They are simulated from the networks,
// differ as the given people do, as in a [Population], and have as long a test.
// The measure is one that [Study.Tests] takes. The columns are those of [People.Power].
func (r *Result) Power(measure string, like *People, sizes ...int) dataframe.DataFrame {
	const pool = 2000
	if like == nil {
		return frame.Failed(errors.New("power needs people for the simulated ones to be like"))
	}
	if err := cmp.Or(checkSizes(sizes), r.checkSimulation(1, Population{}), like.Err()); err != nil {
		return frame.Failed(err)
	}
	networks, spreads, err := r.withSpreads(like)
	if err != nil {
		return frame.Failed(err)
	}
	e, _ := like.experiment() // the spread has carried any error
	lengths := work.Map(e.Participants, func(p dataset.Participant) float64 {
		return float64(len(inPhase(p.Trials, true)))
	})
	design := networks.groups[0].Plan.Network.Design
	repeats := max(1, int(math.Round(stats.Describe(lengths).Median/float64(design.Conditions()))))
	var groups []group
	for at, g := range networks.groups {
		people := fit.Group{Name: g.Name, Members: make([]any, pool)}
		// Evenly spaced quantiles of the spread keep a group from being abler by chance.
		people.Behaviour = work.Map(frame.Rows(pool), func(i int) analysis.Behaviour {
			random, tally := g.luck(i), analysis.NewTally(design)
			s := simulant{g: &g, run: i % len(g.Logits), curve: spreads[at].At((float64(i) + 0.5) / pool)}
			for index, accept := range s.accept() {
				for range repeats {
					tally.Add(design.At(index), random.Float64() < accept, false)
				}
			}
			people.Members[i] = i
			return tally.Behaviour()
		})
		groups = append(groups, group{Group: people})
	}
	simulated := &Study{naming: ofPeople, published: r.published || like.published}
	simulated.settle(newRoster(ofPeople, groups))
	return simulated.power(measure, sizes)
}

// Power is the chance that a new experiment finds the difference between each
// two groups, if these people are typical. It draws 4,000 experiments of each
// size from them, with replacement, and counts the tests with p below 0.05.
//
// It has a row per contrast and n, the participants in each group, with Cohen's d and the power.
func (p *People) Power(measure string, sizes ...int) dataframe.DataFrame {
	if _, err := p.experiment(); err != nil {
		return frame.Failed(err)
	}
	return p.power(measure, sizes)
}

func checkSizes(sizes []int) error {
	const most = 10_000
	if len(sizes) == 0 || len(sizes) > 1000 || slices.Min(sizes) < 2 || slices.Max(sizes) > most {
		return fmt.Errorf("give from 1 to 1000 sizes of group, each from 2 to %d", most)
	}
	return nil
}

func (s *Study) power(measure string, sizes []int) dataframe.DataFrame {
	if err := checkSizes(sizes); err != nil {
		return frame.Failed(err)
	}
	values, err := frame.Numbers(s.measurements()(measure), measure)
	if err != nil {
		return frame.Failed(err)
	}
	r, _ := s.learners() // the frame has carried any error
	if len(r.groups) < 2 {
		return frame.Failed(errors.New("power needs two groups to compare"))
	}
	var samples [][]float64
	for _, g := range r.groups {
		samples, values = append(samples, values[:len(g.Members)]), values[len(g.Members):]
	}
	table := frame.NewTable("measure", "contrast", "n", "d", "power")
	for i, a := range r.groups {
		for j := i + 1; j < len(r.groups); j++ {
			x, y := samples[i], samples[j]
			first, second := shared(a, r.groups[j])
			if first != nil {
				x, y = frame.At(x, first), frame.At(y, second)
			}
			test, _, _ := between(a, r.groups[j], samples[i], samples[j], "")
			for k, power := range work.Map(sizes, func(n int) float64 { return stats.Power(x, y, first != nil, n) }) {
				table.Add(measure, a.Name+" − "+r.groups[j].Name, sizes[k], test.D, power)
			}
		}
	}
	return table.Frame()
}
