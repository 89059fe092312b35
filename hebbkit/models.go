package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/dataset"

	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/study"
	"hebbkit.local/hebbkit/sweep"
)

type (
	// A Model is a learning rule with its default settings.
	Model = sweep.Model
	// A Curriculum is an order of training trials.
	Curriculum = sweep.Curriculum
	// A Rule has one method, Learn(net *Net, trial *Trial), called on each training trial.
	// If it also has Forward(net *Net, trial *Trial) float32, that gives its logit in every measure.
	Rule = network.Rule
	// A Net is one network in training, as a [Rule] sees it.
	Net = network.Net
	// A Trial is the input and reward that a [Rule] learns from.
	Trial = network.Trial
	// Stimuli are a setting: what networks are shown.
	Stimuli = sweep.Stimuli
)

// The paper's models, the kit's own, and three rivals from machine learning.
var (
	// Vanilla learns by gradient descent alone, as [SGD] does.
	Vanilla = ModelNamed("vanilla")
	// ManualGating has fixed cue weights that open each hidden unit in one task only.
	ManualGating = ModelNamed("manual-gating")
	// Hebbian follows each gradient step with Oja's rule on the cue weights.
	Hebbian = ModelNamed("hebbian")
	// SluggishHebbian is Hebbian with α = 0.9, the paper's model of people.
	SluggishHebbian = ModelNamed("sluggish-hebbian")
	// AllInputOja applies Oja's rule to all input weights, and trains for 400 trials, as people did.
	AllInputOja = ModelNamed("all-input-oja")
	// Forgetful is the kit's own model of people, for 400 trials. It estimates rewards, with all-input
	// Oja and a slightly sluggish cue. Its [Param]s are decay, replay and stale.
	Forgetful = ModelNamed("forgetful")
	// OWM is orthogonal weight modification: it learns only in directions that earlier inputs left free.
	OWM = ModelNamed("owm")
	// EWC is elastic weight consolidation: it holds weights by their Fisher information.
	EWC = ModelNamed("ewc")
	// SI is synaptic intelligence: it holds weights by how much they lowered the loss.
	SI = ModelNamed("si")
)

// With [OWM], [EWC] and [SI], these are the methods of [Continual].
var (
	// CAB is conceptor-aided backpropagation: it learns only in directions that finished tasks left free.
	CAB = ModelNamed("cab")
	// OnlineEWC is EWC with one penalty, centred on the weights after the last task.
	OnlineEWC = ModelNamed("online-ewc")
	// ReplayBuffer doubles each batch with examples of earlier tasks, from a small [Buffer].
	ReplayBuffer = ModelNamed("replay")
	// NearestMean takes no gradient step: an example gets the class whose mean is nearest.
	NearestMean = ModelNamed("nearest-mean")
	// SGD is plain gradient descent, with no protection: [Vanilla] by another name.
	SGD = ModelNamed("sgd")
	// JointTraining learns all tasks mixed together for the same number of steps: the ceiling.
	JointTraining = ModelNamed("joint")
)

// ModelNamed returns the model with a name such as "hebbian" or "manual-gating".
// An unknown name is an error when the model is used.
func ModelNamed(name string) Model { return sweep.ModelNamed(name) }

var (
	// Blocked trains each task in turn, for an equal share of the trials.
	Blocked = sweep.Blocked
	// Interleaved shuffles the trials of all tasks together.
	Interleaved = sweep.Interleaved
)

// Blocks changes task every n trials. Like the groups of people it is named
// blocked2, blocked20 and so on.
func Blocks(n int) Curriculum { return sweep.Blocks(n) }

// Sequence trains the given tasks in blocks of equal length: Sequence(1, 2, 1) is A–B–A.
func Sequence(tasks ...int) Curriculum { return sweep.Sequence(tasks...) }

// Order gives every run exactly the trials in a frame's columns task, x and y,
// with levels from −2 to 2. A column reward must agree with the tasks, which [Angles] sets.
func Order(name string, trials dataframe.DataFrame) Curriculum { return study.Order(name, trials) }

// CurriculumNamed returns "blocked", "interleaved", or blocks of n for a name
// such as "blocked20". An unknown name is an error when the curriculum is used.
func CurriculumNamed(name string) Curriculum { return sweep.CurriculumNamed(name) }

var (
	// Blobs are the paper's 25 stimuli, and the default.
	Blobs = sweep.Blobs
	// Trees are the 200 pictures that people saw, downloaded like the trials of [Humans].
	// Six of each stimulus are for training, and two for the test.
	Trees = sweep.Stimuli{Name: "trees", Load: dataset.Trees} // a literal, so that only its users link it
)

// Pictures are the PNG, JPEG, GIF, BMP, TIFF and WebP files in a folder, reduced to 18 × 18 in colour.
// Their names give their levels, as in x1_y3_a.png. Those in a folder named test
// are held out for the test, or else the last quarter of each stimulus's.
func Pictures(folder string) Stimuli { return study.Pictures(folder) }

// Vectors are a frame's rows, with their levels in the columns x and y. The inputs
// are the named columns, or all other numbers but such as exemplar and reward. Rows whose phase is test
// are held out, or without that column the last quarter of each stimulus's.
func Vectors(name string, exemplars dataframe.DataFrame, inputs ...string) Stimuli {
	return study.Vectors(name, exemplars, inputs...)
}
