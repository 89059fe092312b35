package study

import (
	"errors"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

// A Result is one or more groups of trained networks. It has the behavioural
// analyses of a [Study], and those that look inside a network.
//
// Its frames start with the columns model and curriculum, then any settings
// in which the groups differ, then run.
type Result struct{ Study }

// Train trains a model on a curriculum, many times over and on all cores.
// The details are at hebbkit.Train.
func Train(settings ...sweep.Setting) *Result {
	p, err := sweep.One(settings)
	return newResult(false, []*sweep.Plan{p}, err)
}

// Sweep trains every combination of the models, curricula and values given.
// The details are at hebbkit.Sweep.
func Sweep(settings ...sweep.Setting) *Result {
	plans, err := sweep.Plans(nil, settings...)
	return newResult(false, plans, err)
}

// Trained is a result of either engine.
type Trained interface {
	*Result | *ContinualResult
	networks() *Study
}

func (r *Result) networks() *Study { return r.study() }

// Join puts the groups of several results, of [Train] and [Sweep] or of [Continual], into one.
// The details are at hebbkit.Join.
func Join[R Trained](results ...R) (joined R) {
	studies := work.Map(results, R.networks)
	plans, err := joinedPlans(studies)
	if _, trialByTrial := any(joined).(*Result); !trialByTrial {
		return any(newContinual(plans, err)).(R)
	}
	published := slices.ContainsFunc(studies, func(s *Study) bool { return s != nil && s.published })
	return any(newResult(published, plans, err)).(R)
}

func joinedPlans(studies []*Study) (all []*sweep.Plan, err error) {
	if len(studies) == 0 || slices.ContainsFunc(studies, func(s *Study) bool { return s == nil || s.found == nil }) {
		return nil, errors.New("there is nothing to join: give results from Train, Sweep or Continual")
	}
	for _, s := range studies {
		if s.planErr != nil {
			return nil, s.planErr
		}
		all = append(all, s.plans...)
	}
	return all, sweep.CheckMemory(all)
}

// AsPublished returns the same networks under the paper's conventions; see [Study.AsPublished].
func (r *Result) AsPublished() *Result {
	if r == nil || r.found == nil {
		return r
	}
	return newResult(true, r.plans, r.planErr)
}

func newResult(published bool, plans []*sweep.Plan, err error) *Result {
	r := &Result{ofPlans(naming{"model", "curriculum", "run"}, trainByTrial, plans, err)}
	r.published = published
	sweep.TrainOwnRules(r.plans)
	return r
}

func ofPlans(n naming, train func(*Study) (*roster, error), plans []*sweep.Plan, err error) Study {
	if err != nil {
		plans = nil
	}
	return Study{naming: n, plans: plans, planErr: err, found: &found{find: train}}
}

// planned returns the groups without training them.
func (s *Study) planned() (*roster, error) {
	switch {
	case s == nil || s.found == nil:
		return nil, errUndeclared
	case s.planErr != nil:
		return nil, s.planErr
	}
	return planned(s.naming, s.plans)
}

func (r *roster) train() error {
	weights, err := sweep.Weights(r.plans())
	for i := range weights {
		g := &r.groups[i]
		g.weights, g.Logits = weights[i], g.Plan.Logits(weights[i])
		g.Behaviour = g.behaviourAt(g.Plan.Temperature)
	}
	return err
}

func (g *group) behaviourAt(temperature float64) []analysis.Behaviour {
	behaviour := make([]analysis.Behaviour, len(g.Logits))
	for run, logits := range g.Logits {
		behaviour[run] = analysis.FromLogits(g.Plan.Network.Design, logits, temperature)
	}
	return behaviour
}

// Settings lists every setting of every group, defaults included. It trains nothing.
func (r *Result) Settings() dataframe.DataFrame { return r.study().settings() }

func (s *Study) settings() dataframe.DataFrame {
	planned, err := s.planned()
	if err != nil {
		return frame.Failed(err)
	}
	all := append(sweep.Names(), sweep.ParamNames(planned.plans()...)...)
	planned.shown = nil
	planned.settings = slices.DeleteFunc(all, func(name string) bool {
		return !slices.ContainsFunc(planned.groups, func(g group) bool { return g.setting(name) != nil })
	})
	return planned.byGroup(nil, func(_ int, _ group, add row) { add() })
}

// checkFrame refuses a frame with so many rows for each run that it would not fit.
func (r *roster) checkFrame(columns int, rowsPerRun func(*sweep.Plan) int) error {
	rows := 0.0
	for _, g := range r.groups {
		rows += float64(g.Plan.Runs) * float64(rowsPerRun(g.Plan))
	}
	return frame.CheckSize(rows, len(r.labelColumns())+len(r.shown)+columns)
}

// byRun is [Study.byMember] for a frame that may be too large, which it refuses before any training.
func (r *Result) byRun(
	columns []string, rowsPerRun func(*sweep.Plan) int, fill func(g *group, run int, add row),
) dataframe.DataFrame {
	planned, err := r.study().planned()
	if err == nil {
		err = planned.checkFrame(1+len(columns), rowsPerRun)
	}
	if err != nil {
		return frame.Failed(err)
	}
	return r.byMember(columns, fill)
}
