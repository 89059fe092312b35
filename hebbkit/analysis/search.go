package analysis

import (
	"cmp"
	"math"
	"slices"
)

const finestSmoothing = 1e-9

type candidate struct {
	x    []float64
	loss float64
}

// search returns the best parameters that it can find by the paper's loss. Each
// round sharpens the loss and carries fewer candidates further.
func (f *choiceFit) search() ([]float64, objective) {
	rounds := []struct {
		keep, steps          int
		smoothing, tolerance float64
	}{
		{48, 10, 3e-3, 1e-4},
		{12, 30, 3e-4, 1e-6},
		{4, 60, 1e-5, 1e-8},
		{1, 100, 1e-7, 1e-10},
		{1, 100, finestSmoothing, 1e-12},
	}
	candidates, exact := f.grid(), f.smoothed(0)
	for _, round := range rounds {
		candidates = bestDistinct(candidates, round.keep)
		for i, c := range candidates {
			if round.keep == 1 {
				f.rescanAngles(c.x)
			}
			f.minimiser.descend(f.smoothed(round.smoothing), c.x, round.steps, round.tolerance)
			candidates[i].loss = exact(c.x, nil, nil)
		}
	}
	return candidates[0].x, exact
}

// rescanAngles tries every whole degree for each task. A steep fit has narrow
// valleys that fall between the angles of the grid.
func (f *choiceFit) rescanAngles(x []float64) {
	for t := range f.tasks {
		loss := (&choiceFit{tasks: f.tasks[t : t+1], design: f.design, odds: f.odds}).smoothed(0)
		trial := append(slices.Clone(x[:anglesAt]), x[anglesAt+t])
		lowest := loss(trial, nil, nil)
		for angle := range 360 {
			trial[anglesAt] = float64(angle) * degree
			if next := loss(trial, nil, nil); next < lowest-1e-6 {
				lowest, x[anglesAt+t] = next, trial[anglesAt]
			}
		}
	}
}

// bestDistinct keeps the n lowest losses, counting near-identical points once.
func bestDistinct(candidates []candidate, n int) []candidate {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.loss, b.loss) })
	var kept []candidate
	for _, c := range candidates {
		if len(kept) < n && !slices.ContainsFunc(kept, c.near) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (c candidate) near(other candidate) bool {
	return slices.EqualFunc(c.x, other.x, func(a, b float64) bool { return math.Abs(a-b) < 0.01*max(1, a/2) })
}

// grid returns, for each slope and offset on a grid, the best lapse and
// angles. Given the shared parameters the tasks are independent, so the cost
// grows only in step with their number.
func (f *choiceFit) grid() []candidate {
	const angles, offsets = 90, 15
	var candidates []candidate
	odds := slices.Collect(slices.Chunk(make([]float64, angles*len(f.odds)), len(f.odds)))
	for _, slope := range []float64{0.7, 2, 4, 9, maxSlope} {
		for a := range odds {
			sin, cos := math.Sincos(2 * math.Pi * float64(a) / angles)
			f.oddsAgainst(odds[a], slope*cos, slope*sin, 0)
		}
		for o := range offsets {
			candidates = append(candidates, f.bestAngles(odds, slope, maxOffset*(2*float64(o)/(offsets-1)-1)))
		}
	}
	return candidates
}

// bestAngles takes the odds against accepting at each of a circle of angles.
func (f *choiceFit) bestAngles(odds [][]float64, slope, offset float64) candidate {
	const lapse = 0.25 // besides 0; descent finds the values between and beyond
	shift := math.Exp(slope * offset)
	plain := candidate{x: []float64{lapseAt: 0, slopeAt: slope, offsetAt: offset}}
	lapsing := candidate{x: []float64{lapseAt: lapse, slopeAt: slope, offsetAt: offset}}
	for _, data := range f.tasks {
		var best, bestAngle [2]float64
		for a := range odds {
			without, with, own := 1.0, 1.0, odds[a]
			for _, c := range data.choices {
				s := 1 / (1 + own[c.stimulus]*shift)
				without *= 1 + lossGuard - math.Abs(s-c.accept)
				with *= 1 + lossGuard - math.Abs(lapse+(1-2*lapse)*s-c.accept)
			}
			for i, agreement := range [2]float64{without, with} {
				if agreement > best[i] {
					best[i], bestAngle[i] = agreement, 2*math.Pi*float64(a)/float64(len(odds))
				}
			}
		}
		plain = candidate{append(plain.x, bestAngle[0]), plain.loss - math.Log(best[0])}
		lapsing = candidate{append(lapsing.x, bestAngle[1]), lapsing.loss - math.Log(best[1])}
	}
	if lapsing.loss < plain.loss {
		return lapsing
	}
	return plain
}
