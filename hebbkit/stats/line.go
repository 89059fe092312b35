package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Line fits y to x by least squares, and returns the fitted value at any x with
// its 95% interval. Observations that share a cluster number are not taken to be
// independent: if there are any, and several clusters, the interval is cluster-robust.
func Line(x, y []float64, cluster []int) func(at float64) (fit, low, high float64) {
	intercept, slope := stat.LinearRegression(x, y, nil, false)
	n, centre := float64(len(x)), stat.Mean(x, nil)
	var spread, squares float64
	place, scores := map[int]int{}, [][2]float64{} // each cluster's Σe and Σe·(x − centre)
	for i := range x {
		if _, seen := place[cluster[i]]; !seen {
			place[cluster[i]], scores = len(scores), append(scores, [2]float64{})
		}
		e, d, own := y[i]-intercept-slope*x[i], x[i]-centre, &scores[place[cluster[i]]]
		spread, squares, own[0], own[1] = spread+d*d, squares+e*e, own[0]+e, own[1]+e*d
	}
	return func(at float64) (fit, low, high float64) {
		fit, d, g := intercept+slope*at, at-centre, float64(len(scores))
		variance, df := squares/(n-2)*(1/n+d*d/spread), n-2
		if g > 1 && g < n {
			variance, df = 0, g-1
			for _, s := range scores {
				influence := s[0]/n + d*s[1]/spread
				variance += influence * influence * g / (g - 1) * (n - 1) / (n - 2)
			}
		}
		margin := CriticalT(df) * math.Sqrt(variance)
		return fit, fit - margin, fit + margin
	}
}
