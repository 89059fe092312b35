package task

import (
	"math"
	"sync"
)

// Pixels is the number of pixels in a stimulus, which is a 5×5 image.
const Pixels = 25

// Image draws the condition's stimulus: a Gaussian blob of variance 0.08,
// centred at (0.5 + 0.15x, 0.5 + 0.15y) and scaled to a largest pixel of 1.
// Pixel 5·row + column lies at (column/4, row/4).
func (c Condition) Image() [Pixels]float64 {
	const side, spacing, variance = 5, 0.15, 0.08
	var image [Pixels]float64
	peak := 0.0
	for i := range image {
		dx := float64(i%side)/(side-1) - (0.5 + spacing*float64(c.X))
		dy := float64(i/side)/(side-1) - (0.5 + spacing*float64(c.Y))
		image[i] = math.Exp(-(dx*dx + dy*dy) / (2 * variance))
		peak = max(peak, image[i])
	}
	for i := range image {
		image[i] /= peak
	}
	return image
}

// allImages draws every stimulus, and their mean, once for all runs.
var allImages = sync.OnceValues(func() (*[Stimuli][Pixels]float64, *[Pixels]float64) {
	var images [Stimuli][Pixels]float64
	var mean [Pixels]float64
	for i := range images {
		images[i] = At(i).Image()
		for p, v := range images[i] {
			mean[p] += v / Stimuli
		}
	}
	return &images, &mean
})

// Centring says which inputs have their mean over all conditions subtracted.
type Centring int

// The paper's text centres the cue; its code centres everything.
const (
	Uncentred Centring = iota
	CueCentred
	AllCentred
)

// Inputs returns what a network sees in each condition: the pixels, then one
// cue unit per task, of which the current task's is set to cueScale.
func (s Set) Inputs(cueScale float64, centring Centring) [][]float64 {
	images, meanImage := allImages()
	inputs := make([][]float64, s.Conditions())
	for i := range inputs {
		input := make([]float64, Pixels+len(s))
		copy(input, images[i%Stimuli][:])
		input[Pixels+i/Stimuli] = cueScale
		for p := range input {
			switch {
			case p < Pixels && centring == AllCentred:
				input[p] -= meanImage[p]
			case p >= Pixels && centring != Uncentred:
				input[p] -= cueScale / float64(len(s))
			}
		}
		inputs[i] = input
	}
	return inputs
}
