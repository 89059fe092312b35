package sweep

import (
	"cmp"
	"errors"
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
	if origins := slices.DeleteFunc(work.Each(plans, func(p *Plan) *Plan { return p.origin }), func(p *Plan) bool { return p == nil }); len(origins) > 0 {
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
func (p *Plan) AtCheckpoints(run int, progress func(done, total int), look func(trials int, net *network.Net)) network.Observer {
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
// A network from a file is trained again, and must come out the same.
func (p *Plan) Train(run int, observer network.Observer) (w network.Weights, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("failed in its learning rule: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("run %d (%s) %w", run+1, p, err)
		}
	}()
	end, err := p.train(run, nil, observer)
	return end.Weights, err
}

// Trained returns a run's weights, from its file if it has one.
func (p *Plan) Trained(run int) (network.Weights, error) {
	if p.stored != nil {
		return p.fromFile(run), nil
	}
	return p.Train(run, network.Observer{})
}

func (p *Plan) fromFile(run int) network.Weights {
	return p.Network.Silence(p.stored.weights[run], run)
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
	if instead == nil && p.Model.lost {
		return s, errNoRule(p.Model)
	}
	switch before := p.before; {
	case before == nil:
		s.Weights = p.Network.Initial(run)
	case instead != nil:
		s, err = before.train(run, deaf, network.Observer{})
	case before.stored != nil && (!p.keepsRule() || !p.remembers()):
		s, err = before.train(run, deaf, network.Observer{})
		s.Weights, s.Rule = before.fromFile(run), nil
	default:
		s, err = before.train(run, nil, network.Observer{})
	}
	if err != nil {
		return s, err
	}
	switch s.Weights = p.Network.Widened(s.Weights, run); {
	case instead != nil:
		s.Rule = instead
	case p.keepsRule() && s.Rule != nil:
		s.Rule = p.withParams(s.Rule, false)
	default:
		s.Rule = p.withParams(p.newRule(), true)
	}
	s, err = network.Train(p.Network, run, s, observer)
	if err == nil && instead == nil && p.stored != nil && !slices.Equal(s.Flat(), p.fromFile(run).Flat()) {
		err = errors.New("must be trained again for this, and comes out otherwise than in its file: that was made on another kind of processor, or by another release or rule")
	}
	return s, err
}

// remembers reports whether the rule may have any state beyond its parameters.
func (p *Plan) remembers() bool {
	return p.Model.custom || slices.ContainsFunc(reflect.VisibleFields(reflect.TypeOf(p.newRule()).Elem()), func(f reflect.StructField) bool { return !f.IsExported() })
}

func errNoRule(m Model) error {
	return fmt.Errorf("needs the code of the rule %q, and a file holds only its networks: train them again, or give the model to Continue", m)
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
