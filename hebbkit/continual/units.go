package continual

import (
	"math"
	"math/rand/v2"
	"slices"
)

// softmax sets p to the probabilities of the logits, and returns log Σ exp(logit).
func softmax(p, logits []float32) float64 {
	top, sum := slices.Max(logits), 0.0
	for j, v := range logits {
		e := math.Exp(float64(max(v-top, -30))) // the floor keeps denormals out
		p[j], sum = float32(e), sum+e
	}
	for j := range p {
		p[j] /= float32(sum)
	}
	return float64(top) + math.Log(sum)
}

// The next three work on bits, because a branch on each unit is mispredicted half the time.

func rectify(x []float32) {
	for i, v := range x {
		bits := math.Float32bits(v)
		x[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// keepActive zeroes x wherever the rectified activity is 0.
func keepActive(x, activity []float32) {
	for i, v := range activity[:len(x)] {
		active := uint32(-int32(math.Float32bits(v)) >> 31)
		x[i] = math.Float32frombits(math.Float32bits(x[i]) & active)
	}
}

// drop zeroes a random share of x and scales up the rest.
func drop(x []float32, share float64, rng *rand.Rand) {
	threshold, scale := int32(share*(1<<16)), float32(1/(1-share))
	var draws uint64
	for i, v := range x {
		if i%4 == 0 {
			draws = rng.Uint64()
		}
		dropped := uint32((int32(uint16(draws)) - threshold) >> 31)
		x[i], draws = math.Float32frombits(math.Float32bits(v*scale)&^dropped), draws>>16
	}
}
