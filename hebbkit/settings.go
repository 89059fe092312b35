package hebbkit

import (
	"hebbkit.local/hebbkit/sweep"
)

// A Setting replaces one of a model's defaults. [Train] takes one value of
// each setting, and [Sweep] any number. Models and curricula are settings too.
// The defaults given here are those of [Train]. Those of [Continual] follow the data, and its Settings lists them.
type Setting = sweep.Setting

// Runs sets the number of networks trained, each from its own random start. The default is 50, and 1 in [Continual].
func Runs(n ...int) Setting { return sweep.Runs.Of(n...) }

// Seed decides every random draw. The default is 1.
func Seed(seed ...int) Setting { return sweep.Seed.Of(seed...) }

// Trials sets the length of training. The default is 10,000.
func Trials(n ...int) Setting { return sweep.Trials.Of(n...) }

// Checkpoints sets how often learning curves test the networks. The default is 200 times.
func Checkpoints(n ...int) Setting { return sweep.Checkpoints.Of(n...) }

// Hidden sets the number of hidden units. The default is 100.
func Hidden(units ...int) Setting { return sweep.Hidden.Of(units...) }

// Layers sets the number of hidden layers, each of [Hidden] units. The default is 1.
func Layers(n ...int) Setting { return sweep.Layers.Of(n...) }

// Param sets a parameter of a [Rule]: an exported number of its struct, such as
// Decay or ReplayRate, which frames name decay and replay_rate.
func Param(name string, values ...float64) Setting { return sweep.Param(name, values...) }

// InputScale multiplies the stimuli. By default they are scaled to vary as much as the blobs do.
func InputScale(factor ...float64) Setting { return sweep.InputScale.Of(factor...) }

// The cue at test.
var (
	// ExactAtTest shows each test trial its own task's cue, as the paper does.
	ExactAtTest = Choice{Field: sweep.TestCue, Word: "exact"}
	// SluggishAtTest lets the cue linger by [Alpha] at test too, where the tasks come in random order.
	SluggishAtTest = Choice{Field: sweep.TestCue, Word: "sluggish"}
)

// Alpha sets the sluggishness α, the weight of the past in the task cue:
// cue(t) = (1 − α)·cue + α·cue(t − 1).
func Alpha(alpha ...float64) Setting { return sweep.Alpha.Of(alpha...) }

// Eta sets η, the learning rate of the Hebbian step.
func Eta(eta ...float64) Setting { return sweep.Eta.Of(eta...) }

// Rate sets the learning rate of gradient descent.
func Rate(rate ...float64) Setting { return sweep.Rate.Of(rate...) }

// CueScale sets c, the value of the active cue unit before centring.
func CueScale(c ...float64) Setting { return sweep.CueScale.Of(c...) }

// CueNoise adds Gaussian noise to the cue in training, with this standard
// deviation as a fraction of the cue's scale.
func CueNoise(sd ...float64) Setting { return sweep.CueNoise.Of(sd...) }

// WeightSD sets the standard deviation of the initial input weights. The default is 0.01.
func WeightSD(sd ...float64) Setting { return sweep.WeightSD.Of(sd...) }

// ReadoutSD sets the standard deviation of the initial weights from a hidden layer.
func ReadoutSD(sd ...float64) Setting { return sweep.ReadoutSD.Of(sd...) }

// HiddenBias sets the bias of the hidden units, which only [ManualGating] learns.
func HiddenBias(bias ...float64) Setting { return sweep.HiddenBias.Of(bias...) }

// Temperature sets the decision noise T: a network accepts with probability
// sigmoid(z/T). At 0 it accepts exactly when z > 0. Training is not affected.
func Temperature(t ...float64) Setting { return sweep.Temperature.Of(t...) }

// Penalty sets λ, how firmly [EWC] and [SI] hold the weights that earlier tasks need.
func Penalty(lambda ...float64) Setting { return sweep.Penalty.Of(lambda...) }

// Damping sets the α of [OWM]. The smaller it is, the sooner a direction is closed to learning.
func Damping(alpha ...float64) Setting { return sweep.Damping.Of(alpha...) }

// A Centring is a setting: it says which inputs have their mean subtracted.
type Centring = sweep.Centring

// The paper's text describes CueCentred; its figures were made with AllCentred.
const Uncentred, CueCentred, AllCentred = sweep.Uncentred, sweep.CueCentred, sweep.AllCentred

// Angles defines the tasks, one per angle: the direction in which its reward
// grows, in degrees from the x axis. The paper's are Angles(0, 90), and those
// of experiment 1b are Angles(45, 135). Give it several times to sweep it.
func Angles(degrees ...float64) Setting { return sweep.Angles(degrees...) }

// Steps returns n evenly spaced values, for a sweep: Alpha(Steps(0, 0.95, 20)...).
// It returns none unless n is from 2 to 10,000.
func Steps(first, last float64, n int) []float64 { return sweep.Steps(first, last, n) }
