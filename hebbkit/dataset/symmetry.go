package dataset

import (
	"cmp"
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// A symmetry is one of the eight ways to turn or mirror the square of stimuli.
type symmetry struct {
	swap         bool
	signX, signY int32
}

var identity = symmetry{false, 1, 1}

// symmetriesOf lists those that leave a design's set of stimuli as it is, with the identity first.
func symmetriesOf(d task.Design) (all []symmetry) {
	mirrored := func(levels []int, sign int32) []int {
		return slices.Sorted(slices.Values(work.Each(levels, func(level int) int { return level * int(sign) })))
	}
	for _, swap := range []bool{false, true} {
		x, y := d.X, d.Y
		if swap {
			x, y = y, x
		}
		for _, signX := range []int32{1, -1} {
			for _, signY := range []int32{1, -1} {
				if slices.Equal(mirrored(x, signX), d.X) && slices.Equal(mirrored(y, signY), d.Y) {
					all = append(all, symmetry{swap, signX, signY})
				}
			}
		}
	}
	return all
}

func (s symmetry) apply(x, y int32) (int32, int32) {
	if s.swap {
		x, y = y, x
	}
	return s.signX * x, s.signY * y
}

// then returns the symmetry that does this one and then another.
func (s symmetry) then(next symmetry) symmetry {
	x, y := next.apply(s.apply(1, 1))
	return symmetry{s.swap != next.swap, int32(cmp.Compare(x, 0)), int32(cmp.Compare(y, 0))}
}

// turned returns the tasks' directions after a symmetry.
func (s symmetry) turned(angles []float64) []float64 {
	return work.Each(angles, func(angle float64) float64 {
		if s.swap {
			angle = 90 - angle
		}
		if s.signX < 0 {
			angle = 180 - angle
		}
		return math.Mod(float64(s.signY)*angle+720, 360)
	})
}
