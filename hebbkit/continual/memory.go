package continual

import (
	"fmt"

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
	var projectors, rest float64
	copies := 3.0 // of the weights: themselves, their gradient and their velocity
	if c.Method == EWC || c.Method == OnlineEWC || c.Method == SI {
		copies += 6
	}
	add := func(inputs, outputs float64, learns bool) {
		rest += 4 * (copies*inputs*outputs + float64(rows)*(2*inputs+outputs))
		if c.Clip > 0 {
			rest += 8 * float64(c.Batch) * float64(c.Batch)
		}
		if learns && (c.Method == OWM || c.Method == CAB || c.Exact) {
			projectors += 4 * inputs * inputs
		}
	}
	inputs := float64(c.set.Width)
	for i, g := range c.geometries(c.set.Shape()) {
		patch, filters := float64(g.patch()), float64(c.Convolutions[i])
		add(patch, (1+parts)*filters, !c.onePass())
		add(patch, 0, !c.onePass()) // its projector is in float64 too
		inputs = float64(g.places()/4) * filters
		rest += 9*float64(rows)*inputs + 4*parts*float64(max(400, g.places()))*(patch+filters)
	}
	for _, units := range c.Hidden {
		add(inputs+1, float64(units), !c.onePass())
		inputs = float64(units)
	}
	if c.Benchmark == Questions {
		rest, inputs = rest+4*float64(c.Rotator)*(inputs+float64(contextSize+4*rows)), float64(c.Rotator)
	}
	add(inputs+1, float64(c.outputs()), true)
	if c.Method == Joint && c.Benchmark != Disjoint {
		rest += 16 * float64(c.Tasks) * float64(len(c.train.all)) // the list of every task's examples
	}
	rest += 4 * float64(c.Tasks) * float64(max(20, c.Checks)) // the scores

	work := fmt.Sprintf("this run, with %.1f GiB for projectors,", projectors/(1<<30))
	return int64(projectors + rest), memory.Check(work, projectors+rest, "use fewer units or features")
}
