package network

import (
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

	CueScale float64
	Centring task.Centring
	// CueNoise is the standard deviation of the noise on each cue unit in
	// training, as a fraction of CueScale.
	CueNoise float64
	// Alpha is the sluggishness: the weight of the past in the cue.
	Alpha float64

	Hidden              int
	WeightSD, ReadoutSD float64
	HiddenBias          float64
	// Gated fixes the cue weights so that each unit is open in one task, and
	// lets the hidden bias learn, which is otherwise fixed.
	Gated bool

	// Rate and Eta are the learning rates of the gradient and Hebbian steps.
	Rate, Eta float64
	// Penalty is the strength of EWC and SI, and Damping is OWM's α.
	Penalty, Damping float64
}

// Inputs is the number of input units: the pixels, then one per task.
func (c Config) Inputs() int { return task.Pixels + c.Design.Tasks() }

// random gives each run separate streams, so that changing one setting leaves
// the draws made for other purposes as they were.
func (c Config) random(run int, purpose string) *rand.Rand {
	seeder := rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, c.Seed, "/", run, "/", purpose)))
	return rand.New(rand.NewPCG(seeder.Uint64(), seeder.Uint64()))
}

// Weights are a network's parameters.
type Weights struct {
	// Input is indexed by input unit, then hidden unit.
	Input      [][]float32
	HiddenBias []float32
	Readout    []float32
	OutputBias float32
	// Own is the final response of a [Forwarder], which the weights alone do not give.
	Own *Response
}

// Initial draws the weights that a run starts from.
func (c Config) Initial(run int) Weights {
	rng := c.random(run, "weights")
	draw := func(mean, sd float64) []float32 {
		values := make([]float32, c.Hidden)
		for j := range values {
			values[j] = float32(mean + sd*rng.NormFloat64())
		}
		return values
	}
	w := Weights{Readout: draw(0, c.ReadoutSD), HiddenBias: draw(c.HiddenBias, 0)}
	for range c.Inputs() {
		w.Input = append(w.Input, draw(0, c.WeightSD))
	}
	if c.Gated {
		for k, row := range w.Input[task.Pixels:] {
			for j := range row {
				row[j] = -1
				if j%c.Design.Tasks() == k {
					row[j] = 1
				}
			}
		}
	}
	return w
}
