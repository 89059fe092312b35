package hebbkit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/task"
)

// A Setting replaces one of a model's defaults. [Train] takes one value of
// each setting, and [Sweep] any number. Models and curricula are settings too.
type Setting interface{ option() option }

// An option is a setting's values under the name of its column.
type option struct {
	name   string
	values []any
	err    error
}

func (o option) option() option { return o }

const (
	maxTasks = 26
	// huge bounds the settings that have no natural limit, far inside float32's range.
	huge = 1e12
)

func within[T int | float64](name string, low, high T, given []T) option {
	o := option{name: name}
	for _, v := range given {
		if v < low || v > high || math.IsNaN(float64(v)) {
			o.err = fmt.Errorf("%s = %v: it must be from %v to %v", name, v, low, high)
		}
		o.values = append(o.values, v)
	}
	return o
}

// Runs sets the number of networks trained, each from its own random start. The default is 50.
func Runs(n ...int) Setting { return within("runs", 1, 100_000, n) }

// Seed decides every random draw. The default is 1.
func Seed(seed ...int) Setting { return within("seed", 0, math.MaxInt, seed) }

// Trials sets the length of training. The default is 10,000.
func Trials(n ...int) Setting { return within("trials", 1, 1_000_000_000, n) }

// Checkpoints sets how often learning curves test the networks. The default is 200 times.
func Checkpoints(n ...int) Setting { return within("checkpoints", 1, 100_000, n) }

// Hidden sets the number of hidden units. The default is 100.
func Hidden(units ...int) Setting { return within("hidden", 1, 100_000, units) }

// Alpha sets the sluggishness α, the weight of the past in the task cue:
// cue(t) = (1 − α)·cue + α·cue(t − 1).
func Alpha(alpha ...float64) Setting { return within("alpha", 0, 1, alpha) }

// Eta sets η, the learning rate of the Hebbian step.
func Eta(eta ...float64) Setting { return within("eta", 0, huge, eta) }

// Rate sets the learning rate of gradient descent.
func Rate(rate ...float64) Setting { return within("rate", 0, huge, rate) }

// CueScale sets c, the value of the active cue unit before centring.
func CueScale(c ...float64) Setting { return within("cue_scale", 0, huge, c) }

// CueNoise adds Gaussian noise to the cue in training, with this standard
// deviation as a fraction of the cue's scale.
func CueNoise(sd ...float64) Setting { return within("cue_noise", 0, huge, sd) }

// WeightSD sets the standard deviation of the initial input weights. The default is 0.01.
func WeightSD(sd ...float64) Setting { return within("weight_sd", 0, huge, sd) }

// ReadoutSD sets the standard deviation of the initial readout weights.
func ReadoutSD(sd ...float64) Setting { return within("readout_sd", 0, huge, sd) }

// HiddenBias sets the bias of the hidden units, which only [ManualGating] learns.
func HiddenBias(bias ...float64) Setting { return within("hidden_bias", -huge, huge, bias) }

// Temperature sets the decision noise T: a network accepts with probability
// sigmoid(z/T). At 0 it accepts exactly when z > 0. Training is not affected.
func Temperature(t ...float64) Setting { return within("temperature", 0, huge, t) }

// Penalty sets λ, how firmly [EWC] and [SI] hold the weights that earlier tasks need.
func Penalty(lambda ...float64) Setting { return within("penalty", 0, huge, lambda) }

// Damping sets the α of [OWM]. The smaller it is, the sooner a direction is closed to learning.
func Damping(alpha ...float64) Setting { return within("damping", 1e-6, huge, alpha) }

// A Centring is a setting: it says which inputs have their mean subtracted.
type Centring string

// The paper's text describes CueCentred; its figures were made with AllCentred.
const (
	Uncentred  Centring = "none"
	CueCentred Centring = "cue"
	AllCentred Centring = "all"
)

func (c Centring) option() option {
	o := option{name: "centring", values: []any{c}}
	if c.mode() < 0 {
		o.err = fmt.Errorf("unknown centring %q: choose none, cue or all", string(c))
	}
	return o
}

func (c Centring) mode() task.Centring {
	return task.Centring(slices.Index([]Centring{task.Uncentred: Uncentred, task.CueCentred: CueCentred, task.AllCentred: AllCentred}, c))
}

type angles task.Set

// Angles defines the tasks, one per angle: the direction in which its reward
// grows, in degrees from the x axis. The paper's are Angles(0, 90), and those
// of experiment 1b are Angles(45, 135). Give it several times to sweep it.
func Angles(degrees ...float64) Setting {
	o := within("angles", -720, 720, degrees)
	if len(degrees) == 0 || len(degrees) > maxTasks {
		o.err = fmt.Errorf("angles: give one for each of 1 to %d tasks, not %d", maxTasks, len(degrees))
	}
	o.values = []any{angles(slices.Clone(degrees))}
	return o
}

func (a angles) String() string {
	parts := make([]string, len(a))
	for i, degrees := range a {
		parts[i] = strconv.FormatFloat(degrees, 'g', 6, 64) + "°"
	}
	return strings.Join(parts, " ")
}

// Steps returns n evenly spaced values, for a sweep: Alpha(Steps(0, 0.95, 20)...).
// It returns none unless n is from 2 to 10,000.
func Steps(first, last float64, n int) []float64 {
	if n < 2 || n > maxGroups {
		return nil
	}
	steps := make([]float64, n)
	for i := range steps {
		// Rounding makes the third of 0, 0.05, … the 0.1 that a reader would type.
		steps[i], _ = strconv.ParseFloat(strconv.FormatFloat(first+(last-first)*float64(i)/float64(n-1), 'g', 12, 64), 64)
	}
	return steps
}

// values holds one value of each setting, by name.
type values map[string]any

func (v values) int(name string) int { n, _ := v[name].(int); return n }

func (v values) float(name string) float64 { x, _ := v[name].(float64); return x }

// gather merges the settings that share a name, and reports the first bad one.
func gather(settings []Setting) ([]option, error) {
	var options []option
	for _, setting := range settings {
		if setting == nil {
			return nil, errors.New("a setting is nil")
		}
		o := setting.option()
		switch i := slices.IndexFunc(options, func(earlier option) bool { return earlier.name == o.name }); {
		case o.err != nil:
			return nil, o.err
		case len(o.values) == 0:
			return nil, fmt.Errorf("%s has no value", o.name)
		case i >= 0:
			options[i].values = slices.Concat(options[i].values, o.values)
		default:
			options = append(options, o)
		}
	}
	return options, nil
}

// single returns the one value of each setting.
func single(settings []Setting) (values, error) {
	options, err := gather(settings)
	chosen := values{}
	for _, o := range options {
		if len(o.values) > 1 {
			return nil, fmt.Errorf("%s has %d values, but only Sweep takes more than one", o.name, len(o.values))
		}
		chosen[o.name] = o.values[0]
	}
	return chosen, err
}
