package hebbkit

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/network"
)

// A Result is one or more groups of trained networks. It has the behavioural
// analyses of a [Study], and those that look inside a network.
//
// Its frames start with the columns model and curriculum, then any settings
// in which the groups differ, then run.
type Result struct{ Study }

// Train trains a model on a curriculum, many times over and on all cores. The
// paper's settings apply except where others are given.
func Train(model Model, curriculum Curriculum, settings ...Setting) *Result {
	settings = append([]Setting{model, curriculum}, settings...)
	return newResult(false, func() ([]*plan, error) {
		p, err := onePlan(settings)
		return []*plan{p}, err
	})
}

// Sweep trains every combination of the models, curricula and values given.
func Sweep(settings ...Setting) *Result {
	settings = slices.Clone(settings)
	return newResult(false, func() ([]*plan, error) { return expand(settings) })
}

// Join puts the groups of several results into one. If any is [Result.AsPublished], all are.
func Join(results ...*Result) *Result {
	results = slices.Clone(results)
	published := slices.ContainsFunc(results, func(r *Result) bool { return r != nil && r.published })
	return newResult(published, func() (all []*plan, err error) {
		if len(results) == 0 || slices.ContainsFunc(results, func(r *Result) bool { return r == nil || r.plans == nil }) {
			return nil, errors.New("there is nothing to join: give results from Train or Sweep")
		}
		for _, r := range results {
			plans, err := r.plans()
			if err != nil {
				return nil, err
			}
			all = append(all, plans...)
		}
		return all, checkMemory(all)
	})
}

// AsPublished returns the same networks under the paper's conventions; see [Study.AsPublished].
func (r *Result) AsPublished() *Result {
	if r == nil || r.plans == nil {
		return r
	}
	return newResult(true, r.plans)
}

func newResult(published bool, plans func() ([]*plan, error)) *Result {
	r := &Result{}
	r.Study = newStudy(naming{"model", "curriculum", "run"}, published, r.train)
	r.plans = sync.OnceValues(plans)
	return r
}

// planned returns the groups without training them.
func (r *Result) planned() (*roster, error) {
	if r == nil || r.plans == nil {
		return nil, errUndeclared
	}
	plans, err := r.plans()
	if err != nil {
		return nil, err
	}
	groups := make([]group, len(plans))
	for i, p := range plans {
		groups[i] = group{learner: p.model, name: p.curriculum, plan: p, draws: p.config.Seed}
		for run := range p.runs() {
			groups[i].members = append(groups[i].members, run+1)
		}
	}
	return newRoster(r.naming, groups)
}

func (r *Result) train() ([]group, error) {
	planned, err := r.planned()
	if err != nil {
		return nil, err
	}
	weights, err := trainAll(planned.groups, "weights", func(p *plan) *memo[trained] { return &p.weights },
		func(p *plan, run int, tick func()) (network.Weights, error) {
			return p.train(run, p.newRule, func(int, *Net) { tick() })
		})
	if err != nil {
		return nil, err
	}
	for i := range planned.groups {
		g := &planned.groups[i]
		g.weights = weights[i]
		g.logits = slices.Concat(mapAll(slices.Collect(slices.Chunk(g.weights, batchSize)), g.test)...)
		g.behaviour = g.behaviourAt(g.plan.settings.float("temperature"))
	}
	return planned.groups, nil
}

// Runs are stored in batches, so that one core writes while another trains,
// and an interrupt loses little.
const batchSize = 25

// test returns the logits of several runs, from one network's memory.
func (g *group) test(runs []network.Weights) (logits [][]float64) {
	var response network.Response
	net := network.New(g.plan.config, runs[0])
	for _, w := range runs {
		if w.Own != nil {
			logits = append(logits, w.Own.Logits)
			continue
		}
		net.Load(w)
		net.Test(&response)
		logits = append(logits, slices.Clone(response.Logits))
	}
	return logits
}

func (g *group) respond(w network.Weights) *network.Response {
	if w.Own != nil {
		return w.Own
	}
	var response network.Response
	network.New(g.plan.config, w).Test(&response)
	return &response
}

func (g *group) behaviourAt(temperature float64) []analysis.Behaviour {
	behaviour := make([]analysis.Behaviour, len(g.logits))
	for run, logits := range g.logits {
		behaviour[run] = analysis.FromLogits(g.plan.config.Tasks, logits, temperature)
	}
	return behaviour
}

// trainAll records something of every run of every group, unless it is already
// in memory or on disk. A run ticks at each of its checkpoints.
func trainAll[S ~[]T, T any](groups []group, what string, kept func(*plan) *memo[S], record func(p *plan, run int, tick func()) (T, error)) ([]S, error) {
	total := 0
	for _, g := range groups {
		total += g.plan.runs() * (g.plan.checkpoints() + 1)
	}
	progress := display.StartProgress("Training", total)
	defer progress.Done()
	batch := func(p *plan, first int) (S, error) {
		runs := min(batchSize, p.runs()-first)
		unticked := runs * (p.checkpoints() + 1)
		defer func() { progress.Add(unticked) }()
		compute := func() (S, error) {
			unticked = 0
			return parallel(runs, func(i int) (T, error) { return record(p, first+i, func() { progress.Add(1) }) })
		}
		if p.custom {
			return compute()
		}
		return cached(compute, what, p.model, p.config, first, runs, p.checkpoints())
	}
	return parallel(len(groups), func(i int) (S, error) {
		p := groups[i].plan
		return kept(p).get(func() (S, error) {
			batches, err := parallel((p.runs()+batchSize-1)/batchSize, func(b int) (S, error) { return batch(p, b*batchSize) })
			return slices.Concat(batches...), err
		})
	})
}

func (p *plan) checkpoints() int {
	return min(p.settings.int("checkpoints"), p.config.Curriculum.Length(p.config.Trials, 0))
}

// train runs one network, and looks at it at each checkpoint.
func (p *plan) train(run int, newRule func() Rule, look func(trials int, net *Net)) (w network.Weights, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("failed in its learning rule: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("run %d (%s) %w", run+1, p, err)
		}
	}()
	return network.Train(p.config, run, p.config.Initial(run), newRule(), network.Observer{Checkpoints: p.checkpoints(), Look: look})
}
