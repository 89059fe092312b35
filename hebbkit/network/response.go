package network

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/vec"
	"hebbkit.local/hebbkit/task"
)

// A Response is what a network does in every test condition. The zero value is ready for [Net.Test].
type Response struct {
	// Logits has one for each condition, in each round of the test. There are
	// several rounds if there are several exemplars, or the cue is sluggish. A
	// stimulus that has run out of exemplars has NaN.
	Logits []float64
	// NoActivity is true of a [Forwarder] that left the hidden layers at 0 throughout.
	NoActivity bool

	conditions, units, width int
	hidden                   []float32 // by layer, then condition: the mean over the rounds
	zeros                    []float32
	ones, xs, ys             []float32 // by stimulus
}

// Rounds is the number of times that the test goes through the conditions.
func (c Config) Rounds() int {
	const sluggish = 8 // enough to average over what came before
	most := len(slices.MaxFunc(c.inputs().Test, func(a, b []int) int { return len(a) - len(b) }))
	if c.TestAlpha > 0 {
		return (sluggish + most - 1) / most * most
	}
	return most
}

// TestOrder returns the condition indices of a run's test trials: each round is a shuffle of them all.
func (c Config) TestOrder(run int) (order []int) {
	for _, index := range (task.Curriculum{Interleaved: true}).Trials(c.Design,
		c.Rounds()*c.Design.Conditions(), run, c.Random(run, "test")) {
		order = append(order, index)
	}
	return order
}

// NewResponse returns a response with the given logits, and activity by layer, condition and unit. Either may be nil.
func (c Config) NewResponse(logits []float64, activity []float32) *Response {
	r := &Response{
		Logits:     make([]float64, c.Rounds()*c.Design.Conditions()),
		conditions: c.Design.Conditions(),
		units:      c.Hidden,
		width:      vec.Padded(c.Hidden),
	}
	r.hidden, r.zeros = make([]float32, c.Depth()*r.conditions*r.width), make([]float32, r.width)
	for s := range c.Design.Stimuli() {
		at := c.Design.At(s)
		r.ones, r.xs, r.ys = append(r.ones, 1), append(r.xs, float32(at.X)), append(r.ys, float32(at.Y))
	}
	copy(r.Logits, logits)
	for row := range len(activity) / r.units {
		copy(r.hidden[row*r.width:], activity[row*r.units:][:r.units])
	}
	r.NoActivity = activity != nil && math.IsNaN(float64(activity[0]))
	return r
}

// Test fills in the response, reusing its memory. The network learns nothing.
func (n *Net) Test(r *Response) {
	if r.Logits == nil {
		*r = *n.config.NewResponse(nil, nil)
	}
	if n.own == nil && n.config.TestAlpha == 0 {
		n.aside(func() { n.testEach(r) })
		return
	}
	order := n.config.TestOrder(n.run)
	n.Answer(order, func(trial *Trial, logit float32) {
		r.add(n, trial.Number/r.conditions, order[trial.Number], logit)
	})
	r.NoActivity = n.own != nil && !slices.ContainsFunc(r.hidden, func(h float32) bool { return h != 0 })
}

// testEach shares an exemplar's drive among the tasks.
func (n *Net) testEach(r *Response) {
	for s, exemplars := range n.inputs.Test {
		for round := range len(r.Logits) / r.conditions {
			if round >= len(exemplars) {
				for k := range n.cues {
					r.Logits[round*r.conditions+k*len(r.ones)+s] = math.NaN()
				}
				continue
			}
			probe := n.probes[exemplars[round]]
			cue := len(probe) - 1 - len(n.cues)
			vec.Combine(n.u, n.drive(exemplars[round]), probe[:cue], n.summed)
			for k, values := range n.cues {
				copy(probe[cue:], values)
				r.add(n, round, k*len(r.ones)+s,
					n.upwards(vec.Forward(n.hidden, n.u, probe[cue:], n.cueRows(), n.readout)))
			}
		}
	}
}

// add keeps a running mean of the activity.
func (r *Response) add(n *Net, round, index int, logit float32) {
	r.Logits[round*r.conditions+index] = float64(logit)
	for layer := range n.Layers() {
		mean, now := r.hidden[(layer*r.conditions+index)*r.width:][:r.width], n.activity[layer*r.width:][:r.width]
		if round == 0 {
			copy(mean, now)
			continue
		}
		share := 1 / float32(round+1)
		vec.Outer(mean, []float32{-share}, mean)
		vec.Outer(mean, []float32{share}, now)
	}
}

// Answer gives the network test trials, by their condition indices, and tells
// visit of each logit. A condition's exemplars take turns. The network learns nothing.
func (n *Net) Answer(order []int, visit func(trial *Trial, logit float32)) {
	cue := n.newCueSignal(n.config.TestAlpha, 0, slices.Repeat([]bool{true}, len(n.cues)))
	conditions, trial := n.conditions(), &Trial{Cue: cue.value}
	shown := make([]int, len(conditions))
	n.aside(func() {
		for t, index := range order {
			exemplars := n.inputs.Test[index%len(n.inputs.Test)]
			trial.Number, trial.Condition, trial.exemplar = t, conditions[index], exemplars[shown[index]%len(exemplars)]
			trial.Pixels = n.exemplar(trial.exemplar)
			shown[index]++
			cue.advance(trial.Task)
			clear(n.activity)
			visit(trial, n.answer(trial))
		}
	})
}

func (n *Net) conditions() []task.Condition {
	conditions := make([]task.Condition, n.config.Design.Conditions())
	for index := range conditions {
		conditions[index] = n.config.Design.At(index)
	}
	return conditions
}

// Activity returns a hidden layer's response by condition, then unit. It is NaN if there is none. Layers count from 1.
func (r *Response) Activity(layer int) [][]float64 {
	activity := slices.Collect(slices.Chunk(make([]float64, r.conditions*r.units), r.units))
	for index := range activity {
		for j, h := range r.hidden[((layer-1)*r.conditions+index)*r.width:][:r.units] {
			activity[index][j] = float64(h)
			if r.NoActivity {
				activity[index][j] = math.NaN()
			}
		}
	}
	return activity
}

// Moments are Σh, Σh·x, Σh·y and Σh² over the stimuli of a task, for each unit of a layer.
type Moments struct{ H, HX, HY, HH []float32 }

// Sum fills in the moments, reusing their memory.
func (r *Response) Sum(m *Moments, layer, taskNumber int) {
	if m.H == nil {
		*m = Moments{slices.Clone(r.zeros), slices.Clone(r.zeros), slices.Clone(r.zeros), slices.Clone(r.zeros)}
	}
	first := (layer-1)*r.conditions + (taskNumber-1)*len(r.ones)
	hidden := r.hidden[first*r.width:][:len(r.ones)*r.width]
	vec.Combine(m.H, r.zeros, r.ones, hidden)
	vec.Combine(m.HX, r.zeros, r.xs, hidden)
	vec.Combine(m.HY, r.zeros, r.ys, hidden)
	vec.Squares(m.HH, hidden)
}
