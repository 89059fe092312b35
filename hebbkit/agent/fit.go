package agent

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/work"
)

// An estimate is one agent's fit to one person.
type estimate struct {
	// point is the likeliest, or under a group prior the most probable. It has no shares if there is no fit.
	point
	intervals []interval
	// open is true for each parameter that the person's own data cannot fix.
	open []bool
	// likelihood is the highest log-likelihood, whatever the prior, or NaN if there is no fit.
	likelihood          float64
	responses, diverged int
}

// fitted is one agent's fit to everybody.
type fitted struct {
	parameters []parameter
	people     []estimate
	prior      prior // nil unless the agent asks for one
}

// A fitter fits an agent to one session.
type fitter struct {
	Agent
	session *Session
	err     error
}

func (f *fitter) landscape() landscape {
	return landscape{rough: f.session.network != nil, loss: func(shares []float64) float64 {
		if f.err != nil {
			return math.Inf(1)
		}
		copy(f.session.shares, shares)
		likelihood, err := f.run(f.session)
		if err != nil && !errors.Is(err, errDiverged) {
			f.err = err
		}
		if err != nil || math.IsNaN(likelihood) || math.IsInf(likelihood, 0) {
			return math.Inf(1)
		}
		return -likelihood
	}}
}

// fit searches from each start, and polishes the best.
func (f *fitter) fit(withIntervals bool) (estimate, error) {
	const roughly = 1e-3
	l, e := f.landscape(), estimate{point: point{loss: math.Inf(1)}, likelihood: math.NaN()}
	var minima []point
	searched := l
	for _, start := range startingPoints(f.starts, len(f.session.parameters)) {
		found := searched.descend(start, fromAnywhere, roughly)
		if math.IsInf(found.loss, 1) {
			e.diverged++
			continue
		}
		minima, e.point = append(minima, found), lower(e.point, found)
		searched.valley = e.point
	}
	if minima == nil {
		return e, f.err
	}
	e.point = l.polish(e.point)
	if withIntervals {
		e.point, e.intervals = l.intervals(e.point, minima)
		e.open = work.Each(e.intervals, interval.isOpen)
	}
	e.likelihood, e.responses = -l.loss(e.shares), f.session.score.responses
	if e.responses == 0 {
		e = estimate{likelihood: math.NaN()}
	}
	return e, cmp.Or(f.err, f.session.checkUnchanged())
}

// fitAll fits an agent to each session, on all cores.
func (a Agent) fitAll(sessions []*Session, withIntervals bool, advance func(int)) (all fitted, err error) {
	fitters := work.Each(sessions, func(s *Session) *fitter { return &fitter{Agent: a, session: s} })
	all.people, err = work.Parallel(len(sessions), func(i int) (estimate, error) {
		defer advance(1)
		if err := a.meet(sessions[i]); err != nil {
			return estimate{}, a.blame(sessions[i], err)
		}
		e, err := fitters[i].fit(withIntervals)
		return e, a.blame(sessions[i], err)
	})
	if err != nil {
		return all, err
	}
	first := slices.IndexFunc(all.people, estimate.exists)
	switch {
	case first < 0 && all.people[0].diverged > 0:
		return all, fmt.Errorf("%s diverged from every start: %w, or it rules out what someone did. "+
			"Look for missing values in its columns, or narrow its bounds", a.name, errDiverged)
	case first < 0:
		return all, fmt.Errorf("%s predicts no response: its function must call Choose, Softmax or Normal", a.name)
	}
	all.parameters = sessions[first].parameters
	for i, s := range sessions {
		if all.people[i].exists() && !slices.Equal(s.parameters, all.parameters) {
			return all, a.blame(s, errors.New("the parameters or their bounds are not those of the other people"))
		}
	}
	if a.groupPrior && withIntervals {
		err = all.pool(fitters)
	}
	return all, err
}

func (e estimate) exists() bool { return !math.IsNaN(e.likelihood) }

func (e estimate) aic() float64 { return 2*float64(len(e.shares)) - 2*e.likelihood }

func (e estimate) bic() float64 {
	return float64(len(e.shares))*math.Log(float64(e.responses)) - 2*e.likelihood
}
