package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/sweep"
)

// Trials lists the training trials of each group's first run: trial, task, x,
// y, reward, and the cue units cue1, cue2, … as the network received them.
func (r *Result) Trials() dataframe.DataFrame {
	const maxTrials = 1_000_000
	planned, err := r.study().planned()
	if err != nil {
		return frame.Failed(err)
	}
	columns, total := []string{"trial", "task", "x", "y", "reward"}, 0
	const firstCue = 5
	for _, g := range planned.groups {
		for len(columns) < firstCue+g.Plan.Network.Design.Tasks() {
			columns = append(columns, fmt.Sprint("cue", len(columns)-firstCue+1))
		}
		total += g.Plan.Length(0)
	}
	if total > maxTrials {
		return frame.Failed(fmt.Errorf("there are %d trials to list, and the limit is %d", total, maxTrials))
	}
	df := planned.byGroup(columns, func(_ int, g group, add row) {
		err = cmp.Or(err, g.Plan.Listen(0, func(t *network.Trial) {
			values := make([]any, len(columns))
			copy(values, []any{t.Number + 1, t.Task, t.X, t.Y, t.Reward})
			for k, c := range t.Cue {
				values[firstCue+k] = c
			}
			add(values...)
		}))
	})
	if err != nil {
		return frame.Failed(err)
	}
	return df
}

// Record has a row for every trial of every run, in training and then at test:
// its phase, trial, task, x, y and reward, and what the network made of it before it
// learned. That is the logit, the probability to accept at its Temperature, and
// a choice drawn with that probability, which is correct or not.
func (r *Result) Record() dataframe.DataFrame {
	return r.record([]string{
		"reward", "logit", "accept", "choice", "correct",
	}, 0, func(p *sweep.Plan, run int) recorder {
		random := p.Network.Random(run, "choices")
		readout := analysis.Readout{Temperature: p.Temperature}
		rewards := p.Network.Design.Rewards()
		return func(_ *network.Net, t *network.Trial, logit float32, add func(...float64)) {
			accept := readout.Of(float64(logit))
			reward := rewards[p.Network.Design.Index(t.Condition)]
			choice := random.Float64() < accept
			right := indicator(choice == (reward > 0))
			if reward == 0 {
				right = math.NaN()
			}
			add(reward, float64(logit), accept, indicator(choice), right)
		}
	})
}

// RecordActivity has the trials of [Result.Record], with a column for each hidden unit: unit1, unit2, ….
func (r *Result) RecordActivity() dataframe.DataFrame {
	planned, err := r.study().planned()
	if err != nil {
		return frame.Failed(err)
	}
	columns := r.layerColumn()
	first := len(columns)
	for _, g := range planned.groups {
		for len(columns) < first+g.Plan.Hidden {
			columns = append(columns, fmt.Sprint("unit", len(columns)-first+1))
		}
	}
	return r.record(columns, first, func(*sweep.Plan, int) recorder {
		values := slices.Repeat([]float64{math.NaN()}, 1+len(columns)-first)
		return func(net *network.Net, _ *network.Trial, _ float32, add func(...float64)) {
			for layer := 1; layer <= net.Layers(); layer++ {
				values[0] = float64(layer)
				for j, h := range net.LayerActivity(layer) {
					values[1+j] = float64(h)
				}
				add(values[1-first:]...)
			}
		}
	})
}

// A recorder adds the rows for a trial.
type recorder func(net *network.Net, t *network.Trial, logit float32, add func(...float64))

// record trains the networks again. Of the columns, the first few hold whole numbers.
// It fills columns and not rows, since there are millions of cells.
func (r *Result) record(
	columns []string, whole int, newRecorder func(p *sweep.Plan, run int) recorder,
) dataframe.DataFrame {
	lead := []string{"phase", "trial", "task", "x", "y"}
	planned, err := r.study().planned()
	if err == nil {
		err = planned.checkFrame(1+len(lead)+len(columns), func(p *sweep.Plan) int {
			return (p.Length(0) + p.Network.Rounds()*p.Network.Design.Conditions()) * max(1, whole*p.Layers)
		})
	}
	if err != nil {
		return frame.Failed(err)
	}
	columns = append(lead, columns...)
	var runs [][][]float64 // by run, then column
	labels := planned.byGroup([]string{"run"}, func(_ int, g group, add row) {
		own, failure := work.Parallel(g.Plan.Runs, func(run int) ([][]float64, error) {
			return recordRun(g.Plan, run, len(columns), newRecorder(g.Plan, run))
		})
		runs, err = append(runs, own...), cmp.Or(err, failure)
		for run := range own {
			add(run + 1)
		}
	})
	err = cmp.Or(err, labels.Err)
	if err != nil {
		return frame.Failed(err)
	}
	var rows []int
	for i, run := range runs {
		rows = append(rows, slices.Repeat([]int{i}, len(run[0]))...)
	}
	all, _ := frame.Columns(labels, labels.Names()...)
	all = work.Map(all, func(c frame.Column) frame.Column { return c.Pick(rows) })
	return frame.From(append(all, work.Map(frame.Rows(len(columns)), func(i int) frame.Column {
		values := make([]float64, 0, len(rows))
		for _, run := range runs {
			values, run[i] = append(values, run[i]...), nil
		}
		if i > 0 {
			return frame.NumberColumn(columns[i], values, i < len(lead)+whole)
		}
		phases := make([]string, len(values))
		for row, test := range values {
			phases[row] = phaseName(test == 1)
		}
		return frame.TextColumn(columns[i], phases)
	})...)...)
}

func recordRun(p *sweep.Plan, run, width int, record recorder) ([][]float64, error) {
	columns := make([][]float64, width)
	order := p.Network.TestOrder(run)
	for i := range columns {
		columns[i] = make([]float64, 0, p.Length(run)+len(order))
	}
	var lead [5]float64
	add := func(values ...float64) {
		for i, v := range lead {
			columns[i] = append(columns[i], v)
		}
		for i, v := range values {
			columns[len(lead)+i] = append(columns[len(lead)+i], v)
		}
	}
	_, err := p.Train(run, network.Observer{
		Trial: func(net *network.Net, t *network.Trial, logit float32) {
			lead = [...]float64{0, float64(t.Number + 1), float64(t.Task), float64(t.X), float64(t.Y)}
			record(net, t, logit, add)
		},
		Trained: func(net *network.Net) {
			net.Answer(order, func(t *network.Trial, logit float32) {
				lead = [...]float64{1, lead[1] + 1, float64(t.Task), float64(t.X), float64(t.Y)}
				record(net, t, logit, add)
			})
		},
	})
	return columns, err
}
