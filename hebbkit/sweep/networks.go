package sweep

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
)

const runsInBatch = 25

// Recipe lists all that decides a plan's networks, as plain values.
func (p *Plan) Recipe() []any {
	recipe := []any{p.Model.preset, p.Params, p.Network, p.keepsRule()}
	if p.before != nil {
		recipe = append(recipe, p.before.Recipe())
	}
	return recipe
}

// Cacheable reports whether the [Plan.Recipe] tells all: neither a user's rule nor a file has a part.
func (p *Plan) Cacheable() bool {
	return p == nil || !p.Model.custom && p.stored == nil && p.before.Cacheable()
}

func recipe(p *Plan, run int) []any { return append(p.Recipe(), run, p.Looks()) }

// Weights trains each plan's trial-by-trial networks.
func Weights(plans []*Plan) ([][]network.Weights, error) {
	origins := slices.DeleteFunc(work.Each(plans, func(p *Plan) *Plan { return p.origin }),
		func(p *Plan) bool { return p == nil })
	if len(origins) > 0 {
		if _, err := Weights(origins); err != nil {
			return nil, err
		}
	}
	all, err := job[trained, network.Weights]{
		batch: runsInBatch, kept: func(p *Plan) *kept[trained] { return &p.weights }, recipe: recipe,
		run: func(p *Plan, run int, progress func(done, total int)) (network.Weights, error) {
			if p.stored != nil {
				return p.Trained(run)
			}
			if p.origin != nil {
				return p.Network.Silence(p.origin.weights.value[run], run), nil
			}
			return p.Train(run, p.AtCheckpoints(run, progress, nil))
		},
	}.do(plans)
	return work.Map(all, func(t trained) []network.Weights { return t }), err
}

// Length is the number of a run's trials, without those of earlier training.
func (p *Plan) Length(run int) int { return p.Network.Curriculum.Length(p.Trials, run) }

// Looks is the number of checkpoints that a run has room for.
func (p *Plan) Looks() int { return min(p.Checkpoints, p.Length(0)) }

// AtCheckpoints returns the observer that reports progress and looks at the network. Either may be nil.
func (p *Plan) AtCheckpoints(
	run int, progress func(done, total int), look func(trials int, net *network.Net),
) network.Observer {
	first := -1
	return network.Observer{Checkpoints: p.Looks(), Look: func(trials int, net *network.Net) {
		if first < 0 {
			first = trials
		}
		if look != nil {
			look(trials, net)
		}
		if progress != nil {
			progress(trials-first, p.Length(run))
		}
	}}
}

// Train runs one network. The observer does not see any earlier training.
// A network that is stored is trained again, and must come out the same.
func (p *Plan) Train(run int, observer network.Observer) (network.Weights, error) {
	end, err := p.attempt(run, func() (network.State, error) { return p.train(run, nil, observer) })
	return end.Weights, err
}

// AddLogits trains a run. It adds to the sums the logit of each training trial, before the network
// learns from it, and then those of some test trials, given by their conditions' indices.
func (p *Plan) AddLogits(sums []float32, run int, test []int) error {
	tested := sums[len(sums)-len(test):]
	_, err := p.Train(run, network.Observer{
		Trial: func(_ *network.Net, trial *network.Trial, z float32) { sums[trial.Number] += z },
		Trained: func(net *network.Net) {
			net.Answer(test, func(trial *network.Trial, z float32) { tested[trial.Number] += z })
		},
	})
	return err
}

// attempt names the run in any error, and makes one of a panic in a user's rule.
func (p *Plan) attempt(run int, do func() (network.State, error)) (s network.State, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("failed in its learning rule: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("run %d (%s) %w", run+1, p, err)
		}
	}()
	return do()
}

// Trained returns a run's weights, without training if they are stored.
func (p *Plan) Trained(run int) (network.Weights, error) {
	switch {
	case p.stored == nil:
		return p.Train(run, network.Observer{})
	case p.stored.err != nil:
		return network.Weights{}, p.stored.err
	}
	return p.storedWeights(run), nil
}

// Listen passes a run's trials to a function, in place of the rule.
func (p *Plan) Listen(run int, hear func(*network.Trial)) error {
	_, err := p.train(run, listener(hear), network.Observer{})
	return err
}

type listener func(*network.Trial)

func (l listener) Learn(_ *network.Net, trial *network.Trial) { l(trial) }

func deaf(*network.Trial) {}

// train uses the model's rule unless there is a listener.
func (p *Plan) train(run int, instead listener, observer network.Observer) (s network.State, err error) {
	if instead == nil && p.Model.lost() {
		return s, errNoRule(p.Model)
	}
	switch before := p.before; {
	case before == nil:
		s.Weights = p.Network.Initial(run)
	case instead != nil:
		s, err = before.train(run, deaf, network.Observer{})
	case before.stored != nil && (!p.keepsRule() || !p.remembers()):
		s, err = before.storedEnd(run, nil)
	default:
		s, err = before.end(run)
	}
	if err != nil {
		return s, err
	}
	s.Weights = p.Network.Widened(s.Weights, run)
	switch {
	case instead != nil:
		s.Rule = instead
	case p.keepsRule() && s.Rule != nil:
		s.Rule = p.withParams(s.Rule, false)
	default:
		s.Rule = p.withParams(p.Model.rule(), true)
	}
	s, err = network.Train(p.Network, run, s, observer)
	if err == nil && instead == nil && p.stored != nil {
		err = p.checkRepeats(run, s.Weights)
	}
	return s, err
}

// remembers reports whether the rule may have any state beyond its parameters.
func (p *Plan) remembers() bool {
	return p.Model.custom || slices.ContainsFunc(reflect.VisibleFields(reflect.TypeOf(p.Model.rule()).Elem()),
		func(f reflect.StructField) bool { return !f.IsExported() })
}

func errNoRule(m Model) error {
	return fmt.Errorf(
		"needs the code of the rule %q, which a file does not hold, and a notebook loses if the rule's type changes: "+
			"train the networks again, or give the model to Continue", m,
	)
}

// Respond tests a trained network.
func (p *Plan) Respond(run int, w network.Weights) *network.Response {
	if w.Own != nil {
		return w.Own
	}
	var response network.Response
	network.New(p.Network, run, w).Test(&response)
	return &response
}

// Logits tests all of a plan's networks, several at a time in one network's memory.
func (p *Plan) Logits(runs []network.Weights) [][]float64 {
	batches, _ := work.Parallel((len(runs)+runsInBatch-1)/runsInBatch, func(batch int) (logits [][]float64, _ error) {
		var response network.Response
		first := batch * runsInBatch
		net := network.New(p.Network, first, runs[first])
		for i, w := range runs[first:min(len(runs), first+runsInBatch)] {
			if w.Own == nil {
				net.Load(first+i, w)
				net.Test(&response)
			}
			logits = append(logits, slices.Clone(cmp.Or(w.Own, &response).Logits))
		}
		return logits, nil
	})
	return slices.Concat(batches...)
}
