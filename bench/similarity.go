package main

import (
	"fmt"
	"math/rand/v2"

	"hebbkit.local/hebbkit"
)

// similarity goes from simulated voxels to each person's coefficients and noise ceiling.
func (b *bench) similarity() []job {
	const size = "10 people × 4 runs × 50 conditions × 200 voxels"
	return []job{{"Distances and RSA", size, "similarity", func(n int) measurement {
		patterns := keep(b, "voxels", func() frame { return simulatedVoxels(10 * n) })
		models := hebbkit.ModelRDMs()
		b.saved("voxels.npz", n, func() any { return patterns })
		b.saved("models.csv", n, func() any { return models })
		return makes(func() frame {
			return hebbkit.RSA(hebbkit.Distances(patterns, "correlation", "voxel"), models, "spearman")
		})
	}}}
}

func simulatedVoxels(people int) frame {
	const voxels = 200
	random := rand.New(rand.NewPCG(2027, 4))
	names := []string{"participant", "run", "condition"}
	for v := range voxels {
		names = append(names, fmt.Sprint("voxel", v))
	}
	table := hebbkit.NewTable(names...)
	for i := range people * 4 * 50 {
		row := []any{i / 200, i / 50 % 4, i%50 + 1}
		for v := range voxels {
			row = append(row, float64(i%50*v%7)+3*random.NormFloat64())
		}
		table.Add(row...)
	}
	return table.Frame()
}
