package continual

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"
)

const (
	gibibyte = 1 << 30
	// defaultMemory is what a network may take unless GOMEMLIMIT says otherwise.
	defaultMemory = 4 * gibibyte
)

// checkMemory refuses a network, with room for rows examples, that is over the limit.
func (c *curriculum) checkMemory(rows int) error {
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
	rest += 4 * float64(c.Tasks) * float64(c.Tasks) * float64(max(1, c.Checks)) // the scores

	limit := float64(defaultMemory)
	if set := debug.SetMemoryLimit(-1); set != math.MaxInt64 {
		limit = float64(set)
	}
	if projectors+rest > limit {
		return fmt.Errorf("this run needs %.1f GiB of memory, %.1f of it for projectors, and the limit is %.1f GiB; use fewer units or features, or raise the limit with GOMEMLIMIT",
			(projectors+rest)/gibibyte, projectors/gibibyte, limit/gibibyte)
	}
	return nil
}
