package task

import (
	"fmt"
	"math"
	"slices"
	"sync"
)

// Pixels is the number of pixels in one of the paper's stimuli, which is a 5×5 image.
const Pixels = 25

// Image draws a stimulus: a Gaussian blob of variance 0.08, scaled to a largest
// pixel of 1. In the paper's design it is centred at (0.5 + 0.15x, 0.5 + 0.15y).
// Pixel 5·row + column lies at (column/4, row/4).
func (d Design) Image(c Condition) []float64 {
	const side, variance = 5, 0.08
	spacing := 0.3 / float64(d.Reach())
	centre := [2]float64{0.5 + spacing*float64(c.X), 0.5 + spacing*float64(c.Y)}
	image := make([]float64, Pixels)
	for i := range image {
		dx, dy := float64(i%side)/(side-1)-centre[0], float64(i/side)/(side-1)-centre[1]
		image[i] = math.Exp(-(dx*dx + dy*dy) / (2 * variance))
	}
	peak := slices.Max(image)
	for i := range image {
		image[i] /= peak
	}
	return image
}

// Blobs returns the paper's stimuli: one [Design.Image] of each, for training and test.
func (d Design) Blobs() *Stimuli {
	levels := fmt.Sprint(d.X, d.Y)
	blobs, ok := drawn.Load(levels)
	if !ok {
		s := &Stimuli{X: d.X, Y: d.Y, Side: 5}
		for index := range d.Stimuli() {
			s.Exemplars = append(s.Exemplars, Exemplar{Stimulus: index, Values: d.Image(d.At(index))})
		}
		blobs, _ = drawn.LoadOrStore(levels, s)
	}
	return blobs.(*Stimuli)
}

// drawn keeps the blobs by their levels, for all runs.
var drawn sync.Map

// Centring says which inputs have their mean over all conditions subtracted.
type Centring int

// The paper's text centres the cue; its code centres everything.
const (
	Uncentred Centring = iota
	CueCentred
	AllCentred
)

// Cue returns a unit for each of some tasks, with that of the given task at
// scale. Unless centredOver is 0, the mean over that many tasks is subtracted.
func Cue(task, tasks int, scale float64, centredOver int) []float64 {
	cue := make([]float64, tasks)
	cue[task-1] = scale
	for k := 0; centredOver > 0 && k < tasks; k++ {
		cue[k] -= scale / float64(centredOver)
	}
	return cue
}
