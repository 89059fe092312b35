package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
)

const runsInBatch = 25

func recipe(p *Plan, run int) []any { return []any{p.Model.preset, p.Network, run, p.Looks()} }

// Weights trains each plan's trial-by-trial networks.
func Weights(plans []*Plan) ([][]network.Weights, error) {
	all, err := job[trained, network.Weights]{
		batch: runsInBatch, kept: func(p *Plan) *kept[trained] { return &p.weights }, recipe: recipe,
		run: func(p *Plan, run int, progress func(done, total int)) (network.Weights, error) {
			return p.Train(run, nil, func(trials int, _ *network.Net) { progress(trials, p.length(run)) })
		},
	}.do(plans)
	return work.Map(all, func(t trained) []network.Weights { return t }), err
}

func (p *Plan) length(run int) int { return p.Network.Curriculum.Length(p.Trials, run) }

// Looks is the number of checkpoints that a run has room for.
func (p *Plan) Looks() int { return min(p.Checkpoints, p.length(0)) }

// Train runs one network by the given rule, or if that is nil by the model's.
// Unless look is nil, it sees the network at each checkpoint.
func (p *Plan) Train(run int, rule network.Rule, look func(trials int, net *network.Net)) (w network.Weights, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("failed in its learning rule: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("run %d (%s) %w", run+1, p, err)
		}
	}()
	if rule == nil {
		rule = p.newRule()
	}
	var observer network.Observer
	if look != nil {
		observer = network.Observer{Checkpoints: p.Looks(), Look: look}
	}
	return network.Train(p.Network, run, p.Network.Initial(run), rule, observer)
}

// Respond tests a trained network.
func (p *Plan) Respond(w network.Weights) *network.Response {
	if w.Own != nil {
		return w.Own
	}
	var response network.Response
	network.New(p.Network, w).Test(&response)
	return &response
}

// Logits tests trained networks, several at a time in one network's memory.
func (p *Plan) Logits(runs []network.Weights) [][]float64 {
	return slices.Concat(work.Map(slices.Collect(slices.Chunk(runs, runsInBatch)), func(batch []network.Weights) (logits [][]float64) {
		var response network.Response
		net := network.New(p.Network, batch[0])
		for _, w := range batch {
			if w.Own == nil {
				net.Load(w)
				net.Test(&response)
			}
			logits = append(logits, slices.Clone(cmp.Or(w.Own, &response).Logits))
		}
		return logits
	})...)
}
