package study

import (
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

func (g *group) activity(run int) [][]float64 { return g.Plan.Respond(g.weights[run]).Activity() }

// selectivity gives the task that each unit is selective for, or nothing if a rule's own forward pass has no hidden layer.
func (g *group) selectivity(run int) []int {
	response := g.Plan.Respond(g.weights[run])
	if response.NoActivity {
		return nil
	}
	return analysis.Selectivity(g.Plan.Network.Design, response.Activity())
}

// Activity has a row per run, test condition and hidden unit, with the unit's activity.
func (r *Result) Activity() dataframe.DataFrame {
	size := func(p *sweep.Plan) int { return p.Network.Design.Conditions() * p.Network.Hidden }
	return r.byRun([]string{"task", "x", "y", "unit", "activity"}, size, func(g *group, run int) (rows [][]any) {
		for index, units := range g.activity(run) {
			c := g.Plan.Network.Design.At(index)
			for j, h := range units {
				rows = append(rows, []any{c.Task, c.X, c.Y, j + 1, h})
			}
		}
		return rows
	})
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
	return r.study().byMember([]string{"units", "percent", "readout", "percent_released", "readout_released"}, func(g *group, run int) (rows [][]any) {
		tasks, written := g.Plan.Network.Design, g.selectivity(run)
		var released []int
		if written != nil && tasks.Equal(task.Cardinal()) {
			released = analysis.ReleasedSelectivity(g.activity(run))
		}
		for k := range tasks.Tasks() + 1 {
			kind, name := (k+1)%(tasks.Tasks()+1), fmt.Sprint("task ", k+1)
			if kind == 0 {
				name = "agnostic"
			}
			values := []any{name}
			for _, kinds := range [][]int{written, released} {
				count, magnitude := 0, 0.0
				for j, own := range kinds {
					if own == kind {
						count, magnitude = count+1, magnitude+math.Abs(float64(g.weights[run].Readout[j]))
					}
				}
				values = append(values, percent(count, len(kinds)), magnitude/float64(count))
			}
			rows = append(rows, values)
		}
		return rows
	})
}

// RSA has a row per run, with the coefficients of the grid, orthogonal and
// diagonal geometries in a regression of the hidden layer's distances on all three.
func (r *Result) RSA() dataframe.DataFrame {
	return r.study().byMember([]string{"grid", "orthogonal", "diagonal"}, func(g *group, run int) [][]any {
		grid, orthogonal, diagonal := analysis.RSA(g.Plan.Network.Design, analysis.Distances(g.activity(run)))
		return [][]any{{grid, orthogonal, diagonal}}
	})
}

func (g *group) meanDistances() []float64 {
	runs := work.Map(frame.Rows(len(g.weights)), func(run int) []float64 { return analysis.Distances(g.activity(run)) })
	mean := make([]float64, len(runs[0]))
	for _, distances := range runs {
		for i, d := range distances {
			mean[i] += d / float64(len(runs))
		}
	}
	return mean
}

// RDM is each group's representational dissimilarity matrix: the distance
// between the hidden layer's responses to each condition and each other one,
// averaged over runs. Conditions are numbered from 1 by task, then x, then y.
func (r *Result) RDM() dataframe.DataFrame {
	return r.study().byGroup([]string{"condition", "other", "distance"}, func(g group, add row) { addRDM(g.meanDistances(), add) })
}

func addRDM(distances []float64, add row) {
	for a, to := range analysis.Square(distances) {
		for b, d := range to {
			add(a+1, b+1, d)
		}
	}
}

// ModelRDMs is hebbkit.ModelRDMs.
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
	return r.study().byGroup([]string{"task", "x", "y", "mds_task", "mds_x", "mds_y"}, func(g group, add row) {
		for index, at := range analysis.MDS(g.Plan.Network.Design, g.meanDistances()) {
			c := g.Plan.Network.Design.At(index)
			add(c.Task, c.X, c.Y, at[0], at[1], at[2])
		}
	})
}
