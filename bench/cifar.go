package main

import (
	"context"
	"math/rand/v2"
	"time"

	"hebbkit.local/hebbkit/continual"
)

// cifar times a step of the released CIFAR-10 network on all cores, beside peers/cifar_torch.py.
func cifar(b *bench) error {
	measurements := []measurement{cifarSteps}
	if b.python != "" {
		measurements = append(measurements, func() (sample, error) {
			return sampleOf(b.script("peers/cifar_torch.py"))
		})
	}
	s, err := b.fastest(measurements...)
	if err != nil {
		return err
	}
	header("Implementation", "One step, by the clock", "hebbkit is faster by")
	row("hebbkit", milliseconds(s[0].Wall), "")
	for _, peer := range s[1:] {
		row(peer.Version+", projecting the batch", milliseconds(peer.Wall), times(peer.Wall/s[0].Wall))
	}
	return nil
}

// cifarSteps leaves out the first step, and takes enough to include the updates that a large projector saves up.
func cifarSteps() (sample, error) {
	const steps = 32
	set := simulatedImages(64, 3072, func(rng *rand.Rand) float32 { return float32(rng.NormFloat64()) })
	set.Side, set.Channels = 32, 3
	c := continual.Defaults(continual.Disjoint, 1, continual.OWM).OnPictures()
	c.Checks, c.Epochs = 1, 1+steps
	var times []time.Time
	if _, err := continual.Train(context.Background(), set, c, func(int, int) { times = append(times, time.Now()) }); err != nil {
		return sample{}, err
	}
	return sample{Wall: times[steps].Sub(times[0]).Seconds() / steps}, nil
}
