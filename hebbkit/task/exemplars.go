package task

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
)

// Stimuli are what a network is shown: one or more exemplars of every stimulus
// of a design. Treat them as read-only.
type Stimuli struct {
	// X and Y are the levels, as in a [Design].
	X, Y []int
	// Exemplars has those for training first. If none is held out, the test uses them all.
	Exemplars []Exemplar
	// Side is the width in pixels of a square picture, and otherwise 0.
	Side int

	measure  sync.Once
	variance float64
	digest   sync.Once
	sum      [sha256.Size]byte
	// A sync.Map would be compiled anew for every cell that names a result, which takes 40 ms.
	preparing sync.Mutex
	prepared  map[[2]any]*Inputs
}

const maxStimuli = 400

// An Exemplar is one picture or vector.
type Exemplar struct {
	// Stimulus is the index of its levels: by x, then y.
	Stimulus int
	HeldOut  bool
	Values   []float64
}

// NewStimuli takes each exemplar's level of the two features, and fills in its Stimulus.
// Whole numbers on both sides of 0 are kept. Any others are replaced, in order,
// by evenly spaced levels with the boundary in the middle.
func NewStimuli(x, y []float64, exemplars []Exemplar) (*Stimuli, error) {
	xs, ys := slices.Compact(slices.Sorted(slices.Values(x))), slices.Compact(slices.Sorted(slices.Values(y)))
	if len(xs) < 2 || len(ys) < 2 {
		return nil, fmt.Errorf("x has %d levels and y has %d, but each needs at least 2", len(xs), len(ys))
	}
	if len(xs)*len(ys) > maxStimuli {
		return nil, fmt.Errorf("x has %d levels and y has %d, and there may be at most %d pairs: "+
			"put the values into bins", len(xs), len(ys), maxStimuli)
	}
	s := &Stimuli{X: centred(xs), Y: centred(ys), Exemplars: slices.Clone(exemplars)}
	trained, tested := make([]bool, len(xs)*len(ys)), make([]bool, len(xs)*len(ys))
	for i := range s.Exemplars {
		e := &s.Exemplars[i]
		e.Stimulus = slices.Index(xs, x[i])*len(ys) + slices.Index(ys, y[i])
		trained[e.Stimulus], tested[e.Stimulus] = trained[e.Stimulus] || !e.HeldOut, tested[e.Stimulus] || e.HeldOut
	}
	if at := slices.Index(trained, false); at >= 0 {
		return nil, fmt.Errorf(
			"there is nothing to train on at x = %g, y = %g: every pair of levels needs an exemplar",
			xs[at/len(ys)],
			ys[at%len(ys)],
		)
	}
	if at := slices.Index(tested, false); at >= 0 && slices.Contains(tested, true) {
		return nil, fmt.Errorf("nothing is held out at x = %g, y = %g: "+
			"hold out an exemplar of every pair of levels, or of none", xs[at/len(ys)], ys[at%len(ys)])
	}
	place := func(e Exemplar) int {
		if e.HeldOut {
			return len(trained) + e.Stimulus
		}
		return e.Stimulus
	}
	slices.SortStableFunc(s.Exemplars, func(a, b Exemplar) int { return cmp.Compare(place(a), place(b)) })
	if !slices.ContainsFunc(s.Exemplars, func(e Exemplar) bool {
		return !e.HeldOut && !slices.Equal(e.Values, s.Exemplars[0].Values)
	}) {
		return nil, errors.New("all the exemplars for training are alike")
	}
	return s, nil
}

func centred(levels []float64) []int {
	const farthest = 100 // beyond this, levels are measurements, and would make huge rewards
	n, whole := len(levels), make([]int, len(levels))
	asGiven := levels[0] < 0 && levels[n-1] > 0 && !slices.ContainsFunc(levels, func(v float64) bool {
		return v != math.Round(v) || math.Abs(v) > farthest
	})
	for i, v := range levels {
		whole[i] = (2*i - n + 1) / (1 + n%2)
		if asGiven {
			whole[i] = int(v)
		}
	}
	return whole
}

// Width is the number of values in an exemplar.
func (s *Stimuli) Width() int { return len(s.Exemplars[0].Values) }

