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
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// A Recovery says whether fits find the parameters and the agent behind simulated people,
// as Wilson and Collins (2019) advise.
type Recovery struct {
	agents []Agent
	worlds []world // by the agent that was simulated
	err    error
}

// A world is people simulated from one agent.
type world struct {
	truth  [][]float64 // each person's shares
	fitted []fitted    // by agent
}

// fewestSimulated people stand for each agent, however few the design has.
const fewestSimulated = 100

// Recover simulates people from each agent, with parameters drawn evenly between their bounds, and fits every agent.
// The details are at hebbkit.Recover.
func Recover(design dataframe.DataFrame, agents ...Agent) *Recovery {
	sh, err := newSheet(design)
	if err := cmp.Or(err, checkAll(agents)); err != nil {
		return &Recovery{err: err}
	}
	return recovery(slices.Clone(agents), len(sh.rows), func(a int) ([]*Session, error) {
		return work.Parallel(max(len(sh.rows), fewestSimulated), func(number int) (*Session, error) {
			return agents[a].simulate(sh, number%len(sh.rows), number, nil, nil)
		})
	})
}

// Recover is hebbkit.Recover for simulated people who have the real people's trials and estimates.
func (f *Fits) Recover() *Recovery {
	if err := f.Err(); err != nil {
		return &Recovery{err: err}
	}
	return recovery(f.agents, len(f.sheet.rows), func(a int) ([]*Session, error) {
		return f.simulate(a, fewestSimulated)
	})
}

func recovery(agents []Agent, people int, simulate func(agent int) ([]*Session, error)) *Recovery {
	advance, done := work.Watch.Start("Recovering", len(agents)*len(agents)*max(people, fewestSimulated))
	defer done()
	r := &Recovery{agents: agents}
	for source := range agents {
		played, err := simulate(source)
		if err != nil {
			return &Recovery{err: err}
		}
		w := world{truth: work.Each(played, func(s *Session) []float64 { return s.shares })}
		for a, agent := range agents {
			sessions := work.Each(played, func(s *Session) *Session {
				return &Session{sheet: s.sheet, person: s.person, simulated: s.columns}
			})
			all, err := agent.fitAll(sessions, a == source, advance)
			if err != nil {
				return &Recovery{err: fmt.Errorf("among people simulated from %s: %w", agents[source], err)}
			}
			w.fitted = append(w.fitted, all)
		}
		r.worlds = append(r.worlds, w)
	}
	return r
}

// Err reports why there is no recovery, if there is none.
func (r *Recovery) Err() error {
	if r == nil || r.err == nil && r.worlds == nil {
		return errors.New("this recovery is empty: make one with Recover")
	}
	return r.err
}

// Estimates has a row for each agent, simulated participant and parameter.
// It has the truth, and then the columns of [Fits.Estimates].
func (r *Recovery) Estimates() dataframe.DataFrame {
	if err := r.Err(); err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable(append([]string{agentColumn, "participant", "parameter", "truth"}, estimateColumns...)...)
	for a, w := range r.worlds {
		for person, e := range w.fitted[a].people {
			for i, p := range w.fitted[a].parameters {
				labels := []any{r.agents[a].name, fmt.Sprint("simulated ", person+1), p.name, p.at(w.truth[person][i])}
				table.Add(append(labels, e.values(i, p)...)...)
			}
		}
	}
	return table.Frame()
}

// Summary has a row for each agent and parameter, over n simulated people. r is the correlation of the estimates with
// the truth, bias their mean error, and coverage the share of the 95% intervals that hold the truth.
// trades_with is the parameter whose errors go most with this one's, and trade_r is their correlation.
func (r *Recovery) Summary() dataframe.DataFrame {
	if err := r.Err(); err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable(agentColumn, "parameter", "r", "bias", "coverage", "trades_with", "trade_r", "n")
	for a, w := range r.worlds {
		own := w.fitted[a]
		people := slices.DeleteFunc(frame.Rows(len(own.people)),
			func(person int) bool { return !own.people[person].exists() })
		each := func(of func(person int) float64) []float64 { return work.Each(people, of) }
		errorsOf := func(i int) []float64 {
			return each(func(person int) float64 { return own.people[person].shares[i] - w.truth[person][i] })
		}
		for i, p := range own.parameters {
			truth := each(func(person int) float64 { return w.truth[person][i] })
			estimates := each(func(person int) float64 { return own.people[person].shares[i] })
			covered := floats.Count(func(v float64) bool { return v >= 0 }, each(func(person int) float64 {
				v := own.people[person].intervals[i]
				return min(w.truth[person][i]-v.low, v.high-w.truth[person][i])
			}))
			partner, trade := "", math.NaN()
			for j, other := range own.parameters {
				if with := stats.Pearson(errorsOf(i), errorsOf(j)).R; j != i && !(math.Abs(with) <= math.Abs(trade)) {
					partner, trade = other.name, with
				}
			}
			table.Add(
				r.agents[a].name, p.name, stats.Pearson(truth, estimates).R, stats.Mean(errorsOf(i))*(p.high-p.low),
				float64(covered)/float64(len(people)), partner, trade, len(people),
			)
		}
	}
	return table.Frame()
}

// Confusion has a row for each agent that was simulated and each that was fitted. share is the part of the
// simulated agent's people whom the fitted one suits best, by BIC. inverse turns that around:
// it is the part of all whom the fitted agent suits best who came from the simulated one.
func (r *Recovery) Confusion() dataframe.DataFrame {
	if err := r.Err(); err != nil {
		return frame.Failed(err)
	}
	var shares [][]float64
	won := make([]float64, len(r.agents))
	for _, w := range r.worlds {
		people, err := comparablePeople(r.agents, w.fitted)
		if err != nil {
			return frame.Failed(err)
		}
		wins := winsOf(w.fitted, people)
		floats.Scale(1/float64(len(people)), wins)
		floats.Add(won, wins)
		shares = append(shares, wins)
	}
	table := frame.NewTable("simulated", "fitted", "share", "inverse")
	for source, wins := range shares {
		for a, share := range wins {
			table.Add(r.agents[source].name, r.agents[a].name, share, share/won[a])
		}
	}
	return table.Frame()
}
