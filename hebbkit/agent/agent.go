package agent

import (
	"errors"
	"fmt"
	"slices"
)

// An Agent is a model of one person. Each of its methods returns a changed copy.
type Agent struct {
	name string
	// A notebook drops the function if it no longer compiles, so that its fits can still be looked at.
	play       func(*Session) `snapshot:"optional"`
	starts     int
	groupPrior bool
}

const mostStarts = 10_000

// New makes an agent of a function.
// The details are at hebbkit.NewAgent.
func New(name string, play func(*Session)) Agent { return Agent{name: name, play: play, starts: 10} }

// Starts sets the number of points from which each person's fit is searched. The default is 10.
func (a Agent) Starts(n int) Agent { a.starts = n; return a }

// WithGroupPrior also learns from everybody how each parameter is spread over people, and draws each
// person's estimate towards the others as far as their own data leave it open. It needs five people.
func (a Agent) WithGroupPrior() Agent { a.groupPrior = true; return a }

// String is the agent's name in tables and plots.
func (a Agent) String() string { return a.name }

// Err reports why the agent cannot be used, if it cannot.
func (a Agent) Err() error {
	switch {
	case a.name == "" || a.play == nil:
		return errors.New("an agent needs a name and a function: make one with NewAgent")
	case a.starts < 1 || a.starts > mostStarts:
		return fmt.Errorf("%s has %d starts: give from 1 to %d", a.name, a.starts, mostStarts)
	}
	return nil
}

func checkAll(agents []Agent) error {
	if len(agents) == 0 {
		return errors.New("give at least one agent")
	}
	for i, a := range agents {
		if err := a.Err(); err != nil {
			return err
		}
		if slices.ContainsFunc(agents[:i], func(other Agent) bool { return other.name == a.name }) {
			return fmt.Errorf("two agents are named %q", a.name)
		}
	}
	return nil
}

// A parameter is a number that is fitted.
type parameter struct {
	name      string
	low, high float64
}

// at is the value that lies a share of the way from the lower bound to the upper.
func (p parameter) at(share float64) float64 { return (1-share)*p.low + share*p.high }
