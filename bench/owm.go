package main

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"runtime"
	"strings"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
)

// owm times the released OWM step on 784-800-10, on one core, beside owm_torch.py.
func owm(b *bench) error {
	measurements := []measurement{owmSteps}
	if b.python != "" {
		var published float64 // one process times both orders
		measurements = append(measurements,
			func() (s sample, err error) { s, published, err = b.owmTorch(); return s, err },
			func() (sample, error) { return sample{CPU: published}, nil })
	}
	s, err := b.fastest(measurements...)
	if err != nil {
		return err
	}
	header("Implementation", "One step", "hebbkit is faster by", "Target")
	row("hebbkit", milliseconds(s[0].CPU), "", "")
	if b.python != "" {
		name, ratio := "PyTorch "+s[1].Version, s[1].CPU/s[0].CPU
		row(name+", projecting the batch", milliseconds(s[1].CPU), times(ratio), atLeast(ratio, 1.5, "×"))
		row(name+", in the published order", milliseconds(s[2].CPU), times(s[2].CPU/s[0].CPU), "")
	}
	return nil
}

// owmSteps gives the time of one step. It includes a share of setting up, which PyTorch's does not.
func owmSteps() (sample, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const images = 1000
	set := simulatedImages(images, 784, func(rng *rand.Rand) float32 { return rng.Float32() * float32(rng.IntN(5)/4) })
	c := continual.Defaults(continual.Disjoint, 1, continual.OWM)
	c.Checks = 1
	s, err := timed(func() error {
		_, err := continual.Train(context.Background(), set, c, nil)
		return err
	})
	s.CPU /= float64(images * c.Epochs / c.Batch)
	return s, err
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

// owmTorch gives PyTorch's time of one step when it projects the batch, and in the published order.
func (b *bench) owmTorch() (s sample, published float64, err error) {
	out, err := output(b.script("owm_torch.py"))
	if err != nil {
		return s, 0, err
	}
	var ms struct {
		Version   string
		Batch     float64 `json:"project_batch_ms"`
		Published float64 `json:"published_order_ms"`
	}
	err = json.Unmarshal(out, &ms)
	return sample{CPU: ms.Batch / 1000, Version: ms.Version}, ms.Published / 1000, err
}
