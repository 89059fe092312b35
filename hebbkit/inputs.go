package hebbkit

import (
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
	"hebbkit.local/hebbkit/task"
)

// Conditions has a row per task and stimulus, with the reward for accepting it
// and the choices of two ideal learners: factorised, who has the right boundary
// for each task, and linear, who uses one boundary for all. Of the settings
// only [Angles] matters.
func Conditions(settings ...Setting) dataframe.DataFrame {
	p, err := onePlan(settings, Hebbian, Blocked)
	if err != nil {
		return frame.Failed(err)
	}
	tasks := p.config.Tasks
	factorised, linear := analysis.Factorised(tasks), analysis.Linear(tasks)
	table := frame.NewTable("task", "x", "y", "reward", "factorised", "linear")
	for index, reward := range tasks.Rewards() {
		c := task.At(index)
		table.Add(c.Task, c.X, c.Y, reward, factorised[index], linear[index])
	}
	return table.Frame()
}

// PlotStimuli draws the 25 images that networks see, each at its x and y.
func PlotStimuli() Chart {
	const side, pixelSize = 5, 0.18
	table := frame.NewTable("x", "y", "intensity")
	for index := range task.Stimuli {
		c := task.At(index)
		for pixel, intensity := range c.Image() {
			table.Add(float64(c.X)+pixelSize*float64(pixel%side-side/2), float64(c.Y)+pixelSize*float64(pixel/side-side/2), intensity)
		}
	}
	return Plot(table.Frame()).Heatmap("x", "y", "intensity").Grey().ValueRange(0, 1)
}

// Trials lists the training trials of each group's first run: trial, task, x,
// y, reward, and the cue units cue1, cue2, … as the network received them.
func (r *Result) Trials() dataframe.DataFrame {
	const maxTrials = 1_000_000
	planned, err := r.planned()
	if err != nil {
		return frame.Failed(err)
	}
	columns, total := []string{"trial", "task", "x", "y", "reward"}, 0
	const firstCue = 5
	for _, g := range planned.groups {
		for len(columns) < firstCue+len(g.plan.config.Tasks) {
			columns = append(columns, fmt.Sprint("cue", len(columns)-firstCue+1))
		}
		total += g.plan.config.Curriculum.Length(g.plan.config.Trials, 0)
	}
	if total > maxTrials {
		return frame.Failed(fmt.Errorf("there are %d trials to list, and the limit is %d", total, maxTrials))
	}
	df := planned.byGroup(columns, func(_ int, g group, add row) {
		listener := func() Rule {
			return ruleFunc(func(_ *Net, t *Trial) {
				values := make([]any, len(columns))
				copy(values, []any{t.Number + 1, t.Task, t.X, t.Y, t.Reward})
				for k, c := range t.Cue {
					values[firstCue+k] = c
				}
				add(values...)
			})
		}
		if _, failure := g.plan.train(0, listener, func(int, *Net) {}); failure != nil {
			err = failure
		}
	})
	if err != nil {
		return frame.Failed(err)
	}
	return df
}

type ruleFunc func(*Net, *Trial)

func (f ruleFunc) Learn(net *Net, trial *Trial) { f(net, trial) }

// Components are the principal components of the network's inputs.
type Components struct {
	// Variances has a row per component: its variance, the share of the total
	// that it has explained, and cue_share, its squared length along the cue units.
	Variances dataframe.DataFrame
	// Scores has a row per condition, with its place on pc1, pc2 and pc3.
	Scores dataframe.DataFrame
	// Loadings has a row per input unit, with its weight in pc1, pc2 and pc3.
	Loadings dataframe.DataFrame
}

// InputPCA analyses the inputs of the Hebbian model. Of the settings [CueScale]
// and [Angles] matter; the paper's Figure 4A has CueScale(6).
func InputPCA(settings ...Setting) Components {
	p, err := onePlan(settings, Hebbian, Blocked)
	if err != nil {
		return Components{frame.Failed(err), frame.Failed(err), frame.Failed(err)}
	}
	pca := analysis.PCA(p.config.Tasks.Inputs(p.config.CueScale, p.config.Centring))
	variances := frame.NewTable("component", "variance", "explained", "cue_share")
	for i, share := range pca.Explained() {
		cue := 0.0
		for _, w := range pca.Axes[i][task.Pixels:] {
			cue += w * w
		}
		variances.Add(i+1, pca.Variances[i], share, tidy(cue))
	}
	scores := frame.NewTable("task", "x", "y", "pc1", "pc2", "pc3")
	for index, s := range pca.Scores {
		c := task.At(index)
		scores.Add(c.Task, c.X, c.Y, tidy(s[0]), tidy(s[1]), tidy(s[2]))
	}
	loadings := frame.NewTable("input", "pc1", "pc2", "pc3")
	for i := range p.config.Inputs() {
		loadings.Add(inputName(i), tidy(pca.Axes[0][i]), tidy(pca.Axes[1][i]), tidy(pca.Axes[2][i]))
	}
	return Components{variances.Frame(), scores.Frame(), loadings.Frame()}
}

// tidy removes the rounding error that a decomposition leaves in place of 0.
func tidy(v float64) float64 {
	if math.Abs(v) < 1e-12 {
		return 0
	}
	return v
}

// OjaUnit trains single linear units by Oja's rule alone, on interleaved,
// centred inputs, as in the paper's Figure 4C: CueScale(5), Eta(0.04),
// WeightSD(0.001) and Trials(50) unless others are given.
//
// It has a row per run, trial and task, with the weight from that task's cue.
// Which cue ends up positive is chance, so aligned_weight flips the runs in
// which it is not the first.
func OjaUnit(settings ...Setting) dataframe.DataFrame {
	p, err := onePlan(settings, AllInputOja, Interleaved, Hidden(1), Rate(0), CueScale(5), Eta(0.04), WeightSD(0.001), Trials(50))
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable("run", "trial", "task", "weight", "aligned_weight")
	for run := range p.runs() {
		var trials []int
		var weights []float64
		tasks := len(p.config.Tasks)
		final, err := p.train(run, p.newRule, func(done int, net *Net) {
			for k := range tasks {
				trials, weights = append(trials, done), append(weights, float64(net.CueWeights(k)[0]))
			}
		})
		if err != nil {
			return frame.Failed(err)
		}
		sign := math.Copysign(1, float64(final.Input[task.Pixels][0]))
		for i, w := range weights {
			table.Add(run+1, trials[i], i%tasks+1, w, sign*w)
		}
	}
	return table.Frame()
}
