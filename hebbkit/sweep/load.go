package sweep

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/npy"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

// open reads a file's settings, and then has read take what it needs.
func open(path string, read func(*archiveReader, contents) error) error {
	file, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	switch {
	case file.Comment == npy.FrameFormat:
		return errors.New("it holds a frame, which ReadCSV reads")
	case !strings.HasPrefix(file.Comment, "hebbkit "):
		return errors.New("it holds no networks that Save wrote")
	case file.Comment != npy.NetworksFormat:
		return fmt.Errorf("its format is %q, and this release reads %q", file.Comment, npy.NetworksFormat)
	}
	a := &archiveReader{Reader: &file.Reader}
	var c contents
	text, _ := take[uint8](a, "settings", -1)
	if a.err != nil || json.Unmarshal(text, &c) != nil || len(c.Groups) == 0 || slices.Contains(c.Groups, nil) {
		return cmp.Or(a.err, errors.New("it is damaged: its settings cannot be read"))
	}
	return read(a, c)
}

// Load reads what [Save] wrote, and whether that was under the paper's conventions.
func Load(path string) (plans []*Plan, published bool, err error) {
	err = open(path, func(a *archiveReader, c contents) error {
		published = c.Published
		plans, err = takePlans(a, c)
		return err
	})
	return plans, published, err
}

func takePlans(a *archiveReader, c contents) (plans []*Plan, err error) {
	stimuli := map[shown]Stimuli{}
	for i, e := range c.Groups {
		if _, read := stimuli[e.Stimuli]; !read {
			stimuli[e.Stimuli] = takeStimuli(a, e.Stimuli)
		}
		p, err := e.plan(stimuli[e.Stimuli])
		err = cmp.Or(a.err, err)
		if err == nil {
			err = CheckMemory(append(plans, p))
		}
		if err != nil {
			return nil, err
		}
		p.stored = p.takeRuns(a, fmt.Sprint("group", i+1, "/"), e.OwnForward)
		if a.err != nil {
			return nil, a.err
		}
		plans = append(plans, p)
	}
	return plans, nil
}

func takeStimuli(a *archiveReader, s shown) Stimuli {
	if s.Arrays == "" {
		return Blobs
	}
	values, shape := take[float64](a, s.Arrays+"values", -1, -1)
	if a.err != nil {
		return Blobs
	}
	labels, _ := take[int64](a, s.Arrays+"labels", shape[0], 3)
	var x, y []float64
	var exemplars []task.Exemplar
	for label := range slices.Chunk(labels, 3) {
		x, y = append(x, float64(label[0])), append(y, float64(label[1]))
		exemplars = append(exemplars, task.Exemplar{HeldOut: label[2] != 0, Values: values[:shape[1]]})
		values = values[shape[1]:]
	}
	read, err := task.NewStimuli(x, y, exemplars)
	if err == nil {
		read.Side = s.Side
	}
	return Shown(s.Name, read, err)
}

// plan passes a file's settings through the checks that a user's get.
func (e *entry) plan(shown Stimuli) (*Plan, error) {
	m := ModelNamed(e.Model)
	if e.Rule != "" {
		m.name, m.custom = e.Rule, true
	}
	settings := []Setting{m, e.Curriculum.curriculum(), shown}
	for _, f := range fields {
		if value, ok := e.Settings[f.String()]; ok {
			settings = append(settings, f.parse(value))
		}
	}
	for name, value := range e.Params {
		settings = append(settings, Param(name, value))
	}
	options, err := gather(settings)
	if err != nil {
		return nil, err
	}
	p := &Plan{Given: e.Given, chosen: map[field]any{}}
	for _, o := range options {
		p.chosen[o.field] = o.values[0]
	}
	if e.Before == nil {
		err = p.planNetwork(false)
	} else {
		p.before, err = e.Before.plan(shown)
	}
	if e.Before != nil && err == nil {
		if !e.NewRule {
			delete(p.chosen, model)
		}
		err = p.follow(p.before)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(e.Params)) {
		if m.lost() { // it has no struct to declare them
			p.choose(param(name))
		}
	}
	outside := func(unit int) bool { return unit < 0 || unit >= p.Layers*p.Hidden }
	p.Network.Silenced = e.Silenced
	if e.Silenced != nil && (len(e.Silenced) != p.Runs || slices.ContainsFunc(slices.Concat(e.Silenced...), outside)) {
		return nil, errors.New("it is damaged: its silenced units do not fit its networks")
	}
	return p, nil
}

