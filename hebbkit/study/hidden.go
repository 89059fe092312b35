package study

import (
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// Activity has a row per run, test condition and hidden unit, with the unit's activity.
// Like every frame about hidden units, it has a column layer if there are several.
func (r *Result) Activity() dataframe.DataFrame {
	size := func(p *sweep.Plan) int { return p.Network.Design.Conditions() * perUnit(p) }
	return r.byLayer([]string{"task", "x", "y", "unit", "activity"}, size, func(l layer, add row) {
		for index, units := range l.activity() {
			c := l.Design.At(index)
			for j, h := range units {
				add(c.Task, c.X, c.Y, j+1, h)
			}
		}
	})
}

// Units has a row per run and hidden unit: its kind and readout as in
// [Result.Selectivity], and its mean activity at test. Pass some of the rows to [Result.Silence].
func (r *Result) Units() dataframe.DataFrame {
	return r.byLayer([]string{"unit", "kind", "readout", "activity"}, perUnit, func(l layer, add row) {
		activity := l.activity()
		for j, kind := range selectivity(l.Design, activity) {
			mean := 0.0
			for _, units := range activity {
				mean += units[j] / float64(len(activity))
			}
			add(j+1, kindName(kind), l.readout(j), mean)
		}
	})
}

func kindName(kind int) string {
	if kind == 0 {
		return "agnostic"
	}
	return fmt.Sprint("task ", kind)
}

// Selectivity has a row per run and kind of hidden unit: "task 1", "task 2", …
// for those selective for a task, and "agnostic" for the rest. percent counts
// them by the paper's written definition, and readout is their mean absolute
// readout weight, missing if the run has no such unit.
//
// percent_released and readout_released use the rule in the authors' released
// code instead, which explains the paper's printed numbers. It is defined only
// for the paper's two tasks.
func (r *Result) Selectivity() dataframe.DataFrame {
	return r.byLayer([]string{
		"units", "percent", "readout", "percent_released", "readout_released",
	}, perLayer, func(l layer, add row) {
		activity := l.activity()
		written := selectivity(l.Design, activity)
		var released []int
		if written != nil && l.Design.Equal(task.Cardinal()) {
			released = analysis.ReleasedSelectivity(activity)
		}
		for k := range l.Design.Tasks() + 1 {
			kind := (k + 1) % (l.Design.Tasks() + 1)
			values := []any{kindName(kind)}
			for _, kinds := range [][]int{written, released} {
				count, magnitude := 0, 0.0
				for j, own := range kinds {
					if own == kind {
						count, magnitude = count+1, magnitude+l.readout(j)
					}
				}
				values = append(values, percent(count, len(kinds)), magnitude/float64(count))
			}
			add(values...)
		}
	})
}

// RSA has a row per run, with the coefficients of the grid, orthogonal and
// diagonal geometries in a regression of the hidden layer's distances on all three.
func (r *Result) RSA() dataframe.DataFrame {
	return r.byLayer([]string{"grid", "orthogonal", "diagonal"}, perLayer, func(l layer, add row) {
		add(analysis.RSA(l.Design, analysis.Distances(l.activity())))
	})
}

// byMeanDistances builds a frame from each group's and layer's distances, averaged over runs.
func (r *Result) byMeanDistances(
	columns []string, fill func(design task.Design, distances []float64, add row),
) dataframe.DataFrame {
	const atOnce = 64 // runs whose distances wait to be summed
	column := r.layerColumn()
	return r.study().byGroup(slices.Concat(column, columns), func(g group, add row) {
		for number := 1; number <= g.Plan.Network.Depth(); number++ {
			n := g.Plan.Network.Design.Conditions()
			mean := make([]float64, n*(n-1)/2)
			for runs := range slices.Chunk(frame.Rows(len(g.weights)), atOnce) {
				for _, distances := range work.Map(runs, func(run int) []float64 {
					return analysis.Distances(g.respond(run).Activity(number))
				}) {
					for i, d := range distances {
						mean[i] += d / float64(len(g.weights))
					}
				}
			}
			fill(g.Plan.Network.Design, mean, inLayer(column, number, add))
		}
	})
}

// RDM is each group's representational dissimilarity matrix: the distance
// between the hidden layer's responses to each condition and each other one,
// averaged over runs. Conditions are numbered from 1 by task, then x, then y.
func (r *Result) RDM() dataframe.DataFrame {
	return r.byMeanDistances([]string{"condition", "other", "distance"},
		func(_ task.Design, distances []float64, add row) { addRDM(distances, add) })
}

// RunRDMs is [Result.RDM] for each run.
func (r *Result) RunRDMs() dataframe.DataFrame {
	size := func(p *sweep.Plan) int {
		return perLayer(p) * p.Network.Design.Conditions() * p.Network.Design.Conditions()
	}
	return r.byLayer([]string{"condition", "other", "distance"}, size, func(l layer, add row) {
		addRDM(analysis.Distances(l.activity()), add)
	})
}

func addRDM(distances []float64, add row) {
	for a, to := range analysis.Square(distances) {
		for b, d := range to {
			add(a+1, b+1, d)
		}
	}
}

// ModelRDMs holds the three geometries that [Result.RSA] compares, in the columns of [Result.RDM].
// The details are at hebbkit.ModelRDMs.
func ModelRDMs(settings ...sweep.Setting) dataframe.DataFrame {
	p, err := onePlan(settings)
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable("geometry", "condition", "other", "distance")
	add := func(name string, distances []float64) {
		addRDM(distances, func(values ...any) { table.Add(append([]any{name}, values...)...) })
	}
	add("grid", analysis.GridRDM(p.Network.Design))
	add("orthogonal", analysis.OrthogonalRDM(p.Network.Design))
	add("diagonal", analysis.DiagonalRDM(p.Network.Design))
	return table.Frame()
}

// MDS places each group's conditions in three dimensions so that their
// distances match its [Result.RDM]. The axes mds_task, mds_x and mds_y are
// turned, without stretching, to line up with the task and the two features.
func (r *Result) MDS() dataframe.DataFrame {
	return r.byMeanDistances([]string{
		"task", "x", "y", "mds_task", "mds_x", "mds_y",
	}, func(design task.Design, distances []float64, add row) {
		for index, at := range analysis.MDS(design, distances) {
			c := design.At(index)
			add(c.Task, c.X, c.Y, at[0], at[1], at[2])
		}
	})
}
