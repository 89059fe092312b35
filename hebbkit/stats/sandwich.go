package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"hebbkit.local/hebbkit/internal/work"
)

// A sandwich gives the bias-reduced standard errors for clustered rows, CR2, with Satterthwaite's degrees of freedom
// (Bell and McCaffrey, 2002; Pustejovsky and Tipton, 2018).
//
// Let Q hold the whitened, orthonormal predictors, and Qg the rows of one cluster. CR2 multiplies that cluster's
// residuals by (I − Qg·Qgᵀ)^−½. That matrix has a row for each of its rows, but it shares its eigenvalues with
// the small Qgᵀ·Qg, which is all that is kept here.
type sandwich struct {
	plain    independent
	clusters []cluster
}

type cluster struct {
	// score is its share of the gradient, Qgᵀ times its residuals.
	score []float64
	// Qgᵀ·Qg has the eigenvectors axes, and the eigenvalues leverages. Those that are 0 are left out.
	axes      [][]float64
	leverages []float64
}

// errors returns the sandwich if the model has clusters. The variances of the rows are nil if they are all alike.
func (m Model) errors(
	b *basis, plain independent, residuals []float64, variances func(row int) float64,
) standardErrors {
	if m.Clusters == nil {
		return plain
	}
	return sandwich{plain, work.Map(members(m.Clusters), func(rows []int) cluster {
		products, score := crossProducts(b.q, rows, residuals, variances)
		return newCluster(products, score, plain)
	})}
}

// members lists the rows that have each number.
func members(numbers []int) [][]int {
	sizes := make([]int, slices.Max(numbers)+1)
	for _, number := range numbers {
		sizes[number]++
	}
	lists := make([][]int, len(sizes))
	room := make([]int, len(numbers))
	for number, size := range sizes {
		lists[number], room = room[:0:size], room[size:]
	}
	for row, number := range numbers {
		lists[number] = append(lists[number], row)
	}
	return lists
}

// crossProducts returns those of some rows of the columns with each other, weighted by the variances,
// and with the residuals.
func crossProducts(
	columns [][]float64, rows []int, residuals []float64, variances func(row int) float64,
) (*mat.SymDense, []float64) {
	const block = 256 // rows, which stay in the cache
	k := len(columns)
	products, score := make([]float64, k*k), make([]float64, k)
	own := make([][]float64, k+1)
	var weights, weighted [block]float64
	for rows := range slices.Chunk(rows, block) {
		for j := range columns {
			own[j] = pick(columns[j], rows)
		}
		own[k] = pick(residuals, rows)
		if variances != nil {
			for i, row := range rows {
				weights[i] = variances(row)
			}
		}
		for i, column := range own[:k] {
			score[i] += floats.Dot(column, own[k])
			if variances != nil {
				column = floats.MulTo(weighted[:len(rows)], column, weights[:len(rows)])
			}
			for j := i; j < k; j++ {
				products[i*k+j] += floats.Dot(column, own[j])
			}
		}
	}
	return mat.NewSymDense(k, products), score
}

// pick returns the values in some rising rows. It copies them only if the rows have gaps.
func pick(values []float64, rows []int) []float64 {
	first, last := rows[0], rows[len(rows)-1]
	if last-first == len(rows)-1 {
		return values[first : last+1]
	}
	picked := make([]float64, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// newCluster first finds the few rows whose cross products are the cluster's, since most have a low rank.
func newCluster(products *mat.SymDense, score []float64, plain independent) cluster {
	c, k := cluster{score: plain.whiten(score)}, len(score)
	var root mat.PivotedCholesky
	root.Factorize(products, -1) // it reports a rank below k as a failure
	if root.Rank() == 0 {
		return c
	}
	rows := mat.NewDense(root.Rank(), k, nil)
	pivots := root.ColumnPivots(nil)
	for i := range root.Rank() {
		row := make([]float64, k)
		for j := i; j < k; j++ {
			row[pivots[j]] = root.RawU().At(i, j)
		}
		rows.SetRow(i, plain.whiten(row))
	}
	var svd mat.SVD
	var axes mat.Dense
	svd.Factorize(rows, mat.SVDThinV)
	svd.VTo(&axes)
	for i, value := range svd.Values(nil) {
		c.axes = append(c.axes, mat.Col(nil, i, &axes))
		c.leverages = append(c.leverages, value*value)
	}
	return c
}

func (s sandwich) of(direction []float64) (se, df float64, why string) {
	// An axis with a leverage this near to 1 is fixed by one cluster alone, which then has no residual along it.
	const nearly = 1e-8
	white := s.plain.whiten(direction)
	size := norm(white)

	// Under the working model the estimated variance is a quadratic form. Its matrix has a row for each cluster:
	// own on the diagonal, less the products of the rows of shared.
	own := make([]float64, len(s.clusters))
	shared := mat.NewDense(len(s.clusters), len(white), nil)
	variance := 0.0
	for g, c := range s.clusters {
		adjusted := floats.Dot(white, c.score)
		for i, axis := range c.axes {
			along, leverage := floats.Dot(axis, white), c.leverages[i]
			if leverage > 1-nearly {
				if math.Abs(along) > 1e-5*size {
					return 0, 0, "it rests on one learner, so it has no test"
				}
				continue
			}
			stretch := 1 / math.Sqrt(1-leverage)
			adjusted += (stretch - 1) * along * floats.Dot(axis, c.score)
			own[g] += leverage * stretch * stretch * along * along
			floats.AddScaled(shared.RawRowView(g), leverage*stretch*along, axis)
		}
		variance += adjusted * adjusted
	}
	if unclustered, _, _ := s.plain.of(direction); !(math.Sqrt(variance) > 1e-6*unclustered) {
		return 0, 0, "too few learners, or none that differ, to give a standard error"
	}
	return math.Sqrt(variance), satterthwaite(own, shared), ""
}

// satterthwaite is tr(A)²/tr(A²) for the matrix A = diag(own) − shared · sharedᵀ.
func satterthwaite(own []float64, shared *mat.Dense) float64 {
	var products mat.SymDense
	if clusters, k := shared.Dims(); clusters < k {
		products.SymOuterK(1, shared)
	} else {
		products.SymOuterK(1, shared.T())
	}
	trace, traceOfSquare := 0.0, math.Pow(products.Norm(2), 2)
	for g, diagonal := range own {
		less := floats.Dot(shared.RawRowView(g), shared.RawRowView(g))
		trace += diagonal - less
		traceOfSquare += diagonal * (diagonal - 2*less)
	}
	return trace * trace / traceOfSquare
}
