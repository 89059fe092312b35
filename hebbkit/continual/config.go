package continual

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/dataset/features"
)

// A Method is a way to learn a new task without losing the old ones.
type Method string

// The methods.
const (
	OWM         Method = "owm"          // steps avoid the directions of past mean inputs
	CAB         Method = "cab"          // steps avoid the conceptor of each finished task
	EWC         Method = "ewc"          // weights are tied to their value after every task, by Fisher information
	OnlineEWC   Method = "online-ewc"   // the same, tied to the last task only
	SI          Method = "si"           // weights are tied by how much they lowered the loss
	Replay      Method = "replay"       // each batch is doubled with examples from a small buffer
	NearestMean Method = "nearest-mean" // no gradient: an example gets the class whose mean is nearest
	SGD         Method = "sgd"          // no protection
	Joint       Method = "joint"        // all tasks mixed together: the ceiling
)

// Methods lists every method.
func Methods() []Method {
	return []Method{OWM, CAB, EWC, OnlineEWC, SI, Replay, NearestMean, SGD, Joint}
}

// A Benchmark is a way to make tasks from a data set.
type Benchmark string

// The benchmarks. In all of them the tasks share one output layer.
const (
	Disjoint  Benchmark = "disjoint"  // each task has its own classes
	Shuffled  Benchmark = "shuffled"  // each task after the first has its own order of features
	Questions Benchmark = "questions" // each task asks about one attribute, through the CDP module
)

// A Context says what the CDP module is told about the question.
type Context string

// The contexts.
const (
	Cued       Context = "cued"       // each question has its own context vector
	Uncued     Context = "none"       // every question has the same one
	CueDropped Context = "noise-only" // cued in training; only the noise at test
)

// ByLayer is a value for the first layer of weights, those in the middle, and the last.
type ByLayer struct{ First, Middle, Last float64 }

func (b ByLayer) at(layer, layers int) float64 {
	switch layer {
	case layers - 1:
		return b.Last
	case 0:
		return b.First
	}
	return b.Middle
}

// Config is everything that decides a run, apart from the data.
type Config struct {
	Benchmark Benchmark
	Method    Method
	Tasks     int // 0 means one for each class or attribute
	Seed      uint64
	PerClass  int  // training examples kept of each class or answer; 0 keeps all
	Validate  bool // hold out a sixth of the training data, and score on that
	Checks    int  // scorings in all; up to 20 tasks each get at least one

	Convolutions       []int   // channels of each block
	Kernel             int     // the side of a patch
	ConvolutionGain    float64 // weights start within ± this over the root of a patch's size
	ConvolutionDropout float64
	FrozenConvolutions bool

	Hidden     []int   // ReLU units in each hidden layer
	FixedBias  bool    // otherwise a bias is the weight of a constant input
	HiddenBias float64 // fixed biases are drawn from 0 to this
	Gaussian   bool    // dense weights start normal, not uniform
	Epochs     int     // passes over each task
	Batch      int
	Rate       float64
	Momentum   float64
	Clip       float64 // greatest norm of a layer's gradient; 0 means no limit
	JointClip  bool    // Clip limits all layers' steps together instead, after their projection
	Restart    bool    // momentum starts again with each task
	Penalty    float64 // the loss gains Penalty·Σ‖W‖
	Dropout    float64

	Alpha, Decay     ByLayer // OWM: α is Alpha·Decay^progress within a task
	ConvolutionDecay float64 // their Decay
	DecayByEpoch     bool    // progress is through the epoch instead
	// Exact has OWM or joint training fit the output by recursive least squares, in one pass, and leave the rest fixed.
	Exact    bool
	Buffer   int     // replay: examples kept
	Aperture float64 // CAB
	Strength float64 // EWC, online EWC and SI: λ in ½λ·Σ importance·(w − w*)²
	Gamma    float64 // online EWC: the share of old importance kept at each task

	Rotator      int // CDP: units in the rotator
	TrainEncoder bool
	Context      Context
	Noise        float64 // standard deviation of the context's noise, relative to its own
}

// Limits that keep a slip of the finger from becoming an endless run.
const (
	maxTasks  = 10_000
	maxCount  = 1_000_000
	maxLayers = 100
)

