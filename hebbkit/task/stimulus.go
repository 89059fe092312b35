package task

import (
	"math"
	"slices"
	"sync"
)

// Pixels is the number of pixels in a stimulus, which is a 5×5 image.
const Pixels = 25

// Image draws a stimulus: a Gaussian blob of variance 0.08, scaled to a largest
// pixel of 1. In the paper's design it is centred at (0.5 + 0.15x, 0.5 + 0.15y).
// Pixel 5·row + column lies at (column/4, row/4).
func (d Design) Image(c Condition) [Pixels]float64 {
	const side, variance = 5, 0.08
	spacing := 0.3 / float64(d.Reach())
	centre := [2]float64{0.5 + spacing*float64(c.X), 0.5 + spacing*float64(c.Y)}
	if known, ok := drawn.Load(centre); ok {
		return known.([Pixels]float64)
	}
	var image [Pixels]float64
	for i := range image {
		dx, dy := float64(i%side)/(side-1)-centre[0], float64(i/side)/(side-1)-centre[1]
		image[i] = math.Exp(-(dx*dx + dy*dy) / (2 * variance))
	}
	peak := slices.Max(image[:])
	for i := range image {
		image[i] /= peak
	}
	drawn.Store(centre, image)
	return image
}

// drawn keeps the images by their centres, for all runs.
var drawn sync.Map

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
func (d Design) Inputs(cueScale float64, centring Centring) [][]float64 {
	images, meanImage := make([][Pixels]float64, d.Stimuli()), [Pixels]float64{}
	for s := range images {
		images[s] = d.Image(d.At(s))
		for p, v := range images[s] {
			meanImage[p] += v / float64(len(images))
		}
	}
	inputs := make([][]float64, d.Conditions())
	for i := range inputs {
		input := make([]float64, Pixels+d.Tasks())
		copy(input, images[i%len(images)][:])
		input[Pixels+i/len(images)] = cueScale
		for p := range input {
			switch {
			case p < Pixels && centring == AllCentred:
				input[p] -= meanImage[p]
			case p >= Pixels && centring != Uncentred:
				input[p] -= cueScale / float64(d.Tasks())
			}
		}
		inputs[i] = input
	}
	return inputs
}
