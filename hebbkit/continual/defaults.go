package continual

import "math"

// Defaults returns the settings for a method on that many tasks of a benchmark, with
// thousands of examples a class and no convolutions. On disjoint and shuffled tasks,
// OWM's are those that Zeng et al. released, and the other methods share its network.
func Defaults(benchmark Benchmark, tasks int, method Method) Config {
	c := Config{
		Benchmark: benchmark, Tasks: tasks, Method: method, Seed: 1, Checks: 20, HiddenBias: 0.01, Buffer: 200,
		Kernel: 2, ConvolutionGain: 1, ConvolutionDecay: 1e-5,
	}
	ones := ByLayer{1, 1, 1}
	alpha, decay, penalty := ones, ones, 0.0
	switch benchmark {
	case Disjoint:
		c.Hidden, c.Epochs, c.Batch, c.Momentum, c.Clip = []int{800}, 20, 40, 0.9, 10
		alpha, decay = ByLayer{0.9, 1, 0.6}, ByLayer{0.001, 0.1, 1}
	case Shuffled:
		c.Hidden, c.Epochs, c.Batch, c.FixedBias, penalty = []int{100}, 35, 100, true, 0.001
	case Questions:
		c.Rotator, c.Epochs, c.Batch, c.FixedBias, c.Context = 1000, 1, 20, true, Cued
	}
	best := tuned(benchmark, tasks)[method]
	c.Rate = best.rate
	switch method {
	case OWM:
		c.Alpha, c.Decay, c.Penalty = alpha, decay, penalty
	case CAB:
		c.Aperture = best.protection
	case EWC, OnlineEWC, SI:
		c.Strength, c.Gamma = best.protection, 1
	case Replay:
		c.Rate = tuned(benchmark, tasks)[Joint].rate
	case NearestMean:
		c.Hidden, c.Rate, c.Batch = nil, 1, scoringRows
	}
	return c
}

// OnPictures returns the settings with the network that Zeng et al. released for CIFAR-10.
// Questions take only its convolutions.
func (c Config) OnPictures() Config {
	c.Convolutions, c.ConvolutionDropout = []int{64, 128, 256}, 0.2
	if c.Benchmark == Questions || c.Method == NearestMean {
		return c
	}
	c.Hidden, c.FixedBias, c.HiddenBias, c.Gaussian = []int{1000, 1000}, true, 0, true
	c.Epochs = 25
	c.Batch = 64
	c.Rate = 0.02
	c.Momentum = 0.9
	c.Restart = true
	c.Clip = 10
	c.JointClip = true
	c.Penalty = 0
	if c.Method == OWM {
		c.Alpha, c.Decay = ByLayer{1, 1, 1}, ByLayer{1e-4, 0.01, 0.1}
	}
	return c
}

// ForExtractor returns the settings that turn small drawings into 256 features.
func (c Config) ForExtractor() Config {
	c = c.OnPictures()
	c.Convolutions = []int{32, 64, 64}
	c.Kernel = 3
	c.ConvolutionGain = math.Sqrt(3)
	c.ConvolutionDropout = 0
	c.Hidden, c.FixedBias, c.Dropout, c.Epochs, c.Checks = []int{256}, false, 0.5, 14, 1
	return c
}

// ForFew returns the settings for so few examples a class that only an output layer can be learnt.
func (c Config) ForFew(classes, examples int) Config {
	const showings = 600 // of a class
	c.Hidden, c.FrozenConvolutions, c.ConvolutionDropout, c.Buffer = nil, true, 0, max(c.Buffer, 2*classes)
	c.Epochs = (showings + examples - 1) / examples
	if c.Benchmark == Disjoint && (c.Method == SGD || c.Method == Joint || c.Method == Replay) {
		c.Batch, c.Rate = 40, 0.03
	}
	return c
}

// WithRLSGain returns the settings for [Config.Exact]. Classes get a fixed layer of random units.
func (c Config) WithRLSGain() Config {
	c.Exact = true
	c.Epochs = 1
	c.Batch = 100
	c.Penalty = 0
	c.Dropout = 0
	c.Alpha = ByLayer{3, 3, 3}
	c.Decay = ByLayer{1, 1, 1}
	if c.Benchmark != Questions {
		c.Hidden = []int{2000}
	}
	return c
}

// A tuning is a rate, with an aperture or a strength if the method has one.
type tuning struct{ rate, protection float64 }

// tuned holds what did best on held-out training images of MNIST, in the search
// that docs/continual.md describes, and OWM's released rates. On ten disjoint tasks SGD and
// joint training keep their two-task rates, and online EWC searched only λ. On questions OWM, CAB,
// online EWC and SI were tuned on 5,000 examples an answer, and EWC takes online EWC's settings.
func tuned(benchmark Benchmark, tasks int) map[Method]tuning {
	switch {
	case benchmark == Shuffled:
		return map[Method]tuning{
			OWM:       {3, 0},
			CAB:       {0.3, 3},
			EWC:       {1, 10},
			OnlineEWC: {0.3, 3},
			SI:        {0.3, 0.1},
			SGD:       {0.01, 0},
			Joint:     {1, 0},
		}
	case benchmark == Questions:
		return map[Method]tuning{
			OWM:       {0.1, 0},
			CAB:       {0.01, 3},
			EWC:       {0.003, 3},
			OnlineEWC: {0.003, 3},
			SI:        {0.01, 1},
			SGD:       {0.0003, 0},
			Joint:     {0.005, 0},
		}
	case tasks == 2:
		return map[Method]tuning{
			OWM:       {0.2, 0},
			CAB:       {0.03, 30},
			EWC:       {0.001, 3e6},
			OnlineEWC: {0.001, 3e6},
			SI:        {0.0003, 3e4},
			SGD:       {0.03, 0},
			Joint:     {0.03, 0},
		}
	}
	return map[Method]tuning{
		OWM:       {0.2, 0},
		CAB:       {0.01, 3},
		EWC:       {0.001, 1e5},
		OnlineEWC: {0.001, 1e5},
		SI:        {0.0003, 1e5},
		SGD:       {0.03, 0},
		Joint:     {0.03, 0},
	}
}
