package analysis

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/task"
)

// taskDistance is how far apart the model geometries put any two tasks.
const taskDistance = 6

func pairs(n int) int { return n * (n - 1) / 2 }

// Distances returns the Euclidean distance between each pair of rows, as the
// lower triangle of the dissimilarity matrix (RDM), row by row: (1,0), (2,0),
// (2,1), (3,0) and so on.
func Distances(activity [][]float64) []float64 {
	if width(activity) == 0 {
		return nil
	}
	distances := make([]float64, 0, pairs(len(activity)))
	for i, a := range activity {
		for _, b := range activity[:i] {
			distances = append(distances, euclidean(a, b))
		}
	}
	return distances
}

// euclidean keeps two sums going, so that the additions overlap. It is several
// times faster than gonum's, which guards against overflow at every element.
func euclidean(a, b []float64) float64 {
	var even, odd float64
	b = b[:len(a)]
	for i := 1; i < len(a); i += 2 {
		first, second := a[i-1]-b[i-1], a[i]-b[i]
		even += first * first
		odd += second * second
	}
	if last := len(a) - 1; last%2 == 0 {
		even += (a[last] - b[last]) * (a[last] - b[last])
	}
	return math.Sqrt(even + odd)
}

// Square unfolds a lower triangle from [Distances] into the symmetric matrix.
func Square(distances []float64) [][]float64 {
	n := int(math.Sqrt(2*float64(len(distances)))) + 1
	if len(distances) == 0 || pairs(n) != len(distances) {
		return nil
	}
	matrix := make([][]float64, n)
	for i := range matrix {
		matrix[i] = make([]float64, n)
		for j, d := range distances[pairs(i):pairs(i+1)] {
			matrix[i][j], matrix[j][i] = d, d
		}
	}
	return matrix
}

// GridRDM returns the distances in a layer that keeps both features in every task.
func GridRDM(design task.Design) []float64 {
	return modelRDM(design, func(c task.Condition) (x, y float64) { return float64(c.X), float64(c.Y) })
}

// OrthogonalRDM returns the distances in a layer that keeps only each task's relevant axis.
func OrthogonalRDM(design task.Design) []float64 {
	return modelRDM(design, func(c task.Condition) (x, y float64) {
		relevant := relevantAxis(design, c.Task)
		return relevant.x * relevant.level(design, c), relevant.y * relevant.level(design, c)
	})
}

// DiagonalRDM returns the distances in a layer that keeps only the tasks' mean direction.
func DiagonalRDM(design task.Design) []float64 {
	shared := sharedAxis(design)
	return modelRDM(design, func(c task.Condition) (x, y float64) { return shared.level(design, c), 0 })
}

func modelRDM(design task.Design, place func(task.Condition) (x, y float64)) []float64 {
	type point struct {
		x, y float64
		task int
	}
	points := make([]point, design.Conditions())
	distances := make([]float64, 0, pairs(len(points)))
	for i := range points {
		c, a := design.At(i), &points[i]
		a.x, a.y = place(c)
		a.task = c.Task
		for _, b := range points[:i] {
			squares := (a.x-b.x)*(a.x-b.x) + (a.y-b.y)*(a.y-b.y)
			if a.task != b.task {
				squares += taskDistance * taskDistance
			}
			distances = append(distances, math.Sqrt(squares))
		}
	}
	return distances
}

// RSA regresses z-scored distances on the three z-scored model RDMs together.
func RSA(design task.Design, distances []float64) (grid, orthogonal, diagonal float64) {
	if len(distances) != pairs(design.Conditions()) {
		return math.NaN(), math.NaN(), math.NaN()
	}
	c := standardisedCoefficients(slices.Clone(distances), GridRDM(design), OrthogonalRDM(design), DiagonalRDM(design))
	return c[0], c[1], c[2]
}
