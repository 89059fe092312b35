package agent

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/odds"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Fits are those of some agents to each person. Their frames start with the
// column agent, and then have every column of the trials in which no person varies.
type Fits struct {
	sheet  *sheet
	agents []Agent
	fitted []fitted // by agent
	err    error
}

// Estimate fits each agent to each person.
// The details are at hebbkit.Estimate.
func Estimate(trials dataframe.DataFrame, agents ...Agent) *Fits {
	sh, err := newSheet(trials)
	f := &Fits{sheet: sh, agents: slices.Clone(agents), err: cmp.Or(err, checkAll(agents))}
	if f.err != nil {
		return f
	}
	advance, done := work.Watch.Start("Fitting", len(agents)*len(sh.rows))
	defer done()
	for _, a := range agents {
		sessions := work.Each(frame.Rows(len(sh.rows)), func(person int) *Session {
			return &Session{sheet: sh, person: person}
		})
		all, err := a.fitAll(sessions, true, advance)
		if err != nil {
			return &Fits{err: err}
		}
		f.fitted = append(f.fitted, all)
	}
	return f
}

// Err reports why there are no fits, if there are none.
func (f *Fits) Err() error {
	if f == nil || f.err == nil && f.fitted == nil {
		return errors.New("these fits are empty: make them with Estimate")
	}
	return f.err
}

// Estimates has a row for each agent, person and parameter: the estimate, and its 95% interval from the
// profile of the likelihood. A note marks an estimate that is at a bound, or that the data cannot fix.
func (f *Fits) Estimates() dataframe.DataFrame {
	if err := f.Err(); err != nil {
		return frame.Failed(err)
	}
	return f.sheet.labelled(f.agents, append([]string{"parameter"}, estimateColumns...), func(a, person int, add row) {
		for i, p := range f.fitted[a].parameters {
			add(append([]any{p.name}, f.fitted[a].people[person].values(i, p)...)...)
		}
	})
}

var estimateColumns = []string{"estimate", "ci_low", "ci_high", "note"}

func (e estimate) values(i int, p parameter) []any {
	if !e.exists() {
		return []any{math.NaN(), math.NaN(), math.NaN(), e.note()}
	}
	note := ""
	switch {
	case e.open[i]:
		note = "the data cannot fix it"
	case e.shares[i] == 0:
		note = "at its lower bound"
	case e.shares[i] == 1:
		note = "at its upper bound"
	}
	return []any{p.at(e.shares[i]), p.at(e.intervals[i].low), p.at(e.intervals[i].high), note}
}

func (e estimate) note() string {
	switch {
	case e.exists():
		return ""
	case e.diverged > 0:
		return "every start diverged"
	}
	return "no responses"
}

// Scores has a row for each agent and person: the n responses, the number of parameters, the highest
// log_likelihood, and from it aic and bic, of which lower is better. diverged counts the starts that were dropped.
func (f *Fits) Scores() dataframe.DataFrame {
	if err := f.Err(); err != nil {
		return frame.Failed(err)
	}
	columns := []string{"n", "parameters", "log_likelihood", "aic", "bic", "diverged", "note"}
	return f.sheet.labelled(f.agents, columns, func(a, person int, add row) {
		e := f.fitted[a].people[person]
		add(e.responses, len(f.fitted[a].parameters), e.likelihood, e.aic(), e.bic(), e.diverged, e.note())
	})
}

// Summary compares the agents on the n people whom all of them fit, with the best first. It has the mean
// log_likelihood, aic and bic. excess is the bic less the best agent's, with its 95% interval over people.
// best_for counts the people for whom the agent has the lowest bic.
func (f *Fits) Summary() dataframe.DataFrame {
	if err := f.Err(); err != nil {
		return frame.Failed(err)
	}
	people, err := comparablePeople(f.agents, f.fitted)
	if err != nil {
		return frame.Failed(err)
	}
	each := func(all fitted, of func(estimate) float64) []float64 {
		return work.Each(frame.At(all.people, people), of)
	}
	bics := work.Each(f.fitted, func(all fitted) []float64 { return each(all, estimate.bic) })
	best := floats.MinIdx(work.Each(bics, stats.Mean))
	wins := winsOf(f.fitted, people)
	table := frame.NewTable(agentColumn,
		"parameters", "log_likelihood", "aic", "bic", "excess", "ci_low", "ci_high", "best_for", "n")
	for a, all := range f.fitted {
		excess := stats.Describe(floats.SubTo(make([]float64, len(people)), bics[a], bics[best]))
		table.Add(f.agents[a].name, len(all.parameters),
			stats.Mean(each(all, func(e estimate) float64 { return e.likelihood })),
			stats.Mean(each(all, estimate.aic)),
			stats.Mean(bics[a]), excess.Mean, excess.Low, excess.High, wins[a], len(people))
	}
	return frame.Sort(table.Frame(), "bic")
}

// comparablePeople are those whom every agent fits. Likelihoods of different responses cannot be compared.
func comparablePeople(agents []Agent, all []fitted) (people []int, err error) {
	for person, first := range all[0].people {
		if slices.ContainsFunc(all, func(f fitted) bool { return !f.people[person].exists() }) {
			continue
		}
		for a, other := range all {
			if n := other.people[person].responses; n != first.responses {
				return nil, fmt.Errorf("%s predicts %d of someone's responses, and %s predicts %d: "+
					"agents can be compared only on the same responses", agents[0], first.responses, agents[a], n)
			}
		}
		people = append(people, person)
	}
	if people == nil {
		return nil, errors.New("there is nobody whom every agent fits: Scores says why")
	}
	return people, nil
}

// winsOf counts for each agent the people for whom it has the lowest BIC. Agents that tie share that person.
func winsOf(all []fitted, people []int) []float64 {
	const tie = 1e-4
	wins := make([]float64, len(all))
	for _, person := range people {
		bics := work.Each(all, func(f fitted) float64 { return f.people[person].bic() })
		best := slices.DeleteFunc(frame.Rows(len(all)), func(a int) bool { return bics[a] > floats.Min(bics)+tie })
		for _, a := range best {
			wins[a] += 1 / float64(len(best))
		}
	}
	return wins
}

// Prior has a row for each parameter of the agents that have a group prior: the median over people,
// and the range from low to high in which 95% of people lie.
func (f *Fits) Prior() dataframe.DataFrame {
	if err := f.Err(); err != nil {
		return frame.Failed(err)
	}
	if !slices.ContainsFunc(f.agents, func(a Agent) bool { return a.groupPrior }) {
		return frame.Failed(errors.New("no agent has a group prior: ask for one with WithGroupPrior"))
	}
	table := frame.NewTable(agentColumn, "parameter", "median", "low", "high")
	for a, all := range f.fitted {
		for i, spread := range all.prior {
			at := func(z float64) float64 { return all.parameters[i].at(odds.Logistic(spread.mean + z*spread.sd)) }
			table.Add(f.agents[a].name, all.parameters[i].name, at(0), at(-limit), at(limit))
		}
	}
	return table.Frame()
}
