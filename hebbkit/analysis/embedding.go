package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/mds"

	"hebbkit.local/hebbkit/task"
)

// MDS places the conditions in three dimensions by classical scaling, then
// turns or mirrors them, without stretching, to lie as close as possible to
// (task, x, y). Distances that are not all finite give NaN coordinates.
func MDS(design task.Design, distances []float64) [][3]float64 {
	n := design.Conditions()
	if n == 0 || len(distances) != pairs(n) {
		return nil
	}
	var aligned *mat.Dense
	if points := classicalScaling(Square(distances)); points != nil {
		aligned = alignToConditions(design, points)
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

// classicalScaling returns nil if it fails.
func classicalScaling(distances [][]float64) *mat.Dense {
	n, flat := len(distances), slices.Concat(distances...)
	if !allFinite(flat) {
		return nil
	}
	var all mat.Dense
	points := mat.NewDense(n, 3, nil)
	if slices.Max(flat) == 0 {
		return points
	}
	spanned, values := mds.TorgersonScaling(&all, make([]float64, n), mat.NewSymDense(n, flat))
	for k := range min(3, spanned) {
		if values[k] > roundingNoise*values[0] { // one that is only rounding error spans nothing
			column := mat.Col(nil, k, &all)
			orient(column)
			points.SetCol(k, column)
		}
	}
	return points
}

// alignToConditions solves the orthogonal Procrustes problem. The points are
// centred, so the target need not be.
func alignToConditions(design task.Design, points *mat.Dense) *mat.Dense {
	n, _ := points.Dims()
	target := mat.NewDense(n, 3, nil)
	for i := range n {
		c := design.At(i)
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
	flat := slices.Concat(rows...)
	table := mat.NewDense(n, columns, flat)
	var pc stat.PC
	if !allFinite(flat) || !pc.PrincipalComponents(table, nil) {
		return Components{}
	}
	var vectors mat.Dense
	pc.VectorsTo(&vectors)
	c := Components{Variances: pc.VarsTo(nil), Scores: make([][]float64, n)}
	for k := range c.Variances {
		direction := mat.Col(nil, k, &vectors)
		orient(direction)
		var scores mat.VecDense
		scores.MulVec(table, mat.NewVecDense(columns, direction))
		c.Axes = append(c.Axes, direction)
		mean := mat.Sum(&scores) / float64(n)
		for i := range rows {
			c.Scores[i] = append(c.Scores[i], scores.AtVec(i)-mean)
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
