// Package memory holds the one limit on what a piece of work may take, so that
// work which cannot fit is refused before it starts, and makes large slices.
package memory

import (
	"fmt"
	"math"
	"runtime/debug"
)

const gibibyte = 1 << 30

// PerCell is the peak number of bytes that one cell of a frame takes while the frame is built.
const PerCell = 80

// Limit is GOMEMLIMIT in bytes if that is set, and otherwise 4 GiB.
func Limit() float64 {
	if set := debug.SetMemoryLimit(-1); set != math.MaxInt64 {
		return float64(set)
	}
	return 4 * gibibyte
}

// Check refuses work that would take more than the [Limit], and names a remedy.
func Check(work string, bytes float64, remedy string) error {
	if bytes <= Limit() {
		return nil
	}
	return fmt.Errorf("%s would need %.1f GiB of memory, and the limit is %.1f GiB; "+
		"%s, or raise the limit with GOMEMLIMIT",
		work, bytes/gibibyte, Limit()/gibibyte, remedy)
}
