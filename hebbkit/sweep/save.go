package sweep

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"hebbkit.local/hebbkit/internal/npy"
	"hebbkit.local/hebbkit/internal/version"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// contents is the array "settings" of a file of networks, as JSON. docs/networks.md describes the format.
type contents struct {
	Format    string   `json:"format"`
	MadeBy    string   `json:"made_by,omitempty"`
	Published bool     `json:"as_published"`
	Groups    []*entry `json:"groups"`
}

// An entry describes a plan.
type entry struct {
	Model string `json:"model"`
	// Rule names a rule of the user's, and OwnForward says whether it had its own forward pass.
	Rule       string `json:"rule,omitempty"`
	OwnForward bool   `json:"own_forward,omitempty"`
	Curriculum order  `json:"curriculum"`
	// Settings has all that apply, by their names in frames, and Given names those that the user chose.
	Settings map[string]json.RawMessage `json:"settings"`
	Params   map[string]float64         `json:"params,omitempty"`
	Given    []string                   `json:"given"`
	Stimuli  shown                      `json:"stimuli"`
	Silenced [][]int                    `json:"silenced_units,omitempty"`
	// Before is any earlier training. Its rule went on unless NewRule is set.
	Before  *entry `json:"before,omitempty"`
	NewRule bool   `json:"new_rule,omitempty"`
}

type order struct {
	Name        string `json:"name"`
	Interleaved bool   `json:"interleaved,omitempty"`
	BlockLength int    `json:"block_length,omitempty"`
	Sequence    []int  `json:"sequence,omitempty"`
	// Trials has each order's trials, as task, x and y.
	Trials [][][3]int `json:"trials,omitempty"`
}

type shown struct {
	Name string `json:"name"`
	// Arrays is the prefix of the exemplars' arrays. The blobs have none.
	Arrays string `json:"arrays,omitempty"`
	Side   int    `json:"side,omitempty"`
}

// Save writes the plans' networks, with their learning curves, as a .npz file.
func Save(w io.Writer, plans []*Plan, published bool) error {
	weights, err := Weights(plans)
	if err != nil {
		return err
	}
	curves, err := Curves(plans)
	if err != nil {
		return err
	}
	a := &archiveWriter{Writer: zip.NewWriter(w)}
	c := contents{Format: npy.NetworksFormat, MadeBy: version.Maker, Published: published}
	stimuli := map[string]string{}
	for i, p := range plans {
		if s := p.Network.Stimuli; s != nil && stimuli[s.GoString()] == "" {
			stimuli[s.GoString()] = fmt.Sprint("stimuli", len(stimuli)+1, "/")
			putStimuli(a, stimuli[s.GoString()], s)
		}
		e := p.describe(stimuli[p.Network.Stimuli.GoString()])
		e.OwnForward = weights[i][0].Own != nil
		c.Groups = append(c.Groups, e)
		p.putRuns(a, fmt.Sprint("group", i+1, "/"), weights[i], curves[i])
	}
	text, err := json.Marshal(c)
	put(a, "settings", text, len(text))
	return cmp.Or(err, a.err, a.SetComment(npy.NetworksFormat), a.Close())
}

func (p *Plan) describe(stimulusArrays string) *entry {
	c := p.Network.Curriculum
	e := &entry{
		Model:    p.Model.preset,
		Rule:     p.Model.name,
		Params:   p.Params,
		Given:    p.Given,
		Settings: map[string]json.RawMessage{},
		Curriculum: order{
			Name:        p.Curriculum.name,
			Interleaved: c.Interleaved,
			BlockLength: c.BlockLength,
			Sequence:    c.Sequence,
		},
		Stimuli:  shown{Name: p.Stimuli.Name, Arrays: stimulusArrays, Side: p.Network.Shown().Side},
		Silenced: p.Network.Silenced,
	}
	for _, indices := range c.Orders {
		trials := make([][3]int, len(indices))
		for t, index := range indices {
			at := p.Network.Design.At(index)
			trials[t] = [3]int{at.Task, at.X, at.Y}
		}
		e.Curriculum.Trials = append(e.Curriculum.Trials, trials)
	}
	for _, f := range p.applies {
		if _, own := f.(param); !own && f != model && f != curriculum && f != stimuli {
			e.Settings[f.String()], _ = json.Marshal(f.get(&p.Settings)) // finite numbers and text
		}
	}
	if p.before != nil {
		e.Before = p.before.describe(stimulusArrays)
		e.NewRule = !p.keepsRule()
	}
	return e
}

