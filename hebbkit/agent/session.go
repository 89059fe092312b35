package agent

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/frame"
)

// A Session is one person's trials, as an agent's function sees them. Trials count from 0, in the frame's order.
type Session struct {
	sheet  *sheet
	person int
	// simulated has the columns that take the place of the frame's, for a person who was simulated.
	simulated []column
	columns   []column // those that have been asked for
	network   *networkTrials
	// chosen is a copy of the column in which a choice was last predicted.
	chosen column

	parameters []parameter
	shares     []float64 // of the way between each one's bounds
	// next gives the share of a parameter that has not been met yet. It is nil once all are known.
	next func() float64

	simulating bool
	seed       uint64
	random     *rand.Rand

	score score
}

type column struct {
	name   string
	values []float64
	// absent is the error of a column that the frame lacks, which a simulation may fill in.
	absent error
	// options has the values as whole numbers, once a choice has been predicted in the column.
	options []int
}

// Trials is the number of the person's trials.
func (s *Session) Trials() int { return len(s.sheet.rows[s.person]) }

// Param returns the value of a parameter that lies between two bounds. If they are equal, it is not fitted.
// Ask for every parameter before the first trial.
func (s *Session) Param(name string, low, high float64) float64 {
	asked := parameter{name, low, high}
	at := slices.IndexFunc(s.parameters, func(p parameter) bool { return p.name == name })
	switch {
	case at >= 0 && s.parameters[at] == asked:
		return asked.at(s.shares[at])
	case at >= 0:
		stop(fmt.Errorf("the bounds of %q change: give it the same two numbers every time", name))
	case !(low <= high) || math.IsInf(high-low, 0):
		stop(fmt.Errorf("%q has the bounds %g and %g: give two finite numbers, the lower first", name, low, high))
	case low == high:
		return low
	case s.next == nil:
		stop(fmt.Errorf("%q is asked for only at some values of the others: ask for it before any if", name))
	}
	s.parameters, s.shares = append(s.parameters, asked), append(s.shares, s.next())
	return asked.at(s.shares[len(s.shares)-1])
}

// Column returns the person's values, with NaN for missing ones. Write to it only while [Session.Simulating].
func (s *Session) Column(name string) []float64 { return s.column(name).values }

func (s *Session) column(name string) *column {
	for i := range s.columns {
		if s.columns[i].name == name {
			return &s.columns[i]
		}
	}
	values, err := s.recorded(name)
	if err != nil && (!s.simulating || s.sheet.has(name)) {
		stop(err)
	}
	if err != nil {
		values = slices.Repeat([]float64{math.NaN()}, s.Trials())
	}
	s.columns = append(s.columns, column{name: name, values: values, absent: err})
	return &s.columns[len(s.columns)-1]
}

// recorded returns a copy.
func (s *Session) recorded(name string) ([]float64, error) {
	if at := slices.IndexFunc(s.simulated, func(c column) bool { return c.name == name }); at >= 0 {
		return slices.Clone(s.simulated[at].values), nil
	}
	all, err := s.sheet.column(name)
	if err != nil {
		return nil, err
	}
	return frame.At(all, s.sheet.rows[s.person]), nil
}

// Simulating is true if the responses are being drawn. The function must then also write whatever else
// depends on them into its column, such as the reward for the option that was chosen.
func (s *Session) Simulating() bool { return s.simulating }

// Random returns the session's own random numbers. In a fit they are the same at every value of the parameters.
func (s *Session) Random() *rand.Rand {
	if s.random == nil {
		s.random = rand.New(rand.NewPCG(s.seed, uint64(s.person)))
	}
	return s.random
}