func (o order) curriculum() Curriculum {
	c := Curriculum{order: task.Curriculum{Interleaved: o.Interleaved}}
	switch {
	case o.Trials != nil:
		c = o.given()
	case o.BlockLength != 0:
		c = Blocks(o.BlockLength)
	case o.Sequence != nil:
		c = Sequence(o.Sequence...)
	}
	c.name = o.Name
	return c
}

func (o order) given() Curriculum {
	if len(o.Trials) == 0 || slices.ContainsFunc(o.Trials, func(trials [][3]int) bool { return len(trials) == 0 }) {
		return badCurriculum(errors.New("it is damaged: an order has no trials"))
	}
	var script Script
	for _, trials := range o.Trials {
		conditions := make([]task.Condition, len(trials))
		for t, at := range trials {
			conditions[t] = task.Condition{Task: at[0], X: at[1], Y: at[2]}
		}
		script.Orders = append(script.Orders, conditions)
	}
	return Given(o.Name, script, nil)
}

func (p *Plan) takeRuns(a *archiveReader, prefix string, ownForward bool) *stored {
	c, s := p.Network, &stored{inFile: true, curves: make([]Curve, p.Runs)}
	flat := make([][]float32, p.Runs)
	for _, part := range parts(c) {
		values, _ := take[float32](a, prefix+part.name, append([]int{p.Runs}, part.shape...)...)
		for run := range len(values) / part.size() {
			flat[run] = append(flat[run], values[run*part.size():][:part.size()]...)
		}
	}
	conditions, tasks := c.Design.Conditions(), c.Design.Tasks()
	var logits []float64
	var activity []float32
	if ownForward {
		logits, _ = take[float64](a, prefix+"logits", p.Runs, c.Rounds(), conditions)
		activity, _ = take[float32](a, prefix+"activity", p.Runs, c.Depth(), conditions, c.Hidden)
	}
	of, _ := take[int64](a, prefix+"curve_run", -1)
	trials, _ := take[int64](a, prefix+"curve_trial", len(of))
	correlation, _ := take[float64](a, prefix+"curve_cue_correlation", len(of))
	accuracy, _ := take[float64](a, prefix+"curve_accuracy", len(of), tasks)
	selective, _ := take[float64](a, prefix+"curve_selective", len(of), c.Depth(), tasks)
	if a.err == nil && (slices.Min(of) < 1 || slices.Max(of) > int64(p.Runs)) {
		a.err = errors.New("it is damaged: its learning curves do not fit its runs")
	}
	if a.err != nil {
		return nil
	}
	for run, values := range flat {
		s.weights = append(s.weights, network.Unflatten(values, c.Inputs(), c.Hidden))
		if ownForward {
			s.weights[run].Own = c.NewResponse(share(logits, run, p.Runs), share(activity, run, p.Runs))
		}
	}
	for row, run := range of {
		curve := &s.curves[run-1]
		curve.Trials = append(curve.Trials, int(trials[row]))
		curve.Correlation = append(curve.Correlation, correlation[row])
		curve.Accuracy = append(curve.Accuracy, share(accuracy, row, len(of))...)
		curve.Selective = append(curve.Selective, share(selective, row, len(of))...)
	}
	return s
}

// share is the i-th of n equal parts.
func share[T any](values []T, i, n int) []T { return values[i*(len(values)/n):][:len(values)/n] }