// Check reports every setting that is out of range.
func (c Config) Check() error {
	var problems []error
	need := func(ok bool, format string, args ...any) {
		if !ok {
			problems = append(problems, fmt.Errorf(format, args...))
		}
	}
	count := func(name string, n, least, most int) {
		need(least <= n && n <= most, "%s must be from %d to %d, not %d", name, least, most, n)
	}
	positive := func(name string, values ...float64) {
		i := slices.IndexFunc(values, func(v float64) bool { return !(v > 0 && v < math.MaxFloat32) })
		need(i < 0, "%s must be a number above 0, not %v", name, values[max(i, 0)])
	}
	below := func(name string, v, limit float64) {
		need(v >= 0 && v < limit, "%s must be at least 0 and below %g, not %v", name, limit, v)
	}
	need(slices.Contains(Methods(), c.Method), "unknown method %q; choose from %v", c.Method, Methods())
	need(slices.Contains([]Benchmark{Disjoint, Shuffled, Questions}, c.Benchmark), "unknown benchmark %q", c.Benchmark)
	need(c.Benchmark != Shuffled || c.Tasks != 0, "say how many shuffled tasks to make")
	count("tasks", c.Tasks, 0, maxTasks)
	count("examples per class", c.PerClass, 0, math.MaxInt32)
	count("checks", c.Checks, 0, maxCount)
	count("epochs", c.Epochs, 1, maxCount)
	count("batch", c.Batch, 1, maxCount)
	count("hidden layers", len(c.Hidden), 0, maxLayers)
	for _, units := range c.Hidden {
		count("hidden units", units, 1, maxCount)
	}
	positive("rate", c.Rate)
	below("momentum", c.Momentum, 1)
	below("dropout", c.Dropout, 1)
	below("clip", c.Clip, 1e30)
	below("penalty", c.Penalty, 1e30)
	below("strength", c.Strength, 1e30)
	need(c.Gamma >= 0 && c.Gamma <= 1, "gamma must be from 0 to 1, not %v", c.Gamma)
	for _, channels := range c.Convolutions {
		count("channels", channels, 1, 4096)
		count("the kernel's side", c.Kernel, 2, 3)
	}
	if c.Method == OWM && len(c.Convolutions) > 0 {
		positive("alpha's decay in convolutions", c.ConvolutionDecay)
	}
	below("dropout in convolutions", c.ConvolutionDropout, 1)
	need(!c.Exact || (c.Method == OWM || c.Method == Joint) && !c.TrainEncoder,
		"only OWM and joint training have the RLS gain, and with a fixed encoder")
	need(!c.Exact || c.Batch <= 2000,
		"with the RLS gain a batch may have at most 2000 examples; its size does not change the result")
	need(c.Method != NearestMean || !c.TrainEncoder, "the nearest mean cannot train the encoder")
	if c.Method == Replay {
		count("buffer", c.Buffer, 1, maxCount)
	}
	if c.Method == OWM || c.Exact {
		positive("alpha", c.Alpha.First, c.Alpha.Middle, c.Alpha.Last)
		positive("alpha's decay", c.Decay.First, c.Decay.Middle, c.Decay.Last)
	}
	if c.Method == CAB {
		positive("aperture", c.Aperture)
	}
	if c.Benchmark == Questions {
		count("rotator units", c.Rotator, 1, maxCount)
		below("noise", c.Noise, 1e6)
		need(slices.Contains([]Context{Cued, Uncued, CueDropped}, c.Context),
			"unknown context %q; choose %s, %s or %s", c.Context, Cued, Uncued, CueDropped)
		need(c.Context != CueDropped || c.Noise > 0, "a test on noise alone needs noise above 0")
	} else {
		need(c.Rotator == 0 && !c.TrainEncoder && c.Context == "" && c.Noise == 0,
			"the rotator, encoder, context and noise belong to questions, not to %s tasks", c.Benchmark)
	}
	return errors.Join(problems...)
}

// geometries has that of each convolution's input, for as many as the pictures allow.
func (c *Config) geometries(shape features.Shape) (all []geometry) {
	g := geometry{shape.Side, shape.Channels, c.Kernel}
	for _, channels := range c.Convolutions {
		if g.side < 2 {
			break
		}
		all = append(all, g)
		g.side, g.channels = g.windows(), channels
	}
	return all
}

// checksIn is the number of times that all tasks so far are scored during one.
// Up to 20 tasks each get at least one. More share the checks out, as one each would take cubic time.
func (c *Config) checksIn(task int) int {
	if checks := max(1, c.Checks); c.Tasks > max(checks, 20) {
		return (task+1)*checks/c.Tasks - task*checks/c.Tasks
	}
	return max(1, c.Checks/c.Tasks)
}
