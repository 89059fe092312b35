package agent

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/study"
)

// simulate lets the agent play a person's trials. Unless they are given, its parameters are drawn evenly
// between their bounds. Each number has random draws of its own.
func (a Agent) simulate(sh *sheet, person, number int, parameters []parameter, shares []float64) (*Session, error) {
	s := &Session{
		sheet: sh, person: person, parameters: parameters, shares: shares,
		simulating: true, seed: uint64(crc32.ChecksumIEEE([]byte(a.name)))<<32 + uint64(number) + 1,
	}
	if parameters == nil {
		s.next = s.Random().Float64
	}
	_, err := a.run(s)
	for _, c := range s.columns {
		// A column that is neither in the frame nor written is most likely mistyped, and is why the agent diverged.
		if c.absent != nil && !s.wrote(c) && (err == nil || errors.Is(err, errDiverged)) {
			return nil, a.blame(s, c.absent)
		}
	}
	if errors.Is(err, errDiverged) {
		err = fmt.Errorf("%w at %v: narrow the bounds", err, work.Each(frame.Rows(len(s.shares)), func(i int) string {
			return fmt.Sprintf("%s=%.4g", s.parameters[i].name, s.parameters[i].at(s.shares[i]))
		}))
	}
	return s, a.blame(s, err)
}

func (s *Session) wrote(c column) bool {
	if c.absent != nil {
		return slices.ContainsFunc(c.values, func(v float64) bool { return !math.IsNaN(v) })
	}
	recorded, _ := s.recorded(c.name)
	return !sameNumbers(recorded, c.values)
}

// Simulate lets the agent play each person's trials, with parameters drawn evenly between their bounds.
// It returns the trials with the responses, and with a column such as true_alpha for each parameter.
// If the frame has responses already, they stay, and the agent's get a name such as simulated_choice.
func (a Agent) Simulate(trials dataframe.DataFrame) dataframe.DataFrame {
	sh, err := newSheet(trials)
	if err := cmp.Or(err, a.Err()); err != nil {
		return frame.Failed(err)
	}
	sessions, err := work.Parallel(len(sh.rows), func(person int) (*Session, error) {
		return a.simulate(sh, person, person, nil, nil)
	})
	if err != nil {
		return frame.Failed(err)
	}
	return sh.withSimulated(sessions)
}

// Simulate lets each agent play each person's trials, at that person's estimates. Its frame is like that
// of [Agent.Simulate], with the column agent. To plot the two choices side by side is a check on the agent.
func (f *Fits) Simulate() dataframe.DataFrame {
	if err := f.Err(); err != nil {
		return frame.Failed(err)
	}
	var frames []dataframe.DataFrame
	for a, agent := range f.agents {
		sessions, err := f.simulate(a, 0)
		if err != nil {
			return frame.Failed(err)
		}
		for _, s := range sessions {
			s.parameters = nil // agents differ in them, and Estimates has them
		}
		frames = append(frames, frame.Label(f.sheet.withSimulated(sessions), agentColumn, agent.name))
	}
	return study.Theme.Concat(frames...)
}

// simulate has a session for each person whom the agent fits. It goes through them again until there are enough.
func (f *Fits) simulate(a, atLeast int) ([]*Session, error) {
	all := f.fitted[a]
	if f.agents[a].play == nil {
		return nil, fmt.Errorf("the function of %s has been lost, since its code changed: fit it again", f.agents[a])
	}
	people := slices.DeleteFunc(frame.Rows(len(all.people)),
		func(person int) bool { return !all.people[person].exists() })
	return work.Parallel(max(len(people), atLeast), func(number int) (*Session, error) {
		person := people[number%len(people)]
		return f.agents[a].simulate(f.sheet, person, number, all.parameters, all.people[person].shares)
	})
}

// withSimulated adds the sessions' parameters, and the columns that any of them wrote.
func (sh *sheet) withSimulated(sessions []*Session) dataframe.DataFrame {
	var names []string
	added := map[string][]float64{}
	valuesOf := func(name string) []float64 {
		if added[name] == nil {
			names = append(names, name)
			added[name] = slices.Repeat([]float64{math.NaN()}, sh.trials.Nrow())
		}
		return added[name]
	}
	written := map[string]bool{}
	for _, s := range sessions {
		for _, c := range s.columns {
			written[c.name] = written[c.name] || s.wrote(c)
		}
	}
	for _, s := range sessions {
		rows := sh.rows[s.person]
		for _, c := range slices.DeleteFunc(slices.Clone(s.columns), func(c column) bool { return !written[c.name] }) {
			if c.absent == nil {
				c.name = "simulated_" + c.name
			}
			for trial, row := range rows {
				valuesOf(c.name)[row] = c.values[trial]
			}
		}
		for i, p := range s.parameters {
			values := valuesOf("true_" + p.name)
			for _, row := range rows {
				values[row] = p.at(s.shares[i])
			}
		}
	}
	columns, _ := frame.Columns(sh.trials, work.Without(sh.trials.Names(), names...)...)
	for _, name := range names {
		columns = append(columns, frame.NumberColumn(name, added[name], false))
	}
	return frame.From(columns...)
}
