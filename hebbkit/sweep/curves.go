package sweep

import (
	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// A Curve is one run's measurements at each checkpoint. Accuracy holds a value
// per task for each, and Selective one per layer and task.
type Curve struct {
	Trials              []int
	Correlation         []float64
	Accuracy, Selective []float64
}

// Curves trains built-in models again, so that results that are never asked for
// their curves do not pay for them. The runs repeat bit for bit.
func Curves(plans []*Plan) ([][]Curve, error) {
	return job[[]Curve, Curve]{
		batch: runsInBatch, kept: func(p *Plan) *kept[[]Curve] { return &p.curves }, recipe: recipe,
		run: func(p *Plan, run int, progress func(done, total int)) (Curve, error) {
			if p.stored != nil && p.stored.err != nil {
				return Curve{}, p.stored.err
			}
			if p.stored != nil && p.stored.curves != nil {
				return p.stored.curves[run], nil
			}
			recorder := newRecorder(p.Network.Design)
			_, err := p.Train(run, p.AtCheckpoints(run, progress, recorder.look))
			return recorder.Curve, err
		},
	}.do(plans)
}

// A recorder measures a network at checkpoints, reusing its memory.
type recorder struct {
	Curve
	rewards  []float64
	selector analysis.Selector
	response network.Response
	cues     [][]float32
	moments  []network.Moments // by task
	counts   []int
}

func newRecorder(tasks task.Design) *recorder {
	return &recorder{
		rewards: tasks.Rewards(), selector: analysis.NewSelector(tasks),
		cues: make([][]float32, tasks.Tasks()), counts: make([]int, tasks.Tasks()),
		moments: make([]network.Moments, tasks.Tasks()),
	}
}

func (r *recorder) look(trials int, net *network.Net) {
	net.Test(&r.response)
	for k := range r.cues {
		r.cues[k], r.Accuracy = net.CueWeights(k), append(r.Accuracy, r.accuracy(k))
	}
	r.Trials, r.Correlation = append(r.Trials, trials), append(r.Correlation, analysis.CueCorrelation(r.cues))
	for layer := range net.Layers() {
		r.countSelective(layer+1, len(net.Readout()))
	}
}

func (r *recorder) countSelective(layer, units int) {
	for k := range r.moments {
		r.response.Sum(&r.moments[k], layer, k+1)
	}
	clear(r.counts)
	for j := range units {
		only := analysis.OnlyTask(len(r.moments), func(task int) float64 { return float64(r.moments[task-1].HH[j]) })
		if only == 0 {
			continue
		}
		m := &r.moments[only-1]
		sums := analysis.Sums{H: float64(m.H[j]), HX: float64(m.HX[j]), HY: float64(m.HY[j]), HH: float64(m.HH[j])}
		if r.selector.IsTuned(only, &sums) {
			r.counts[only-1]++
		}
	}
	if r.response.NoActivity {
		clear(r.counts)
		units = 0 // a share of no units is missing
	}
	for _, count := range r.counts {
		r.Selective = append(r.Selective, 100*float64(count)/float64(units))
	}
}

// accuracy is analysis.Behaviour.TaskAccuracy at temperature 0, without allocating.
func (r *recorder) accuracy(k int) float64 {
	right, counted, stimuli := 0.0, 0.0, len(r.rewards)/len(r.cues)
	for index := k * stimuli; index < (k+1)*stimuli; index++ {
		if reward := r.rewards[index]; reward != 0 {
			accept := analysis.Accepts(r.response.Logits[index:], len(r.rewards), 0, 0)
			counted++
			if reward < 0 {
				accept = 1 - accept
			}
			right += accept
		}
	}
	return right / counted
}
