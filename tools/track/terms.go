package main

import (
	"math"

	"hebbkit.local/hebbkit/analysis"
)

// A trial is what is known before the person chooses.
type trial struct {
	relevant, irrelevant, practice, previousChoice float64
	switched, test                                 bool
}

// trackedTerms have a weight for each person. The terms after them have one for everybody.
const trackedTerms = 11

// terms were chosen on experiment 1a alone. The first three are Track's.
var terms = []struct {
	growth analysis.Growth
	value  func(trial) float64
}{
	{analysis.WhollyGrowing, func(t trial) float64 { return t.relevant }},
	{analysis.GrowingMean, func(t trial) float64 { return t.irrelevant }},
	{analysis.Steady, func(trial) float64 { return 1 }},

	// People answer by category as well as by degree, and have habits of their own on the boundary.
	{analysis.WhollyGrowing, func(t trial) float64 { return sign(t.relevant) }},
	{analysis.Steady, func(t trial) float64 { return when(sign(t.relevant) == 0, 1) }},
	{analysis.Steady, func(t trial) float64 { return when(sign(t.relevant) == 0, t.irrelevant) }},
	{analysis.Steady, func(t trial) float64 { return sign(t.irrelevant) }},

	// Their boundaries may bend. The constants centre the terms.
	{analysis.Steady, func(t trial) float64 { return t.relevant * t.irrelevant }},
	{analysis.Steady, func(t trial) float64 { return t.irrelevant*t.irrelevant - 2 }},
	{analysis.Steady, func(t trial) float64 { return math.Abs(t.relevant) - 1.2 }},

	// Earlier trials leave a trace, and beginners accept more.
	{analysis.Steady, func(t trial) float64 { return t.previousChoice }},
	{analysis.Steady, func(t trial) float64 { return when(t.switched, t.irrelevant-t.relevant) }},
	{analysis.Steady, func(t trial) float64 { return 1 / (1 + t.practice/10) }},
	{analysis.Steady, func(t trial) float64 { return when(t.test, sign(t.relevant)) }},
}

func growths() (all []analysis.Growth) {
	for _, term := range terms {
		all = append(all, term.growth)
	}
	return all
}

// sign allows for the rounding of a diagonal boundary's levels.
func sign(level float64) float64 { return when(math.Abs(level) > 1e-9, math.Copysign(1, level)) }

func when(holds bool, value float64) float64 {
	if holds {
		return value
	}
	return 0
}
