package network

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"

	"hebbkit.local/hebbkit/task"
)

// A Config holds everything that decides the outcome of training but the rule.
// It is taken as valid: package hebbkit checks what users type.
type Config struct {
	Design     task.Design
	Curriculum task.Curriculum
	Trials     int
	// Seed may be any text. Runs with the same seed and number start alike.
	Seed string

	// Stimuli are multiplied by InputScale. If they are nil, the network sees the paper's blobs.
	Stimuli    *task.Stimuli
	InputScale float64

	CueScale float64
	Centring task.Centring
	// FirstTasks is the number of tasks that the cue is centred over, if earlier training had fewer.
	FirstTasks int
	// CueNoise is the standard deviation of the noise on each cue unit in
	// training, as a fraction of CueScale.
	CueNoise float64
	// Alpha is the sluggishness: the weight of the past in the cue. TestAlpha is that at test.
	Alpha, TestAlpha float64

	// There are Layers hidden layers, or one if that is 0, each of Hidden units.
	Layers, Hidden int
	// WeightSD is that of the weights from the inputs, and ReadoutSD of those from a hidden layer.
	WeightSD, ReadoutSD float64
	HiddenBias          float64
	// Gated fixes the cue weights so that each unit of the first layer is open in
	// one task, and lets that layer's bias learn, which is otherwise fixed.
	Gated bool

	// Rate and Eta are the learning rates of the gradient and Hebbian steps.
	Rate, Eta float64
	// Penalty is the strength of EWC and SI, and Damping is OWM's α.
	Penalty, Damping float64

	// Silenced lists for each run the units that are switched off once training
	// is over, counted from 0 through all the layers.
	Silenced [][]int
}

// Shown returns the stimuli, which are never nil.
func (c Config) Shown() *task.Stimuli {
	if c.Stimuli == nil {
		return c.Design.Blobs()
	}
	return c.Stimuli
}

// Pixels is the number of input units that carry the stimulus.
func (c Config) Pixels() int {
	if c.Stimuli == nil {
		return task.Pixels
	}
	return c.Stimuli.Width()
}

// Inputs is the number of input units: the pixels, then one per task.
func (c Config) Inputs() int { return c.Pixels() + c.Design.Tasks() }

// Depth is the number of hidden layers.
func (c Config) Depth() int { return max(1, c.Layers) }

func (c Config) cue(number int) []float64 {
	over := cmp.Or(c.FirstTasks, c.Design.Tasks())
	if c.Centring == task.Uncentred {
		over = 0
	}
	return task.Cue(number, c.Design.Tasks(), c.CueScale, over)
}

func (c Config) inputs() *task.Inputs {
	return c.Shown().Inputs(c.Centring == task.AllCentred, cmp.Or(c.InputScale, 1))
}

// TestInputs returns what the network sees in each test condition, averaged over its exemplars.
func (c Config) TestInputs() (inputs [][]float64) {
	values := c.Shown().Values(c.Centring == task.AllCentred, cmp.Or(c.InputScale, 1))
	for k := range c.Design.Tasks() {
		for _, exemplars := range c.inputs().Test {
			mean := make([]float64, c.Pixels())
			for _, e := range exemplars {
				for p, v := range values[e] {
					mean[p] += v / float64(len(exemplars))
				}
			}
			inputs = append(inputs, append(mean, c.cue(k+1)...))
		}
	}
	return inputs
}

// Random gives each run separate streams, so that changing one setting leaves
// the draws made for other purposes as they were.
func (c Config) Random(run int, purpose string) *rand.Rand {
	seeder := rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, c.Seed, "/", run, "/", purpose)))
	return rand.New(rand.NewPCG(seeder.Uint64(), seeder.Uint64()))
}
