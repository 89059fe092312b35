package study

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// A layer is one hidden layer of one trained network.
type layer struct {
	network.Config
	number   int // from 1
	weights  network.Weights
	response func() *network.Response
}

func (g *group) respond(run int) *network.Response { return g.Plan.Respond(run, g.weights[run]) }

func (l layer) activity() [][]float64 { return l.response().Activity(l.number) }

// readout is the mean size of the weights that leave a unit.
func (l layer) readout(unit int) (mean float64) {
	leaving := l.weights.Readout[unit:][:1]
	if l.number < l.Depth() {
		leaving = l.weights.Layers[l.number][unit]
	}
	for _, w := range leaving {
		mean += math.Abs(float64(w)) / float64(len(leaving))
	}
	return mean
}

// selectivity gives the task that each unit is selective for, or nothing
// if a rule's own forward pass has no hidden layer.
func selectivity(design task.Design, activity [][]float64) []int {
	if math.IsNaN(activity[0][0]) {
		return nil
	}
	return analysis.Selectivity(design, activity)
}

// depth is the most layers that any group has.
func (r *roster) depth() (most int) {
	for _, g := range r.groups {
		most = max(most, g.Plan.Network.Depth())
	}
	return most
}

// layerColumn is the column that frames need if any network has several layers.
func (r *Result) layerColumn() []string {
	if planned, err := r.study().planned(); err == nil && planned.depth() > 1 {
		return []string{"layer"}
	}
	return nil
}

// inLayer puts a layer's number in front of each row, if there is a column for it.
func inLayer(column []string, number int, add row) row {
	if column == nil {
		return add
	}
	return func(values ...any) { add(append([]any{number}, values...)...) }
}

// byLayer builds a frame from the rows that each layer of each run yields.
func (r *Result) byLayer(
	columns []string, rowsPerRun func(*sweep.Plan) int, fill func(l layer, add row),
) dataframe.DataFrame {
	column := r.layerColumn()
	return r.byRun(slices.Concat(column, columns), rowsPerRun, func(g *group, run int, add row) {
		l := layer{
			g.Plan.Network, 1, g.weights[run], sync.OnceValue(func() *network.Response { return g.respond(run) }),
		}
		for ; l.number <= l.Depth(); l.number++ {
			fill(l, inLayer(column, l.number, add))
		}
	})
}

// perUnit and perLayer count a run's rows.
func perUnit(p *sweep.Plan) int  { return p.Network.Depth() * p.Network.Hidden }
func perLayer(p *sweep.Plan) int { return p.Network.Depth() }
