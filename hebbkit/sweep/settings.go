package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/task"
)

// Settings hold one value of everything that a user can choose. Package hebbkit documents each.
type Settings struct {
	Model      Model
	Curriculum Curriculum // of a trial-by-trial network
	Benchmark  Benchmark  // of a minibatch network

	Runs, Seed, Checkpoints, Hidden  int
	Rate, CueNoise, Penalty, Damping float64

	Trials                                       int
	Angles                                       Degrees
	Centring                                     Centring
	CueScale, Alpha, Eta                         float64
	WeightSD, ReadoutSD, HiddenBias, Temperature float64
	Stimuli                                      Stimuli
	InputScale                                   float64
	TestCue, Silenced                            string
	Params                                       map[string]float64 // of the rule

	Epochs, Batch, PerClass, Layers, Rotator int
	Aperture, Dropout, WeightPenalty         float64
	Buffer, Pretrained                       int
	Convolutions                             Channels
	Filters, Gain, Schedule                  string
	Encoder, Context, ScoredOn               string
}

const (
	maxTasks = 26
	// huge bounds the settings that have no natural limit, far inside float32's range.
	huge = 1e12
)

// The fields of [Settings], in the order in which frames show them.
var (
	model         = newField("model", func(s *Settings) *Model { return &s.Model })
	curriculum    = newField("curriculum", func(s *Settings) *Curriculum { return &s.Curriculum })
	benchmark     = newField("benchmark", func(s *Settings) *Benchmark { return &s.Benchmark })
	Runs          = number("runs", 1, 100_000, func(s *Settings) *int { return &s.Runs })
	Seed          = number("seed", 0, math.MaxInt, func(s *Settings) *int { return &s.Seed })
	Trials        = number("trials", 1, 1e9, func(s *Settings) *int { return &s.Trials })
	angles        = newField("angles", func(s *Settings) *Degrees { return &s.Angles })
	stimuli       = newField("stimuli", func(s *Settings) *Stimuli { return &s.Stimuli })
	InputScale    = number("input_scale", 1e-300, 1e300, func(s *Settings) *float64 { return &s.InputScale })
	Epochs        = number("epochs", 1, 1e6, func(s *Settings) *int { return &s.Epochs })
	Batch         = number("batch", 1, 1e6, func(s *Settings) *int { return &s.Batch })
	PerClass      = number("per_class", 1, math.MaxInt32, func(s *Settings) *int { return &s.PerClass })
	Pretrained    = number("pretrained", 0, backgroundClasses, func(s *Settings) *int { return &s.Pretrained })
	convolutions  = newField("convolutions", func(s *Settings) *Channels { return &s.Convolutions })
	Filters       = newField("filters", func(s *Settings) *string { return &s.Filters })
	Layers        = number("layers", 0, 100, func(s *Settings) *int { return &s.Layers })
	Hidden        = number("hidden", 1, 100_000, func(s *Settings) *int { return &s.Hidden })
	Rotator       = number("rotator", 1, 1e6, func(s *Settings) *int { return &s.Rotator })
	Encoder       = newField("encoder", func(s *Settings) *string { return &s.Encoder })
	Context       = newField("context", func(s *Settings) *string { return &s.Context })
	CueScale      = number("cue_scale", 0, huge, func(s *Settings) *float64 { return &s.CueScale })
	centring      = newField("centring", func(s *Settings) *Centring { return &s.Centring })
	CueNoise      = number("cue_noise", 0, huge, func(s *Settings) *float64 { return &s.CueNoise })
	Alpha         = number("alpha", 0, 1, func(s *Settings) *float64 { return &s.Alpha })
	TestCue       = newField("test_cue", func(s *Settings) *string { return &s.TestCue })
	Rate          = number("rate", 0, huge, func(s *Settings) *float64 { return &s.Rate })
	Eta           = number("eta", 0, huge, func(s *Settings) *float64 { return &s.Eta })
	Penalty       = number("penalty", 0, huge, func(s *Settings) *float64 { return &s.Penalty })
	Damping       = number("damping", 1e-6, huge, func(s *Settings) *float64 { return &s.Damping })
	Gain          = newField("gain", func(s *Settings) *string { return &s.Gain })
	Schedule      = newField("schedule", func(s *Settings) *string { return &s.Schedule })
	Buffer        = number("buffer", 1, 1e6, func(s *Settings) *int { return &s.Buffer })
	Aperture      = number("aperture", 1e-6, 1e6, func(s *Settings) *float64 { return &s.Aperture })
	Dropout       = number("dropout", 0, 0.99, func(s *Settings) *float64 { return &s.Dropout })
	WeightPenalty = number("weight_penalty", 0, huge, func(s *Settings) *float64 { return &s.WeightPenalty })
	WeightSD      = number("weight_sd", 0, huge, func(s *Settings) *float64 { return &s.WeightSD })
	ReadoutSD     = number("readout_sd", 0, huge, func(s *Settings) *float64 { return &s.ReadoutSD })
	HiddenBias    = number("hidden_bias", -huge, huge, func(s *Settings) *float64 { return &s.HiddenBias })
	Temperature   = number("temperature", 0, huge, func(s *Settings) *float64 { return &s.Temperature })
	silenced      = newField("silenced", func(s *Settings) *string { return &s.Silenced })
	ScoredOn      = newField("scored_on", func(s *Settings) *string { return &s.ScoredOn })
	Checkpoints   = number("checkpoints", 1, 100_000, func(s *Settings) *int { return &s.Checkpoints })
)

// A Centring is a setting: it says which inputs have their mean subtracted.
type Centring string

// The ways to centre.
const (
	Uncentred  Centring = "none"
	CueCentred Centring = "cue"
	AllCentred Centring = "all"
)

func (c Centring) String() string { return string(c) }

func (c Centring) option() option {
	o := centring.Of(c).option()
	if c.mode() < 0 {
		o.err = fmt.Errorf("unknown centring %q: choose none, cue or all", string(c))
	}
	return o
}

func (c Centring) mode() task.Centring {
	return task.Centring(slices.Index([]Centring{
		task.Uncentred:  Uncentred,
		task.CueCentred: CueCentred,
		task.AllCentred: AllCentred,
	}, c))
}

// Degrees are the directions of some tasks.
type Degrees []float64

// Angles is the setting for the tasks in these directions.
func Angles(degrees ...float64) Setting { return Degrees(slices.Clone(degrees)) }

func (a Degrees) option() option {
	o := angles.Of(a).option()
	if len(a) == 0 || len(a) > maxTasks {
		o.err = fmt.Errorf("angles: give one for each of 1 to %d tasks, not %d", maxTasks, len(a))
	}
	for _, angle := range a {
		o.err = cmp.Or(o.err, within("angles", angle, -720, 720))
	}
	return o
}

func (a Degrees) String() string {
	parts := make([]string, len(a))
	for i, degrees := range a {
		parts[i] = strconv.FormatFloat(degrees, 'g', 6, 64) + "°"
	}
	return strings.Join(parts, " ")
}

// Steps returns n evenly spaced values, for a sweep: Alpha(Steps(0, 0.95, 20)...).
// The details are at hebbkit.Steps.
func Steps(first, last float64, n int) []float64 {
	if n < 2 || n > maxGroups {
		return nil
	}
	steps := make([]float64, n)
	for i := range steps {
		// Rounding makes the third of 0, 0.05, … the 0.1 that a reader would type.
		steps[i] = rounded(first+(last-first)*float64(i)/float64(n-1), 12)
	}
	return steps
}

func rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // of its own output
	return v
}
