package network

import "math/rand/v2"

// A cueSignal is the task cue as the network receives it.
type cueSignal struct {
	value        []float32
	exact        [][]float32
	alpha, noise float32
	rng          *rand.Rand
	// Unless it varies, the cue stays as it is for as long as the task does.
	varies bool
	task   int
	// met is false for a task that blocked training has not reached. Centring
	// would otherwise tell the network of that task in advance.
	met []bool
}

func (n *Net) newCueSignal(alpha, noise float64, met []bool) *cueSignal {
	cue := &cueSignal{
		value: make([]float32, len(n.cues)), exact: n.cues, met: met,
		alpha: float32(alpha), noise: float32(noise * n.config.CueScale), varies: alpha > 0 || noise > 0,
	}
	if noise > 0 {
		cue.rng = n.config.Random(n.run, "cue")
	}
	return cue
}

// advance applies cue(t) = (1 − α)·cue + α·cue(t − 1).
func (c *cueSignal) advance(task int) {
	first := c.task == 0
	c.task, c.met[task-1] = task, true
	for k, shown := range c.exact[task-1] {
		if c.noise > 0 {
			shown += c.noise * float32(c.rng.NormFloat64())
		}
		if !c.met[k] {
			shown = 0
		}
		if !first {
			shown = (1-c.alpha)*shown + c.alpha*c.value[k]
		}
		if shown*shown < negligible {
			shown = 0
		}
		c.value[k] = shown
	}
}
