package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// A curve is one run's measurements at each checkpoint. Accuracy and Selective
// hold a value per task for each.
type curve struct {
	Trials              []int
	Correlation         []float64
	Accuracy, Selective []float64
}

// LearningCurves has a row per run, checkpoint and task: the trial, the task's
// accuracy with the logit thresholded at 0, the percentage of units selective
// for it, and the cue_correlation.
func (r *Result) LearningCurves() dataframe.DataFrame {
	planned, err := r.planned()
	if err != nil {
		return frame.Failed(err)
	}
	columns := []string{"run", "trial", "task", "accuracy", "selective", "cue_correlation"}
	if err := planned.checkFrame(len(columns), func(p *plan) int { return (p.checkpoints() + 1) * len(p.config.Tasks) }); err != nil {
		return frame.Failed(err)
	}
	curves, err := recordCurves(planned.groups)
	if err != nil {
		return frame.Failed(err)
	}
	return planned.byGroup(columns, func(i int, g group, add row) {
		tasks := len(g.plan.config.Tasks)
		for run, c := range curves[i] {
			for at := range c.Accuracy {
				add(run+1, c.Trials[at/tasks], at%tasks+1, c.Accuracy[at], c.Selective[at], c.Correlation[at/tasks])
			}
		}
	})
}

// recordCurves trains the groups again, so that results that are never asked
// for their curves do not pay for them. The runs repeat bit for bit.
func recordCurves(groups []group) ([][]curve, error) {
	return trainAll(groups, "curves", func(p *plan) *memo[[]curve] { return &p.curves }, func(p *plan, run int, tick func()) (curve, error) {
		recorder := newRecorder(p.config.Tasks)
		_, err := p.train(run, p.newRule, func(trials int, net *Net) {
			recorder.look(trials, net)
			tick()
		})
		return recorder.curve, err
	})
}

// A recorder measures a network at checkpoints, reusing its memory.
type recorder struct {
	curve
	rewards  []float64
	selector analysis.Selector
	response network.Response
	cues     [][]float32
	sums     []analysis.Sums // by unit, then task
	counts   []int
}

func newRecorder(tasks task.Set) *recorder {
	return &recorder{
		rewards: tasks.Rewards(), selector: analysis.NewSelector(tasks),
		cues: make([][]float32, len(tasks)), counts: make([]int, len(tasks)+1),
	}
}

func (r *recorder) look(trials int, net *Net) {
	net.Test(&r.response)
	tasks, units := len(r.cues), len(net.Readout())
	if r.sums == nil {
		r.sums = make([]analysis.Sums, units*tasks)
	}
	for k := range tasks {
		r.cues[k] = net.CueWeights(k)
		h, hx, hy, hh := r.response.Moments(k + 1)
		for j := range h {
			r.sums[j*tasks+k] = analysis.Sums{H: float64(h[j]), HX: float64(hx[j]), HY: float64(hy[j]), HH: float64(hh[j])}
		}
	}
	clear(r.counts)
	for j := range units {
		r.counts[r.selector.Task(r.sums[j*tasks:][:tasks])]++
	}
	if r.response.NoActivity {
		clear(r.counts)
		units = 0 // a share of no units is missing
	}
	r.Trials, r.Correlation = append(r.Trials, trials), append(r.Correlation, cueCorrelation(r.cues))
	for k := range tasks {
		r.Accuracy, r.Selective = append(r.Accuracy, r.accuracy(k)), append(r.Selective, percent(r.counts[k+1], units))
	}
}

// accuracy is analysis.Behaviour.TaskAccuracy at temperature 0, without allocating.
func (r *recorder) accuracy(k int) float64 {
	right, counted := 0, 0
	for index := k * task.Stimuli; index < (k+1)*task.Stimuli; index++ {
		if reward := r.rewards[index]; reward != 0 {
			counted++
			if (r.response.Logits[index] > 0) == (reward > 0) {
				right++
			}
		}
	}
	return float64(right) / float64(counted)
}
