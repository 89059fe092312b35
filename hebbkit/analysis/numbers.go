package analysis

import (
	"math"
	"slices"
)

// roundingNoise is the spread below which values count as all the same,
// relative to their size or to 1, whichever is larger. The floor of 1 catches
// differences of probabilities that should have been 0.
const roundingNoise = 1e-12

func isNoise(spread, size float64) bool { return spread <= roundingNoise*max(1, math.Abs(size)) }

func constant(values []float64) bool {
	return len(values) == 0 || isNoise(slices.Max(values)-slices.Min(values), values[0])
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func allFinite(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !finite(v) })
}

func nans(n int) []float64 { return slices.Repeat([]float64{math.NaN()}, n) }

// width is the common length of the rows, or 0 if they have none.
func width(rows [][]float64) int {
	if len(rows) == 0 || slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != len(rows[0]) }) {
		return 0
	}
	return len(rows[0])
}
