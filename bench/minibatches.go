package main

import (
	"context"
	"math/rand/v2"
	"strings"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
)

func (b *bench) minibatches() []job {
	jobs := []job{
		{"OWM steps", "100 steps of 784-800-10, on one core", "owm_torch", func(n int) measurement {
			set := simulatedImages(1000, 784, func(rng *rand.Rand) float32 {
				return rng.Float32() * float32(rng.IntN(5)/4)
			})
			return onOneCore(steps(set, continual.Defaults(continual.Disjoint, 1, continual.OWM), 4*n))
		}},
		{"CIFAR steps", "5 steps of the full network", "cifar_torch", func(n int) measurement {
			set := simulatedImages(64, 3072, func(rng *rand.Rand) float32 { return float32(rng.NormFloat64()) })
			set.Side, set.Channels = 32, 3
			return steps(set, continual.Defaults(continual.Disjoint, 1, continual.OWM).OnPictures(), 5*n)
		}},
		{"Continual, class by class", "40 classes × 30 examples × 256", "", func(n int) measurement {
			return makes(hebbkit.Continual(hebbkit.Simulated(40*n, 30, 256).Disjoint(0), hebbkit.OWM).Summary)
		}},
		{"Continual, shuffled", "3 tasks × 6,000 examples × 256", "", func(n int) measurement {
			return makes(hebbkit.Continual(hebbkit.Simulated(10, 750, 256).Shuffled(3*n),
				hebbkit.OWM, hebbkit.GradientSteps, hebbkit.Epochs(1)).Summary)
		}},
	}
	for _, method := range []hebbkit.Model{
		hebbkit.OWM, hebbkit.CAB, hebbkit.EWC, hebbkit.OnlineEWC, hebbkit.SI,
		hebbkit.ReplayBuffer, hebbkit.NearestMean, hebbkit.SGD, hebbkit.JointTraining,
	} {
		jobs = append(jobs, job{
			"Continual, " + method.String(), "2 tasks × 3,000 examples × 256", "", func(n int) measurement {
				settings := []hebbkit.Setting{hebbkit.Epochs(1)}
				if method.String() == hebbkit.NearestMean.String() {
					settings = nil
				}
				return makes(hebbkit.Continual(hebbkit.Simulated(10, 750*n, 256).Disjoint(2),
					method, settings...).Summary)
			},
		})
	}
	return jobs
}

// steps includes making the network, as the peers do.
func steps(set *features.Set, c continual.Config, epochs int) measurement {
	c.Checks, c.Epochs = 1, epochs
	return call(func() error {
		_, err := continual.Train(context.Background(), set, c, nil)
		return err
	})
}

func simulatedImages(images, pixels int, draw func(*rand.Rand) float32) *features.Set {
	rng := rand.New(rand.NewPCG(1, 1))
	set := &features.Set{Width: pixels, Classes: strings.Fields("0 1 2 3 4 5 6 7 8 9")}
	for i := range images {
		set.Train.Labels = append(set.Train.Labels, i%10)
		for range pixels {
			set.Train.Values = append(set.Train.Values, draw(rng))
		}
	}
	set.Test = features.Examples{Values: set.Train.Values[:10*pixels], Labels: set.Train.Labels[:10]}
	return set
}
