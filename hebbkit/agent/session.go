package agent

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/analysis"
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

	parameters []parameter
	shares     []float64 // of the way between each one's bounds
	// next gives the share of a parameter that has not been met yet. It is nil once all are known.
	next func() float64

	simulating bool
	seed       uint64
	random     *rand.Rand

	// These sum up the responses so far.
	likelihood analysis.Product
	logDensity float64
	responses  int
}

type column struct {
	name   string
	values []float64
	// absent is the error of a column that the frame lacks, which a simulation may fill in.
	absent error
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
	s.columns = append(s.columns, column{name, values, err})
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

// Choose predicts a choice among options that a column numbers from 0. Each has a chance in proportion to
// its weight, so the weights may be probabilities, or math.Exp(beta * value) for a softmax.
//
// It returns the option that the person took, or in a simulation one that it draws.
// If the person made no choice on that trial, it returns −1, and scores nothing.
func (s *Session) Choose(column string, trial int, weights ...float64) int {
	c := s.column(column)
	recorded := c.values[trial]
	if math.IsNaN(recorded) && c.absent == nil {
		return -1
	}
	total := 0.0
	for _, weight := range weights {
		if weight < 0 {
			diverge()
		}
		total += weight
	}
	if !(total > 0 && total <= math.MaxFloat64) {
		diverge()
	}
	if s.simulating {
		recorded = s.draw(weights, total)
		c.values[trial] = recorded
	}
	choice := int(recorded)
	if float64(choice) != recorded || choice < 0 || choice >= len(weights) {
		stop(fmt.Errorf("%q is %g in row %d, and the agent has %d options, which count from 0: Recode the column",
			column, recorded, s.sheet.rows[s.person][trial]+1, len(weights)))
	}
	s.likelihood.Times(weights[choice] / total)
	s.responses++
	return choice
}

func (s *Session) draw(weights []float64, total float64) float64 {
	left, last := total*s.Random().Float64(), 0
	for option, weight := range weights {
		if weight > 0 && left >= 0 {
			left, last = left-weight, option
		}
	}
	return float64(last)
}

// Normal predicts a response that is a number, such as a rating or the logarithm of a time, from a bell curve.
// It returns the person's, or in a simulation one that it draws. A missing one is NaN, and is not scored.
func (s *Session) Normal(column string, trial int, mean, sd float64) float64 {
	c := s.column(column)
	if math.IsNaN(c.values[trial]) && c.absent == nil {
		return math.NaN()
	}
	if !(sd > 0) || math.IsNaN(mean-mean+sd-sd) {
		diverge()
	}
	if s.simulating {
		c.values[trial] = mean + sd*s.Random().NormFloat64()
	}
	z := (c.values[trial] - mean) / sd
	s.likelihood.Times(1 / (sd * math.Sqrt(2*math.Pi)))
	s.logDensity -= z * z / 2
	s.responses++
	return c.values[trial]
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
