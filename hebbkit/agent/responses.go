package agent

import (
	"fmt"
	"math"

	"hebbkit.local/hebbkit/internal/odds"
	"hebbkit.local/hebbkit/internal/work"
)

// Choose predicts a choice among options that a column numbers from 0.
// Each has a chance in proportion to its weight, such as its probability.
//
// It returns the option that the person took, or in a simulation one that it draws.
// If the person made no choice on that trial, it returns −1, and scores nothing.
func (s *Session) Choose(column string, trial int, weights ...float64) int {
	if s.simulating {
		return s.draw(column, trial, weights)
	}
	choice := s.choice(column, trial, len(weights))
	if choice != missed {
		s.score.chances.Times(weights[choice] / totalOf(weights))
		s.score.responses++
	}
	return choice
}

// Softmax is [Session.Choose] with the logarithms of the weights, such as beta * value for each option.
// It is quicker than Choose with math.Exp, and does not overflow however large the values are.
func (s *Session) Softmax(column string, trial int, logWeights ...float64) int {
	if s.simulating {
		return s.draw(column, trial, weightsOf(logWeights))
	}
	choice := s.choice(column, trial, len(logWeights))
	if choice != missed {
		s.score.addSoftmax(logWeights, choice)
	}
	return choice
}

func totalOf(weights []float64) (total float64) {
	for _, weight := range weights {
		if weight < 0 {
			diverge()
		}
		total += weight
	}
	if !(total > 0 && total <= math.MaxFloat64) {
		diverge()
	}
	return total
}

func weightsOf(logWeights []float64) []float64 {
	highest := math.Inf(-1)
	for _, logWeight := range logWeights {
		highest = max(highest, logWeight)
	}
	return work.Each(logWeights, func(logWeight float64) float64 { return odds.Exp(logWeight - highest) })
}

// These stand for a trial without a choice, and for a value that numbers no option.
const (
	missed   = -1
	noOption = math.MaxInt
)

func asOption(value float64) int {
	switch {
	case math.IsNaN(value):
		return missed
	case value < 0 || value != float64(int(value)):
		return noOption
	}
	return int(value)
}

// choice returns the one that was recorded, among so many options.
// An agent waits for it on every trial, so the column is found and converted beforehand.
func (s *Session) choice(column string, trial, options int) int {
	if s.chosen.options == nil || s.chosen.name != column {
		c := s.column(column)
		if c.options == nil {
			c.options = work.Each(c.values, asOption)
		}
		s.chosen = *c
	}
	choice := s.chosen.options[trial]
	if choice >= options {
		stop(fmt.Errorf("%q is %g in row %d, and the agent has %d options, which count from 0: Recode the column",
			column, s.chosen.values[trial], s.sheet.rows[s.person][trial]+1, options))
	}
	return choice
}

// isMissed is true if the person gave no response. A simulated one then gives none either.
func (c *column) isMissed(trial int) bool { return math.IsNaN(c.values[trial]) && c.absent == nil }

// draw makes a choice, and records it.
func (s *Session) draw(column string, trial int, weights []float64) (choice int) {
	c := s.column(column)
	if c.isMissed(trial) {
		return missed
	}
	left := totalOf(weights) * s.Random().Float64()
	for option, weight := range weights {
		if weight > 0 && left >= 0 {
			left, choice = left-weight, option
		}
	}
	c.values[trial] = float64(choice)
	return choice
}

// Normal predicts a response that is a number, such as a rating or the logarithm of a time, from a bell curve.
// It returns the person's, or in a simulation one that it draws. A missing one is NaN, and is not scored.
func (s *Session) Normal(column string, trial int, mean, sd float64) float64 {
	c := s.column(column)
	if c.isMissed(trial) {
		return math.NaN()
	}
	if !(sd > 0) || math.IsNaN(mean-mean+sd-sd) {
		diverge()
	}
	if s.simulating {
		c.values[trial] = mean + sd*s.Random().NormFloat64()
	}
	z := (c.values[trial] - mean) / sd
	s.score.chances.Times(1 / (sd * math.Sqrt(2*math.Pi)))
	s.score.logs -= z * z / 2
	s.score.responses++
	return c.values[trial]
}
