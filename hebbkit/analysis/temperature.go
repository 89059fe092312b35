package analysis

import (
	"math"
)

// Temperatures returns the paper's grid of decision temperatures: 10^v for 20
// evenly spaced v from ln 0.1 to ln 4, which is about 0.005 to 24.
func Temperatures() []float64 {
	grid := make([]float64, 20)
	first, last := math.Log(0.1), math.Log(4)
	for i := range grid {
		grid[i] = math.Pow(10, first+(last-first)*float64(i)/float64(len(grid)-1))
	}
	return grid
}

// Misfit is the mean absolute difference in acceptance over the conditions
// that both saw. It is NaN if their tasks differ.
func Misfit(a, b Behaviour) float64 {
	if !a.Design.Equal(b.Design) {
		return math.NaN()
	}
	var sum, shared float64
	for i := range a.Design.Conditions() {
		if a.saw(i) && b.saw(i) {
			sum += math.Abs(a.Accept[i] - b.Accept[i])
			shared++
		}
	}
	return sum / shared
}

// LogLikelihood is the natural log of the probability of the observed choices
// under a model's acceptance probabilities: Σ k·ln p + (n-k)·ln(1-p) for k
// acceptances in n trials. The binomial coefficient, which no model changes,
// is left out. A choice that the model rules out gives -Inf.
func LogLikelihood(observed Behaviour, accept []float64) float64 {
	if len(accept) != observed.Design.Conditions() || observed.Missing() == len(accept) {
		return math.NaN()
	}
	sum := 0.0
	for i, p := range accept {
		if !observed.saw(i) {
			continue
		}
		if !(p >= 0 && p <= 1) {
			return math.NaN()
		}
		share, trials := observed.Accept[i], observed.Trials[i]
		if share > 0 {
			sum += trials * share * math.Log(p)
		}
		if share < 1 {
			sum += trials * (1 - share) * math.Log1p(-p)
		}
	}
	return sum
}
