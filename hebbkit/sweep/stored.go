package sweep

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"hebbkit.local/hebbkit/internal/snapshot"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
)

// stored holds runs that training again might not give back: those from a file, and those of a user's rule.
type stored struct {
	weights []network.Weights
	curves  []Curve
	// rules has the image of each run's rule as training left it, unless that could not be kept.
	rules  [][]byte
	inFile bool
	err    error // of the training
}

// ruleMemory bounds what the rules of one result may remember, in bytes. Past it, to go on they are trained again.
const ruleMemory = 256 << 20

// An ownRun is all that is kept of one run of a user's rule.
type ownRun struct {
	weights network.Weights
	curve   Curve
	rule    []byte
	err     error
}

// TrainOwnRules trains at once the plans that have a user's rule, learning curves and all. Later the rule's code,
// or a variable that it reads, may have changed. A failure stays with its plan, since a ranking only rules it out.
func TrainOwnRules(plans []*Plan) {
	plans = slices.DeleteFunc(slices.Clone(plans), func(p *Plan) bool {
		return !p.Model.custom || p.stored != nil || p.Complete() != nil
	})
	if len(plans) == 0 {
		return
	}
	total := 0
	for _, p := range plans {
		total += p.Runs
	}
	all, _ := job[[]ownRun, ownRun]{ // each run has its own error
		batch: runsInBatch,
		kept:  func(*Plan) *kept[[]ownRun] { return &kept[[]ownRun]{} },
		run: func(p *Plan, run int, progress func(done, total int)) (ownRun, error) {
			return p.trainOwn(run, progress, ruleMemory/float64(total)), nil
		},
	}.do(plans)
	for i, runs := range all {
		s := &stored{}
		for _, run := range runs {
			s.weights = append(s.weights, run.weights)
			s.curves = append(s.curves, run.curve)
			s.rules = append(s.rules, run.rule)
			s.err = cmp.Or(s.err, run.err)
		}
		plans[i].stored = s
	}
}

func (p *Plan) trainOwn(run int, progress func(done, total int), room float64) ownRun {
	recorder := newRecorder(p.Network.Design)
	end, err := p.attempt(run, func() (network.State, error) {
		return p.train(run, nil, p.AtCheckpoints(run, progress, recorder.look))
	})
	if err != nil {
		return ownRun{err: err}
	}
	rule, _ := snapshot.Marshal(end.Rule, room) // without it, end trains the run again
	return ownRun{weights: end.Weights, curve: recorder.Curve, rule: rule}
}

// Mistake is the error of a user's rule that has failed, unless it has only diverged.
func (p *Plan) Mistake() error {
	if p.stored == nil || errors.Is(p.stored.err, network.ErrDiverged) {
		return nil
	}
	return p.stored.err
}

func (p *Plan) storedWeights(run int) network.Weights {
	return p.Network.Silence(p.stored.weights[run], run)
}

// end returns the state in which a run's training ended, with a rule of its own.
func (p *Plan) end(run int) (network.State, error) {
	if p.stored != nil && p.stored.rules != nil && p.stored.rules[run] != nil {
		rule, err := snapshot.Unmarshal[network.Rule](bytes.Clone(p.stored.rules[run]))
		if err == nil {
			return p.storedEnd(run, rule)
		}
	}
	return p.train(run, nil, network.Observer{})
}

// storedEnd only counts through the trials.
func (p *Plan) storedEnd(run int, rule network.Rule) (network.State, error) {
	if p.stored.err != nil {
		return network.State{}, p.stored.err
	}
	s, err := p.train(run, deaf, network.Observer{})
	s.Weights, s.Rule = p.storedWeights(run), rule
	return s, err
}

// checkRepeats refuses a run that was trained again, if it is not the one that is stored.
func (p *Plan) checkRepeats(run int, again network.Weights) error {
	if p.stored.err != nil {
		return p.stored.err
	}
	first := p.storedWeights(run)
	switch {
	case slices.Equal(again.Flat(), first.Flat()) && slices.Compare(ownLogits(again), ownLogits(first)) == 0:
		return nil
	case p.stored.inFile:
		return errors.New("must be trained again for this, and comes out otherwise than in its file: " +
			"that was made on another kind of processor, or by another release or rule")
	}
	return errors.New("must be trained again for this, and comes out otherwise than it did: " +
		"its rule, or a variable that the rule reads, has changed, " +
		"or it draws random numbers from other than net.Random()")
}

func ownLogits(w network.Weights) []float64 {
	if w.Own == nil {
		return nil
	}
	return w.Own.Logits
}

// testAnew replaces what is stored of the networks' test, which differs
// from that of another plan with the same training.
func (p *Plan) testAnew(from *Plan) (err error) {
	if p.stored == nil || p.stored.err != nil {
		return nil
	}
	next := *p.stored
	if p.Network.TestAlpha != from.Network.TestAlpha {
		next.curves = nil
	}
	if next.weights[0].Own != nil {
		next.weights, err = work.Parallel(p.Runs, func(run int) (network.Weights, error) {
			tested, err := p.attempt(run, func() (network.State, error) { return p.testOwn(from, run) })
			return tested.Weights, err
		})
	}
	p.stored = &next
	return err
}

func (p *Plan) testOwn(from *Plan, run int) (network.State, error) {
	s, err := from.end(run)
	if err != nil {
		return s, err
	}
	return network.Retest(p.Network, run, s)
}