// Trained is the number of exemplars that are not held out.
func (s *Stimuli) Trained() int {
	n := len(s.Exemplars)
	for s.Exemplars[n-1].HeldOut {
		n--
	}
	return n
}

func (s *Stimuli) mean() []float64 {
	mean := make([]float64, s.Width())
	trained := s.Exemplars[:s.Trained()]
	for _, e := range trained {
		for p, v := range e.Values {
			mean[p] += v / float64(len(trained))
		}
	}
	return mean
}

// Variance is the mean squared distance of the training exemplars from their mean.
func (s *Stimuli) Variance() float64 {
	s.measure.Do(func() {
		mean, trained := s.mean(), s.Exemplars[:s.Trained()]
		for _, e := range trained {
			for p, v := range e.Values {
				s.variance += (v - mean[p]) * (v - mean[p]) / float64(len(trained))
			}
		}
	})
	return s.variance
}

// Values returns every exemplar, less the mean of those for training if asked, times scale.
func (s *Stimuli) Values(centred bool, scale float64) [][]float64 {
	mean := make([]float64, s.Width())
	all := make([][]float64, len(s.Exemplars))
	if centred {
		mean = s.mean()
	}
	for i, e := range s.Exemplars {
		all[i] = make([]float64, len(mean))
		for p, v := range e.Values {
			all[i][p] = scale * (v - mean[p])
		}
	}
	return all
}

// Inputs are [Stimuli.Values] made ready for all the runs that use them.
type Inputs struct {
	// Values has each exemplar's in turn.
	Values []float32
	// Train and Test list each stimulus's exemplars.
	Train, Test [][]int

	width, trained int
	multiply       sync.Once
	overlaps       [][]float32
}

// Inputs does its work once for each choice of arguments.
func (s *Stimuli) Inputs(centred bool, scale float64) *Inputs {
	key := [2]any{centred, scale}
	s.preparing.Lock()
	defer s.preparing.Unlock()
	if known, ok := s.prepared[key]; ok {
		return known
	}
	in := &Inputs{Train: make([][]int, len(s.X)*len(s.Y)), Test: make([][]int, len(s.X)*len(s.Y))}
	in.width, in.trained = s.Width(), s.Trained()
	values := s.Values(centred, scale)
	for i, e := range s.Exemplars {
		for _, v := range values[i] {
			in.Values = append(in.Values, float32(v))
		}
		if !e.HeldOut {
			in.Train[e.Stimulus] = append(in.Train[e.Stimulus], i)
		}
		if e.HeldOut || in.trained == len(s.Exemplars) {
			in.Test[e.Stimulus] = append(in.Test[e.Stimulus], i)
		}
	}
	if s.prepared == nil {
		s.prepared = map[[2]any]*Inputs{}
	}
	s.prepared[key] = in
	return in
}

// Overlaps gives the dot product of each exemplar with each one for training.
func (in *Inputs) Overlaps() [][]float32 {
	in.multiply.Do(func() {
		exemplars := slices.Collect(slices.Chunk(in.Values, in.width))
		for _, a := range exemplars {
			row := make([]float32, in.trained)
			for j, b := range exemplars[:in.trained] {
				row[j] = dot(a, b)
			}
			in.overlaps = append(in.overlaps, row)
		}
	})
	return in.overlaps
}

func dot(a, b []float32) float32 {
	sum := 0.0
	for p, v := range b[:len(a)] {
		sum += float64(v) * float64(a[p])
	}
	return float32(sum)
}

// GoString is a hash of the contents, which stands for them in the cache's keys.
func (s *Stimuli) GoString() string {
	if s == nil {
		return "blobs"
	}
	s.digest.Do(func() {
		data := fmt.Append(nil, s.X, s.Y, s.Width())
		for _, e := range s.Exemplars {
			// Floats always encode, so there is no error.
			data, _ = binary.Append(fmt.Append(data, e.Stimulus, e.HeldOut), binary.LittleEndian, e.Values)
		}
		s.sum = sha256.Sum256(data)
	})
	return fmt.Sprintf("%x", s.sum)
}
