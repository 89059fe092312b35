package main

import (
	"math"
	"math/rand/v2"

	"hebbkit.local/hebbkit"
)

// mixedModels are timed against lme4, with lmerTest's degrees of freedom.
func (b *bench) mixedModels() []job {
	of := func(name string, fit func(frame, string, ...string) frame, formula string) job {
		return job{name, "100 people × 200 trials, of 30 items", "mixed", func(n int) measurement {
			trials := keep(b, "items", func() frame { return crossedTrials(n) })
			b.saved("items.csv", n, func() any { return trials })
			return makes(func() frame { return fit(trials, formula) })
		}}
	}
	return []job{
		of("Regress, mixed", hebbkit.Regress, "log(rt) ~ level * group + (1 + level | participant) + (1 | item)"),
		of("Logistic, mixed", hebbkit.Logistic, "choice ~ level * group + (1 + level | participant)"),
	}
}

// crossedTrials are simulated. At ten times the size, 300 people meet 300 items in 200,000 trials.
func crossedTrials(n int) frame {
	random := rand.New(rand.NewPCG(2027, 3))
	people, items := min(100*n, 300), make([]float64, 30*n)
	for i := range items {
		items[i] = 0.3 * random.NormFloat64()
	}
	table := hebbkit.NewTable("participant", "group", "item", "level", "choice", "rt")
	for person := range people {
		own, slope := 0.7*random.NormFloat64(), 1+0.4*random.NormFloat64()
		for range 20_000 * n / people {
			item, level := random.IntN(len(items)), random.IntN(5)-2
			signal := own + items[item] + slope*float64(level)
			choice := 0
			if random.Float64() < 1/(1+math.Exp(-signal)) {
				choice = 1
			}
			rt := math.Round(1000*math.Exp(0.1*signal+0.3*random.NormFloat64())) / 1000
			table.Add(person, []string{"young", "old"}[person%2], item, level, choice, rt)
		}
	}
	return table.Frame()
}
