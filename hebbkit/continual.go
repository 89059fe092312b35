package hebbkit

import (
	"slices"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/study"
	"hebbkit.local/hebbkit/sweep"
)

// Continual trains a minibatch network on one task after another. OWM has the
// settings that Zeng et al. released, except where others are given. As in
// [Sweep], more methods and several values of a setting train every combination:
//
//	Continual(MNIST.Disjoint(2), OWM, CAB, SGD, Epochs(2), Runs(3))
//
// There is one run by default; further [Runs] take the seeds that follow [Seed].
func Continual(benchmark Benchmark, method Model, settings ...Setting) *ContinualResult {
	return study.Continual(benchmark, append([]Setting{method}, settings...)...)
}

type (
	// A ContinualResult is one or more networks trained by [Continual].
	ContinualResult = study.ContinualResult
	// A Benchmark is a sequence of tasks made from a [Dataset]. The tasks share one output layer.
	Benchmark = sweep.Benchmark
	// A Choice is a setting that is not a number.
	Choice = sweep.Choice
	// A Dataset is labelled examples for [Continual]: a named one, or your own features or pictures.
	Dataset features.Files
)

// The named data sets are downloaded on first use.
var (
	// MNIST is 70,000 handwritten digits. Its attributes are eight yes/no questions: even, five or more,
	// prime, has a loop, multiple of three, square, three to seven, and power of two.
	MNIST = Dataset(features.Named(features.MNISTName))
	// CIFAR10 is 60,000 colour pictures of ten things, with eight questions: animal, flies, furry,
	// on a road, pet, has hooves, in water, and carries people.
	CIFAR10 = Dataset(features.Named(features.CIFAR10))
	// Omniglot is 659 characters of 20 drawings each, seen through a network
	// trained on [OmniglotBackground]: see [Pretrained].
	Omniglot = Dataset(features.Named(features.Omniglot))
	// OmniglotBackground is the other 964 characters.
	OmniglotBackground = Dataset(features.Named(features.OmniglotBackground))
)

// Simulated is random clouds of points, one for each class, for trying out a size.
func Simulated(classes, examples, width int) Dataset {
	return Dataset(features.Simulated(classes, examples, width))
}

// Classes keeps only n of the classes, evenly spaced.
func (d Dataset) Classes(n int) Dataset { return Dataset(features.Files(d).Classes(n)) }

// Through replaces each example by what one trained network's last hidden layer, or else its
// last convolution, makes of it. With few examples, train that network with [TrainedConvolutions], or it stays random.
func (d Dataset) Through(network *ContinualResult) Dataset {
	return Dataset(features.Files(d).Through(study.Extractor(network)))
}

// Examples returns the features of the first n test examples, of the named
// classes if any are given. Like [Numbers], it stops the cell on an error, and
// returns none if MNIST is not to be had.
func (d Dataset) Examples(n int, classes ...string) [][]float32 {
	rows, err := features.Files(d).Examples(n, classes...)
	report(err)
	return rows
}

// Disjoint shares the classes out, in order, among that many tasks; 0 makes a task of each.
func (d Dataset) Disjoint(tasks int) Benchmark { return d.benchmark(continual.Disjoint, tasks) }

// Shuffled repeats the whole classification, with the features in a new order each time.
func (d Dataset) Shuffled(tasks int) Benchmark { return d.benchmark(continual.Shuffled, tasks) }

// Questions asks about that many of the yes/no attributes in turn, or all if tasks
// is 0. The network has the context-dependent processing (CDP) module.
func (d Dataset) Questions(tasks int) Benchmark { return d.benchmark(continual.Questions, tasks) }

func (d Dataset) benchmark(kind continual.Benchmark, tasks int) Benchmark {
	return Benchmark{Data: features.Files(d), Kind: kind, Tasks: tasks}
}

// These settings are for [Continual], which also takes Runs, Seed, Checkpoints,
// Layers, Hidden, Rate, Penalty, Damping and CueNoise.

// Epochs sets the number of passes over each task's examples in [Continual].
func Epochs(n ...int) Setting { return sweep.Epochs.Of(n...) }

// Batch sets the number of examples in each step of [Continual].
func Batch(n ...int) Setting { return sweep.Batch.Of(n...) }

// Dropout sets the share of hidden units silenced at random for each training example in [Continual].
func Dropout(share ...float64) Setting { return sweep.Dropout.Of(share...) }

// WeightPenalty adds this multiple of each layer's norm to the loss in [Continual].
func WeightPenalty(factor ...float64) Setting { return sweep.WeightPenalty.Of(factor...) }

// PerClass keeps only this many training examples of each class, or each answer, in [Continual].
func PerClass(n ...int) Setting { return sweep.PerClass.Of(n...) }

// Aperture sets the aperture of [CAB]. The wider it is, the more directions are closed to learning.
func Aperture(a ...float64) Setting { return sweep.Aperture.Of(a...) }

// Convolutions puts a block of convolution and pooling before the dense layers for
// each number of channels. Without any, pictures are rows of pixels.
func Convolutions(channels ...int) Setting { return sweep.Channels(slices.Clone(channels)) }

// Pretrained sets the number of other characters that [Omniglot]'s extractor learns.
// The default is all 964, and 0 leaves the pixels.
func Pretrained(classes ...int) Setting { return sweep.Pretrained.Of(classes...) }

// Buffer sets the number of examples that [ReplayBuffer] keeps. The default is 200, or two a class.
func Buffer(examples ...int) Setting { return sweep.Buffer.Of(examples...) }

// Rotator sets the number of units in the CDP module's rotator. The default is 1,000.
func Rotator(units ...int) Setting { return sweep.Rotator.Of(units...) }

// The first of each group is the default.
var (
	// OnTest scores on the test data.
	OnTest = Choice{Field: sweep.ScoredOn, Word: "test"}
	// OnValidation holds out a sixth of the training data and scores on that. Tune with it.
	OnValidation = Choice{Field: sweep.ScoredOn, Word: "validation"}

	// TrainedConvolutions learn with the rest.
	TrainedConvolutions = Choice{Field: sweep.Filters, Word: "trained"}
	// FrozenConvolutions stay at their random start.
	FrozenConvolutions = Choice{Field: sweep.Filters, Word: "frozen"}

	// GradientSteps train every layer, as OWM's authors do.
	GradientSteps = Choice{Field: sweep.Gain, Word: "gradient"}
	// RLSGain has [OWM] or [JointTraining] fit only the output, by recursive least squares, in one
	// pass and with no rate. It is OWM's default below 500 examples a class, and joint training's on questions.
	RLSGain = Choice{Field: sweep.Gain, Word: "rls"}

	// DampingByEpoch gives OWM the α of its authors' run of 100 tasks, which falls anew in each epoch.
	DampingByEpoch = Choice{Field: sweep.Schedule, Word: "epoch"}

	// FixedEncoder leaves the CDP module's context weights random.
	FixedEncoder = Choice{Field: sweep.Encoder, Word: "fixed"}
	// TrainedEncoder learns them too.
	TrainedEncoder = Choice{Field: sweep.Encoder, Word: "trained"}

	// WithContext gives each question its own context vector.
	WithContext = Choice{Field: sweep.Context, Word: string(continual.Cued)}
	// WithoutContext gives all questions the same one.
	WithoutContext = Choice{Field: sweep.Context, Word: string(continual.Uncued)}
	// NoiseOnlyAtTest trains with the context plus [CueNoise], and tests with the noise alone.
	NoiseOnlyAtTest = Choice{Field: sweep.Context, Word: string(continual.CueDropped)}
)
