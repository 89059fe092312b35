package network

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// An Observer watches a run, and must not change the network. Any of its functions may be nil.
type Observer struct {
	// Look gets the number of trials done: before training, and at so many evenly spaced Checkpoints.
	Look        func(trials int, net *Net)
	Checkpoints int
	// Trial gets the logit of each training trial, before the network learns from it.
	Trial func(net *Net, trial *Trial, logit float32)
	// Trained gets the network as it is tested.
	Trained func(net *Net)
}

// A State is where training starts or ends.
type State struct {
	Weights
	Rule Rule
	// Done counts the trials so far, and Met says which tasks they had.
	Done int
	Met  []bool
}

// Train takes a run through the curriculum.
func Train(config Config, run int, s State, observer Observer) (State, error) {
	net := New(config, run, s.Weights)
	var err error
	net.own, err = ownForward(s.Rule)
	if err != nil {
		return s, err
	}
	if net.own == nil { // a look at the pixel weights would close the ledger, and change the rounding
		net.openLedger()
	}
	s.Met = append(slices.Clone(s.Met), make([]bool, len(net.cues)-len(s.Met))...)
	for k := range s.Met {
		s.Met[k] = s.Met[k] || config.Curriculum.Interleaved
	}
	if err := net.learn(&s, observer); err != nil {
		return s, err
	}
	s.Weights = config.Silence(net.weights(), run)
	if config.Silenced != nil {
		net.Load(run, s.Weights)
	}
	if !net.flushAll() {
		return s, diverged(s.Done)
	}
	if net.own != nil {
		s.Own, err = net.finalResponse()
		if err != nil {
			return s, err
		}
	}
	if observer.Trained != nil {
		observer.Trained(net)
	}
	return s, nil
}

// Retest tests a trained [Forwarder] again, as another configuration asks.
func Retest(config Config, run int, s State) (_ State, err error) {
	s.Weights = config.Silence(s.Weights, run)
	net := New(config, run, s.Weights)
	net.own, err = ownForward(s.Rule)
	if err != nil {
		return s, err
	}
	s.Own, err = net.finalResponse()
	return s, err
}

func (n *Net) learn(s *State, observer Observer) error {
	const housekeeping = 64 // trials between checks of the weights
	config, rule, before := n.config, s.Rule, s.Done
	cue := n.newCueSignal(config.Alpha, config.CueNoise, s.Met)
	rewards := config.Design.Rewards()
	conditions := n.conditions()
	trial := &Trial{Cue: cue.value}
	stimuli := len(n.inputs.Train)
	var pick *rand.Rand
	if config.Shown().Trained() > stimuli {
		pick = config.Random(n.run, "exemplars")
	}

	length := config.Curriculum.Length(config.Trials, n.run)
	checkpoints, looks, nextLook := min(observer.Checkpoints, length), 0, -1
	look := func(done int) {
		observer.Look(before+done, n)
		looks++
		nextLook = looks * length / checkpoints
	}
	if checkpoints > 0 {
		look(0)
	}
	watch := func() { observer.Trial(n, trial, n.answer(trial)) }
	for t, index := range config.Curriculum.Trials(config.Design, config.Trials, n.run, config.Random(n.run, "order")) {
		trial.Number, trial.Condition, trial.Reward = before+t, conditions[index], float32(rewards[index])
		trial.exemplar = index - (trial.Task-1)*stimuli
		if pick != nil {
			exemplars := n.inputs.Train[trial.exemplar]
			trial.exemplar = exemplars[pick.IntN(len(exemplars))]
		}
		trial.Pixels = n.exemplar(trial.exemplar)
		if cue.varies || trial.Task != cue.task {
			cue.advance(trial.Task)
		}
		if observer.Trial != nil {
			n.aside(watch)
		}
		rule.Learn(n, trial)
		if t%housekeeping == 0 && (!flush(n.cueRows()) || n.decays && !n.flushAll()) {
			return diverged(before + t + 1)
		}
		if t+1 == nextLook {
			look(t + 1)
		}
	}
	s.Done += length
	return nil
}

// finalResponse tests a [Forwarder], with the same random numbers however often it was looked at before.
func (n *Net) finalResponse() (*Response, error) {
	r := &Response{}
	n.lookRandom = nil
	n.Test(r)
	if slices.ContainsFunc(r.Logits, math.IsNaN) {
		return nil, fmt.Errorf("%w: its own forward pass gives NaN", ErrDiverged)
	}
	if n.config.Silenced != nil {
		for _, unit := range n.config.Silenced[n.run] {
			layer := r.Activity(unit/r.units + 1)
			if slices.ContainsFunc(layer, func(h []float64) bool { return h[unit%r.units] != 0 }) {
				return nil, errors.New("has a forward pass of its own, whose units cannot be silenced")
			}
		}
	}
	return r, nil
}

func (n *Net) flushAll() bool {
	healthy := flush(n.summed) && flush(n.readout) && flush([]float32{n.OutputBias})
	for _, l := range n.deep {
		healthy = healthy && flush(l.rows)
	}
	return healthy && (n.ledger == nil || flush(n.ledger.drive))
}

// ErrDiverged means that a network's numbers ran out of range.
var ErrDiverged = errors.New("diverged")

func diverged(trials int) error {
	return fmt.Errorf("%w: its weights ran out of range within %d trials; lower Rate, Eta or CueScale",
		ErrDiverged, trials)
}

// flush zeroes values about to become denormal, and reports whether the rest
// are small enough for a forward pass to stay finite.
func flush(values []float32) bool {
	// An idle cue's weights shrink to about 5e-30 in the paper's first block, and
	// their correlation with the other cue's is still plotted.
	const vanishing = 1e-31
	// Sizes order as their bits do, with NaN last, so one comparison passes a healthy value.
	low, high := math.Float32bits(vanishing), math.Float32bits(1/negligible)
	for i, v := range values {
		if size := math.Float32bits(v) &^ (1 << 31); size-low >= high-low {
			if size >= high {
				return false
			}
			values[i] = 0
		}
	}
	return true
}
