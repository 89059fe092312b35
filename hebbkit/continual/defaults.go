package continual

// Defaults returns the settings for a method on that many tasks of a benchmark.
// On disjoint and shuffled tasks, OWM's are those that Zeng et al. released, and
// the other methods share its network.
func Defaults(benchmark Benchmark, tasks int, method Method) Config {
	c := Config{Benchmark: benchmark, Tasks: tasks, Method: method, Seed: 1, Checks: 20}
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
	switch c.Rate = best.rate; method {
	case OWM:
		c.Alpha, c.Decay, c.Penalty = alpha, decay, penalty
	case CAB:
		c.Aperture = best.protection
	case EWC, OnlineEWC, SI:
		c.Strength, c.Gamma = best.protection, 1
	}
	return c
}

// A tuning is a rate, with an aperture or a strength if the method has one.
type tuning struct{ rate, protection float64 }

// tuned holds what did best on held-out training images of MNIST, in the search
// that docs/continual.md describes, and OWM's released rates.
func tuned(benchmark Benchmark, tasks int) map[Method]tuning {
	switch {
	case benchmark == Shuffled:
		return map[Method]tuning{
			OWM: {3, 0}, CAB: {0.3, 3}, EWC: {1, 10}, OnlineEWC: {0.3, 3}, SI: {0.3, 0.1}, SGD: {0.01, 0}, Joint: {1, 0},
		}
	case benchmark == Questions:
		return map[Method]tuning{
			OWM: {0.1, 0}, CAB: {0.01, 3}, EWC: {0.003, 3}, OnlineEWC: {0.003, 3}, SI: {0.01, 1}, SGD: {0.0003, 0}, Joint: {0.005, 0},
		}
	case tasks == 2:
		return map[Method]tuning{
			OWM: {0.2, 0}, CAB: {0.03, 30}, EWC: {0.001, 3e6}, OnlineEWC: {0.001, 3e6}, SI: {0.0003, 3e4}, SGD: {0.03, 0}, Joint: {0.03, 0},
		}
	}
	return map[Method]tuning{
		OWM: {0.2, 0}, CAB: {0.01, 3}, EWC: {0.001, 1e5}, OnlineEWC: {0.001, 1e5}, SI: {0.0003, 1e5}, SGD: {0.03, 0}, Joint: {0.03, 0},
	}
}
