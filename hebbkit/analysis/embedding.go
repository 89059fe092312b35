package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"hebbkit.local/hebbkit/task"
)

// MDS places the conditions in three dimensions by classical scaling, then
// turns or mirrors them, without stretching, to lie as close as possible to
// (task, x, y). Distances that are not all finite give NaN coordinates.
func MDS(tasks task.Set, distances []float64) [][3]float64 {
	n := tasks.Conditions()
	if n == 0 || len(distances) != pairs(n) {
		return nil
	}
	var aligned *mat.Dense
	if points := classicalScaling(Square(distances)); points != nil {
		aligned = alignToConditions(points)
	}
	coordinates := make([][3]float64, n)
	for i := range coordinates {
		coordinates[i] = [3]float64{math.NaN(), math.NaN(), math.NaN()}
		if aligned != nil {
			coordinates[i] = [3]float64(aligned.RawRowView(i))
		}
	}
	return coordinates
}

// classicalScaling overwrites the distances, and returns nil if it fails.
func classicalScaling(distances [][]float64) *mat.Dense {
	n := len(distances)
	means := make([]float64, n)
	for i, row := range distances {
		floats.Mul(row, row)
		means[i] = average(row)
	}
	grand, products := average(means), mat.NewSymDense(n, nil)
	for i, row := range distances {
		for j, squared := range row[:i+1] {
			products.SetSym(i, j, (means[i]+means[j]-grand-squared)/2)
		}
	}
	var eigen mat.EigenSym
	if !finite(grand) || !eigen.Factorize(products, true) {
		return nil
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values, points := eigen.Values(nil), mat.NewDense(n, 3, nil)
	for k := range 3 {
		// Eigenvalues ascend. One that is only rounding error spans nothing.
		if value := values[n-1-k]; value > roundingNoise*values[n-1] {
			column := mat.Col(nil, n-1-k, &vectors)
			orient(column)
			floats.Scale(math.Sqrt(value), column)
			points.SetCol(k, column)
		}
	}
	return points
}

// alignToConditions solves the orthogonal Procrustes problem. The points are
// centred, so the target need not be.
func alignToConditions(points *mat.Dense) *mat.Dense {
	n, _ := points.Dims()
	target := mat.NewDense(n, 3, nil)
	for i := range n {
		c := task.At(i)
		target.SetRow(i, []float64{taskDistance * float64(c.Task), float64(c.X), float64(c.Y)})
	}
	var cross, u, v, aligned mat.Dense
	cross.Mul(points.T(), target)
	var svd mat.SVD
	if !svd.Factorize(&cross, mat.SVDFull) {
		return nil
	}
	svd.UTo(&u)
	svd.VTo(&v)
	aligned.Product(points, &u, v.T())
	return &aligned
}

// Components are the principal components of a table, largest first.
type Components struct {
	Variances []float64   // [component], with n - 1 in the denominator
	Axes      [][]float64 // [component][column], of length 1, largest entry positive
	Scores    [][]float64 // [row][component]
}

// Explained returns each component's share of the total variance.
func (c Components) Explained() []float64 {
	return floats.ScaleTo(make([]float64, len(c.Variances)), 1/floats.Sum(c.Variances), c.Variances)
}

// PCA returns the principal components of the rows, centred but not scaled.
// There are none unless there are two rows or more, all finite and equally long.
func PCA(rows [][]float64) Components {
	n, columns := len(rows), width(rows)
	if n < 2 || columns == 0 {
		return Components{}
	}
	means, centred := make([]float64, columns), mat.NewDense(n, columns, nil)
	for _, row := range rows {
		floats.AddScaled(means, 1/float64(n), row)
	}
	for i, row := range rows {
		floats.SubTo(centred.RawRowView(i), row, means)
	}
	var svd mat.SVD
	if !allFinite(means) || !svd.Factorize(centred, mat.SVDThinV) {
		return Components{}
	}
	var v mat.Dense
	svd.VTo(&v)
	c := Components{Scores: make([][]float64, n)}
	for k, singular := range svd.Values(nil) {
		direction := mat.Col(nil, k, &v)
		orient(direction)
		c.Variances, c.Axes = append(c.Variances, singular*singular/float64(n-1)), append(c.Axes, direction)
		for i := range rows {
			c.Scores[i] = append(c.Scores[i], floats.Dot(centred.RawRowView(i), direction))
		}
	}
	return c
}

// orient fixes a vector's arbitrary sign: its largest entry becomes positive.
// The first wins a near tie, so that rounding does not decide.
func orient(vector []float64) {
	largest := floats.Norm(vector, math.Inf(1))
	for _, v := range vector {
		if math.Abs(v) >= largest*(1-1e-6) {
			floats.Scale(math.Copysign(1, v), vector)
			return
		}
	}
}
