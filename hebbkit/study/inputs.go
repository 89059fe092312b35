package study

import (
	"math"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/sweep"
)

// onePlan serves what needs only the task or the inputs.
func onePlan(settings []sweep.Setting) (*sweep.Plan, error) {
	return sweep.One(settings, sweep.ModelNamed("hebbian"), sweep.Blocked)
}

// Conditions has a row per task and stimulus, with the reward for accepting it and the choices of two ideal learners:
// factorised, who has the right boundary for each task, and linear, who uses one boundary for all.
// The details are at hebbkit.Conditions.
func Conditions(settings ...sweep.Setting) dataframe.DataFrame {
	p, err := onePlan(settings)
	if err != nil {
		return frame.Failed(err)
	}
	tasks := p.Network.Design
	factorised := analysis.Factorised(tasks)
	linear := analysis.Linear(tasks)
	table := frame.NewTable("task", "x", "y", "reward", "factorised", "linear")
	for index, reward := range tasks.Rewards() {
		c := tasks.At(index)
		table.Add(c.Task, c.X, c.Y, reward, factorised[index], linear[index])
	}
	return table.Frame()
}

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

// InputPCA analyses the inputs of the Hebbian model.
// The details are at hebbkit.InputPCA.
func InputPCA(settings ...sweep.Setting) Components {
	p, err := onePlan(settings)
	if err != nil {
		return Components{frame.Failed(err), frame.Failed(err), frame.Failed(err)}
	}
	pca := analysis.PCA(p.Network.TestInputs())
	variances := frame.NewTable("component", "variance", "explained", "cue_share")
	for i, share := range pca.Explained() {
		cue := 0.0
		for _, w := range pca.Axes[i][p.Network.Pixels():] {
			cue += w * w
		}
		variances.Add(i+1, pca.Variances[i], share, tidy(cue))
	}
	scores := frame.NewTable("task", "x", "y", "pc1", "pc2", "pc3")
	for index, s := range pca.Scores {
		c := p.Network.Design.At(index)
		scores.Add(c.Task, c.X, c.Y, tidy(s[0]), tidy(s[1]), tidy(s[2]))
	}
	loadings := frame.NewTable("input", "pc1", "pc2", "pc3")
	for i := range p.Network.Inputs() {
		loadings.Add(inputName(p.Network, i), tidy(pca.Axes[0][i]), tidy(pca.Axes[1][i]), tidy(pca.Axes[2][i]))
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

// OjaUnit trains single linear units by Oja's rule alone, on interleaved, centred inputs, as in the paper's
// Figure 4C: CueScale(5), Eta(0.04), WeightSD(0.001) and Trials(50) unless others are given.
// The details are at hebbkit.OjaUnit.
func OjaUnit(settings ...sweep.Setting) dataframe.DataFrame {
	p, err := sweep.One(settings, sweep.ModelNamed("all-input-oja"), sweep.Interleaved,
		sweep.Hidden.Of(1), sweep.Rate.Of(0), sweep.CueScale.Of(5), sweep.Eta.Of(0.04),
		sweep.WeightSD.Of(0.001), sweep.Trials.Of(50))
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable("run", "trial", "task", "weight", "aligned_weight")
	for run := range p.Runs {
		var trials []int
		var weights []float64
		tasks := p.Network.Design.Tasks()
		final, err := p.Train(run, p.AtCheckpoints(run, nil, func(done int, net *network.Net) {
			for k := range tasks {
				trials, weights = append(trials, done), append(weights, float64(net.CueWeights(k)[0]))
			}
		}))
		if err != nil {
			return frame.Failed(err)
		}
		sign := math.Copysign(1, float64(final.CueWeights(tasks)[0][0]))
		for i, w := range weights {
			table.Add(run+1, trials[i], i%tasks+1, w, sign*w)
		}
	}
	return table.Frame()
}
