package study

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/fit"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// A Population says what simulated participants are like. In the zero value
// they all choose at the network's Temperature, never lapse, and have only test trials.
type Population struct {
	// Like gives each their own temperature, lapse rate, bias and tilt of the boundaries
	// at test, drawn from the spread that fits the group of these people with their curriculum's name, or if
	// there is none, all of them. Every group needs networks of its name.
	Like *People
	// Lapse is the chance of a slip, from 0 to 0.5, if they are not Like anybody.
	Lapse float64
	// Training gives them the training trials too, each answered before it is learned from.
	Training bool
}

// Simulate turns each run into a simulated participant, who meets every test
// condition the given number of times, in random order. People met each four
// times. The groups are named after the curricula, and the networks' Seed decides the choices.
func (r *Result) Simulate(repeats int, population ...Population) *People {
	var all Population
	for _, p := range population {
		all = Population{cmp.Or(p.Like, all.Like), cmp.Or(p.Lapse, all.Lapse), p.Training || all.Training}
	}
	e, err := r.simulate(repeats, all)
	if err != nil {
		return noPeople(err)
	}
	return newPeople(r.published, []*dataset.Experiment{e})
}

func (r *Result) simulate(repeats int, all Population) (*dataset.Experiment, error) {
	if err := r.checkSimulation(repeats, all); err != nil {
		return nil, err
	}
	networks, spreads, err := r.withSpreads(all.Like)
	if err != nil {
		return nil, err
	}
	e := &dataset.Experiment{Name: "simulated", Design: networks.groups[0].Plan.Network.Design}
	for at, g := range networks.groups {
		people, err := work.Parallel(len(g.Members), func(run int) (dataset.Participant, error) {
			s := simulant{
				g:      &g,
				run:    run,
				random: g.luck(run),
				curve:  analysis.Curve{Readout: analysis.Readout{Temperature: g.Plan.Temperature, Lapse: all.Lapse}},
			}
			if all.Like != nil {
				s.curve = spreads[at].At(s.random.Float64())
			}
			trials, err := s.trials(repeats, all.Training)
			return dataset.Participant{
				ID:     fmt.Sprintf("simulated %s %d", g.Name, run+1),
				Group:  g.Name,
				Trials: trials,
			}, err
		})
		if err != nil {
			return nil, err
		}
		e.Participants = append(e.Participants, people...)
	}
	return e, nil
}

func (r *Result) checkSimulation(repeats int, population Population) error {
	const maxTrials = 10_000_000
	planned, err := r.study().planned()
	switch {
	case err != nil:
		return err
	case !(population.Lapse >= 0 && population.Lapse <= 0.5):
		return fmt.Errorf("lapse = %v: it must be from 0 to 0.5", population.Lapse)
	case population.Lapse > 0 && population.Like != nil:
		return errors.New("people who are Like others have those people's lapses: give Like or Lapse")
	}
	design, runs, room := planned.groups[0].Plan.Network.Design, 0, maxTrials
	for i, g := range planned.groups {
		if !design.Equal(g.Plan.Network.Design) ||
			slices.ContainsFunc(planned.groups[:i], func(other group) bool { return other.Name == g.Name }) {
			return fmt.Errorf("to simulate people, give one group of networks per curriculum, all on the same tasks: "+
				"these differ in %v", planned.varying())
		}
		runs += len(g.Members)
		if population.Training {
			room -= len(g.Members) * g.Plan.Length(0)
		}
	}
	most := room / (runs * design.Conditions())
	if most < 1 {
		return fmt.Errorf("that is more than %d trials: ask for fewer Runs or Trials", maxTrials)
	}
	if repeats < 1 || repeats > most {
		return fmt.Errorf("%d repeats of each condition: give from 1 to %d, for at most %d trials",
			repeats, most, maxTrials)
	}
	return nil
}

// withSpreads returns the trained networks and, unless they are nil, how the people differ.
func (r *Result) withSpreads(like *People) (networks *roster, spreads []fit.Spread, err error) {
	networks, err = r.study().learners()
	if err != nil || like == nil {
		return networks, nil, err
	}
	people, err := like.targetsOf(r)
	if err == nil {
		spreads, err = fit.SpreadsOf(plain(people), plain(networks.groups))
	}
	return networks, spreads, err
}

// luck depends on the chosen settings too, or simulations that differ in one would share theirs.
func (g *group) luck(person int) *rand.Rand {
	return rand.New(
		rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, g.Plan.Network.Seed,
			g.learner, g.Plan.String(), g.Plan.Params, person))),
	)
}

// A simulant is a run that makes choices.
type simulant struct {
	g      *group
	run    int
	curve  analysis.Curve
	random *rand.Rand
}

func (s simulant) tilt() []float64 {
	return fit.Tilted(s.g.Plan.Network.Design, s.g.Logits[s.run], s.curve.Intrusion)
}

// accept is the probability of accepting each condition at test.
func (s simulant) accept() []float64 {
	return s.curve.Accept(s.g.Plan.Network.Design.Conditions(), fit.Shifted(s.g.Logits[s.run], s.tilt()))
}

func (s simulant) trials(repeats int, training bool) (trials []dataset.Trial, err error) {
	config := s.g.Plan.Network
	rewards := config.Design.Rewards()
	choose := func(test bool, c task.Condition, accept float64) {
		t := dataset.Trial{
			Test:   test,
			Task:   int8(c.Task),
			X:      int32(c.X),
			Y:      int32(c.Y),
			Reward: float32(rewards[config.Design.Index(c)]),
			RT:     float32(math.NaN()),
		}
		if s.random.Float64() < accept {
			t.Choice = dataset.Accept
		}
		trials = append(trials, t)
	}
	order := slices.Repeat(frame.Rows(len(rewards)), repeats)
	trials = make([]dataset.Trial, 0, len(order))
	s.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	if !training && config.TestAlpha == 0 { // the order does not matter, so the trained network's logits serve
		accept := s.accept()
		for _, index := range order {
			choose(true, config.Design.At(index), accept[index])
		}
		dataset.Sequence(trials, nil)
		return trials, nil
	}
	tilt := s.tilt()
	observer := network.Observer{Trained: func(net *network.Net) {
		net.Answer(order, func(t *network.Trial, logit float32) {
			choose(true, t.Condition, s.curve.Of(float64(logit)+tilt[order[t.Number]]))
		})
	}}
	if training {
		observer.Trial = func(_ *network.Net, t *network.Trial, logit float32) {
			choose(false, t.Condition, s.curve.Of(float64(logit)))
		}
	}
	_, err = s.g.Plan.Train(s.run, observer)
	dataset.Sequence(trials, nil)
	return trials, err
}
