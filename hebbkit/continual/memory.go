package continual

import (
	"fmt"
	"slices"

	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/memory"
)

// Memory estimates the bytes that Train needs beside the set, which must have
// passed its own Check. It returns any error that Train would before its first
// step, such as a need for more than 4 GiB, or than GOMEMLIMIT if that is set.
func Memory(set *features.Set, c Config) (int64, error) {
	cur, err := newCurriculum(set, &c)
	if err != nil {
		return 0, err
	}
	return cur.memory()
}

func (c *curriculum) memory() (int64, error) {
	rows := c.rows()
	sizes := slices.Concat([]int{c.set.Width}, c.Hidden, []int{c.outputs()})
	var projectors, rest float64
	if c.Benchmark == Questions {
		sizes[0] = c.Rotator
		rest = 4 * float64(c.Rotator) * float64(c.set.Width+contextSize+3*rows)
	}
	copies := 3.0 // of the weights: themselves, their gradient and their velocity
	if c.Method == EWC || c.Method == OnlineEWC || c.Method == SI {
		copies += 6
	}
	for i, outputs := range sizes[1:] {
		inputs := float64(sizes[i] + 1)
		rest += 4 * (copies*inputs*float64(outputs) + float64(rows)*(2*inputs+float64(outputs)))
		if c.Clip > 0 {
			rest += 8 * float64(c.Batch) * float64(c.Batch)
		}
		if c.Method == OWM || c.Method == CAB {
			projectors += 4 * inputs * inputs
		}
	}
	if c.Method == Joint && c.Benchmark != Disjoint {
		rest += 16 * float64(c.Tasks) * float64(len(c.train)) // the list of every task's examples
	}
	rest += 4 * float64(c.Tasks) * float64(max(c.Tasks, c.Checks)) // the scores

	work := fmt.Sprintf("this run, with %.1f GiB for projectors,", projectors/(1<<30))
	return int64(projectors + rest), memory.Check(work, projectors+rest, "use fewer units or features")
}
