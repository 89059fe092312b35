package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// CorrelationDistances is [Distances] by one minus the patterns' correlation. It is NaN for a pattern that is flat.
func CorrelationDistances(patterns [][]float64) []float64 {
	standard := work.Each(patterns, func(pattern []float64) []float64 {
		own := slices.Clone(pattern)
		if !standardise(own) {
			return nans(len(own))
		}
		return own
	})
	distances := Distances(standard)
	for i, d := range distances {
		distances[i] = d * d / 2
	}
	return distances
}

// CrossValidatedDistances estimates the squares of [Distances] from the patterns of several runs. It is the mean,
// over the pairs of different runs, of the product of their two differences. Noise that is independent between runs
// then adds nothing on average, so an estimate can be negative (Walther and others, 2016).
func CrossValidatedDistances(runs [][][]float64) []float64 {
	// The square of the runs' sum has every product of two runs, and each run's own square too.
	sum := work.Each(runs[0], slices.Clone[[]float64])
	for _, run := range runs[1:] {
		for condition, pattern := range run {
			floats.Add(sum[condition], pattern)
		}
	}
	products := Distances(sum)
	floats.Mul(products, products)
	for _, run := range runs {
		for i, d := range Distances(run) {
			products[i] -= d * d
		}
	}
	floats.Scale(1/float64(len(runs)*(len(runs)-1)), products)
	return products
}

// A Similarity is a way to compare dissimilarity matrices, given as by [Distances].
type Similarity struct {
	// Between compares two.
	Between func(a, b []float64) float64
	// scores put a matrix on the scale on which several are averaged.
	scores func(distances []float64) []float64
}

// The similarities of Nili and others (2014).
var (
	Pearson  = Similarity{pearson, zScores}
	Spearman = Similarity{spearman, stats.Ranks}
	KendallA = Similarity{stats.KendallA, stats.Ranks}
)

func pearson(a, b []float64) float64  { return stats.Pearson(a, b).R }
func spearman(a, b []float64) float64 { return pearson(stats.Ranks(a), stats.Ranks(b)) }

func zScores(values []float64) []float64 {
	scores := slices.Clone(values)
	standardise(scores)
	return scores
}

// Ceiling bounds how similar the true model could be to each person's matrix, given their noise. The lower bound
// compares it with the mean of the other people's, and the upper with the mean of all. It needs two people.
func (s Similarity) Ceiling(people [][]float64) (lower, upper []float64) {
	if len(people) < 2 {
		return nans(len(people)), nans(len(people))
	}
	scores := work.Map(people, s.scores)
	sum := make([]float64, len(people[0]))
	for _, own := range scores {
		floats.Add(sum, own)
	}
	lower = work.Map(scores, func(own []float64) float64 {
		return s.Between(own, floats.SubTo(make([]float64, len(sum)), sum, own))
	})
	return lower, work.Map(scores, func(own []float64) float64 { return s.Between(own, sum) })
}

// RegressRDM regresses z-scored distances on several z-scored models together.
// It also returns the correlation of the distances with that fit.
func RegressRDM(distances []float64, models ...[]float64) (coefficients []float64, r float64) {
	distances = slices.Clone(distances)
	models = work.Each(models, slices.Clone[[]float64])
	coefficients = standardisedCoefficients(distances, models...)
	explained := 0.0
	for i, model := range models {
		explained += coefficients[i] * floats.Dot(model, distances)
	}
	return coefficients, math.Sqrt(explained)
}