func putStimuli(a *archiveWriter, prefix string, s *task.Stimuli) {
	var values []float64
	var labels []int64
	for _, e := range s.Exemplars {
		values = append(values, e.Values...)
		labels = append(labels, int64(s.X[e.Stimulus/len(s.Y)]), int64(s.Y[e.Stimulus%len(s.Y)]), 0)
		if e.HeldOut {
			labels[len(labels)-1] = 1
		}
	}
	put(a, prefix+"values", values, len(s.Exemplars), s.Width())
	put(a, prefix+"labels", labels, len(s.Exemplars), 3)
}

// A part is some rows of every run's weights, which make one array.
type part struct {
	name  string
	shape []int // after the runs
}

// parts are in the order of [network.Weights.Flat].
func parts(c network.Config) (all []part) {
	for layer, inputs := 1, c.Inputs(); layer <= c.Depth(); layer, inputs = layer+1, c.Hidden {
		all = append(all, part{fmt.Sprint("weights", layer), []int{inputs, c.Hidden}},
			part{fmt.Sprint("bias", layer), []int{c.Hidden}})
	}
	return append(all, part{"readout", []int{c.Hidden}}, part{"output_bias", nil})
}

func (p part) size() int {
	size := 1
	for _, n := range p.shape {
		size *= n
	}
	return size
}

func (p *Plan) putRuns(a *archiveWriter, prefix string, weights []network.Weights, curves []Curve) {
	c, runs := p.Network, len(weights)
	flat := make([][]float32, runs)
	for run, w := range weights {
		flat[run] = w.Flat()
	}
	for _, part := range parts(c) {
		values := make([]float32, 0, runs*part.size())
		for run, rest := range flat {
			values = append(values, rest[:part.size()]...)
			flat[run] = rest[part.size():]
		}
		put(a, prefix+part.name, values, append([]int{runs}, part.shape...)...)
	}
	conditions, tasks := c.Design.Conditions(), c.Design.Tasks()
	put(a, prefix+"inputs", slices.Concat(c.TestInputs()...), conditions, c.Inputs())
	put(a, prefix+"logits", slices.Concat(p.Logits(weights)...), runs, c.Rounds(), conditions)
	if weights[0].Own != nil {
		var activity []float32
		for _, w := range weights {
			for layer := range c.Depth() {
				activity = append(activity, converted[float32](slices.Concat(w.Own.Activity(layer+1)...))...)
			}
		}
		put(a, prefix+"activity", activity, runs, c.Depth(), conditions, c.Hidden)
	}

	var all Curve
	var of []int64
	for run, curve := range curves {
		of = append(of, slices.Repeat([]int64{int64(run + 1)}, len(curve.Trials))...)
		all.Trials = append(all.Trials, curve.Trials...)
		all.Correlation = append(all.Correlation, curve.Correlation...)
		all.Accuracy = append(all.Accuracy, curve.Accuracy...)
		all.Selective = append(all.Selective, curve.Selective...)
	}
	put(a, prefix+"curve_run", of, len(of))
	put(a, prefix+"curve_trial", converted[int64](all.Trials), len(of))
	put(a, prefix+"curve_cue_correlation", all.Correlation, len(of))
	put(a, prefix+"curve_accuracy", all.Accuracy, len(of), tasks)
	put(a, prefix+"curve_selective", all.Selective, len(of), c.Depth(), tasks)
}
