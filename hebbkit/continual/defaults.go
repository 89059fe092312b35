package continual

// Defaults returns the settings that Zeng et al. released for OWM on a
// benchmark. The other methods get the same network, and the rate and strength
// that did best on held-out training images of MNIST.
func Defaults(benchmark Benchmark, method Method) Config {
	c := Config{Benchmark: benchmark, Method: method, Seed: 1, Checks: 20}
	constant := ByLayer{1, 1, 1}
	switch benchmark {
	case Disjoint:
		c.Hidden, c.Epochs, c.Batch = []int{800}, 20, 40
		c.Rate, c.Momentum, c.Clip = 0.2, 0.9, 10
		c.Alpha, c.Decay = ByLayer{0.9, 1, 0.6}, ByLayer{0.001, 0.1, 1}
	case Shuffled:
		c.Tasks, c.Hidden, c.FixedBias, c.Epochs, c.Batch = 10, []int{100}, true, 35, 100
		c.Rate, c.Penalty = 3, 0.001
		c.Alpha, c.Decay = constant, constant
	case Questions:
		c.Rotator, c.Context, c.FixedBias, c.Epochs, c.Batch = 1000, Cued, true, 1, 20
		c.Rate = 0.1
		c.Alpha, c.Decay = constant, constant
	}
	if method != OWM {
		c.Alpha, c.Decay, c.Penalty = ByLayer{}, ByLayer{}, 0
		c.Rate = 0.01
	}
	return c
}
