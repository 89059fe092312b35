package analysis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Decode predicts each row's value from its activity, by ridge regression on the rows
// of the other folds. It returns the share of the variance explained, and of
// rows whose prediction is nearest to their own value. If the values are
// categories, each has an indicator and the largest prediction wins.
func Decode(activity [][]float64, values []float64, categories bool, folds []int) (r2, accuracy float64) {
	levels := slices.Compact(slices.Sorted(slices.Values(values)))
	if len(levels) < 2 || !allFinite(slices.Concat(activity...)) {
		return math.NaN(), math.NaN()
	}
	code := func(v float64) []float64 {
		if !categories {
			return []float64{v}
		}
		indicators := make([]float64, len(levels))
		indicators[slices.Index(levels, v)] = 1
		return indicators
	}
	targets := make([][]float64, len(values))
	for row, v := range values {
		targets[row] = code(v)
	}
	var errors, total float64
	for _, fold := range slices.Compact(slices.Sorted(slices.Values(folds))) {
		var x, y [][]float64
		for row := range values {
			if folds[row] != fold {
				x, y = append(x, activity[row]), append(y, targets[row])
			}
		}
		predict := ridge(x, y)
		for row, v := range values {
			if folds[row] != fold {
				continue
			}
			guess := predict(activity[row])
			nearest := slices.MinFunc(levels, func(a, b float64) int {
				return cmp.Compare(euclidean(code(a), guess), euclidean(code(b), guess))
			})
			errors += math.Pow(euclidean(targets[row], guess), 2)
			if nearest == v {
				accuracy++
			}
		}
	}
	spread, _ := lessMean(targets)
	total = math.Pow(mat.Norm(spread, 2), 2)
	return 1 - errors/total, accuracy / float64(len(values))
}

// ridge has a penalty of 1% of the inputs' total variance. So their scale does not
// matter, and what a layer keeps only faintly is not read out, although it has no noise.
func ridge(inputs, targets [][]float64) func(input []float64) []float64 {
	const penalty = 0.01
	x, meanInput := lessMean(inputs)
	y, meanTarget := lessMean(targets)
	var gram mat.SymDense
	gram.SymOuterK(1, x)
	shrink := penalty * mat.Trace(&gram)
	for i := range inputs {
		gram.SetSym(i, i, gram.At(i, i)+shrink)
	}
	var factor mat.Cholesky
	var dual, weights mat.Dense
	if !factor.Factorize(&gram) || factor.SolveTo(&dual, y) != nil { // the inputs never vary
		return func([]float64) []float64 { return meanTarget }
	}
	weights.Mul(dual.T(), x)
	return func(input []float64) []float64 {
		guess := slices.Clone(meanTarget)
		centred := floats.SubTo(make([]float64, len(input)), input, meanInput)
		for k := range guess {
			guess[k] += floats.Dot(weights.RawRowView(k), centred)
		}
		return guess
	}
}

func lessMean(rows [][]float64) (*mat.Dense, []float64) {
	m := mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
	mean := make([]float64, len(rows[0]))
	for j := range mean {
		mean[j] = stat.Mean(mat.Col(nil, j, m), nil)
	}
	for i := range rows {
		floats.Sub(m.RawRowView(i), mean)
	}
	return m, mean
}
