package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A basis is a QR decomposition that takes columns in their order, and passes
// over any that the earlier ones explain. gonum's cannot say which those are.
type basis struct {
	q        [][]float64
	inverse  *mat.Dense        // of R: it turns weights of q into coefficients of the kept columns
	kept     []int             // by place in q
	lengths  []float64         // of the kept columns
	partners map[int][]int     // the kept columns that make up each of the others
	shares   map[int][]float64 // and how much of each kept column there is in those, by place in q
}

func newBasis(columns [][]float64) *basis {
	const negligible = 1e-10
	b := &basis{partners: map[int][]int{}, shares: map[int][]float64{}}
	var inverse [][]float64 // column by column
	for j, column := range columns {
		v, length := slices.Clone(column), norm(column)
		share := make([]float64, len(b.q)+1) // of each kept column in this one
		left, before := length, math.Inf(1)
		// When much cancels, what is left has rounding error, and is made orthogonal again.
		for left < before/2 && left > negligible*length {
			for i, q := range b.q {
				r := floats.Dot(q, v)
				floats.AddScaled(v, -r, q)
				floats.AddScaled(share[:i+1], r, inverse[i])
			}
			left, before = norm(v), left
		}
		if left <= negligible*length {
			b.partners[j], b.shares[j] = []int{}, share[:len(b.q)]
			for i, kept := range b.kept {
				if math.Abs(share[i])*b.lengths[i] > 10*negligible*length {
					b.partners[j] = append(b.partners[j], kept)
				}
			}
			continue
		}
		share[len(b.q)] = -1
		floats.Scale(-1/left, share)
		floats.Scale(1/left, v)
		b.q = append(b.q, v)
		b.kept = append(b.kept, j)
		b.lengths = append(b.lengths, length)
		inverse = append(inverse, share)
	}
	if len(b.q) > 0 {
		b.inverse = mat.NewDense(len(b.q), len(b.q), nil)
		for j, column := range inverse {
			b.inverse.SetCol(j, append(column, make([]float64, len(b.q)-len(column))...))
		}
	}
	return b
}

// implied is the value that a row would have in a column that was not kept, given its values in all the columns.
func (b *basis) implied(column int, row []float64) (value float64) {
	for place, share := range b.shares[column] {
		value += share * row[b.kept[place]]
	}
	return value
}

// LeastSquares fits any response to some predictors. Every linear fit in the kit goes through it.
type LeastSquares struct {
	basis      *basis
	predictors int
}

// NewLeastSquares takes predictors that are finite and of one length.
func NewLeastSquares(predictors ...[]float64) LeastSquares {
	return LeastSquares{newBasis(predictors), len(predictors)}
}

// Collinear reports whether any predictor is a combination of those before it.
func (l LeastSquares) Collinear() bool { return len(l.basis.partners) > 0 }

// Fit returns a coefficient for each predictor, which is NaN for one that is collinear, and the residuals.
func (l LeastSquares) Fit(response []float64) (coefficients, residuals []float64) {
	weights, residuals := l.basis.project(response)
	coefficients = slices.Repeat([]float64{math.NaN()}, l.predictors)
	for place, j := range l.basis.kept {
		coefficients[j] = l.basis.coefficient(place, weights)
	}
	return coefficients, residuals
}

// Estimator returns the vector whose dot product with any response is a predictor's coefficient.
// It is nil for a predictor that is collinear.
func (l LeastSquares) Estimator(predictor int) []float64 {
	place := slices.Index(l.basis.kept, predictor)
	if place < 0 {
		return nil
	}
	estimator := make([]float64, len(l.basis.q[0]))
	for i, q := range l.basis.q {
		floats.AddScaled(estimator, l.basis.inverse.At(place, i), q)
	}
	return estimator
}

// Spans reports whether every one of the others is a combination of the predictors.
func Spans(predictors, others [][]float64) bool {
	kept := newBasis(slices.Concat(predictors, others)).kept
	return len(kept) == 0 || slices.Max(kept) < len(predictors)
}

func norm(v []float64) float64 { return math.Sqrt(floats.Dot(v, v)) }

// project returns the weights of q that come closest to y, and what is left of y.
func (b *basis) project(y []float64) (weights, residuals []float64) {
	residuals = slices.Clone(y)
	for _, q := range b.q {
		w := floats.Dot(q, residuals)
		floats.AddScaled(residuals, -w, q)
		weights = append(weights, w)
	}
	return weights, residuals
}

// coefficient is that of the kept column at a place, given weights of q.
func (b *basis) coefficient(place int, weights []float64) float64 {
	return floats.Dot(b.inverse.RawRowView(place), weights)
}
