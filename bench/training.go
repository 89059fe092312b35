package main

import (
	"errors"
	"fmt"
	"math"
	"os"
)

// training times the paper's Hebbian runs on one core in every implementation.
func training(b *bench) error {
	self, errSelf := os.Executable()
	portable, errBuild := b.build("./bench", "purego")
	if err := errors.Join(errSelf, errBuild); err != nil {
		return err
	}
	const kit, jax = 0, 2
	names := []string{"`hebbkit.Train`, " + kernels(), "`hebbkit.Train`, portable Go"}
	measurements := []measurement{b.train(self, 1, paperJob), b.train(portable, 1, paperJob)}
	if b.python != "" {
		names = append(names, "`jit` + `vmap` + `scan`", "50 runs batched, analytic gradients", "one run at a time, autograd")
		measurements = append(measurements, b.peer("hebbian_jax.py"), b.peer("hebbian_torch.py", "batched"), b.peer("hebbian_torch.py", "single"))
	}
	samples, err := b.fastest(measurements...)
	if err != nil {
		return err
	}
	perRun := func(i int) float64 { return samples[i].CPU / float64(samples[i].Runs) }

	header("Implementation", "CPU time per run", "Against `Train`", "Accuracy", "Expected accuracy")
	for i, s := range samples {
		if s.Version != "" {
			names[i] = s.Version + ", " + names[i]
		}
		row(names[i], milliseconds(perRun(i)), times(perRun(i)/perRun(kit)), fmt.Sprintf("%.3f", s.Accuracy), fmt.Sprintf("%.3f", s.Expected))
		if !agree(s, samples[kit]) {
			err = errors.Join(err, fmt.Errorf("%s does not reach the kit's accuracy", names[i]))
		}
	}
	if b.python == "" {
		fmt.Println("\nJAX and PyTorch were left out: name a Python that has them with -python.")
	} else {
		ratio := perRun(jax) / perRun(kit)
		fmt.Printf("\n`Train` is %s as fast as JAX (target %s).\n", times(ratio), atLeast(ratio, 2, "×"))
	}
	return err
}

// agree allows for each implementation's own random draws: the means may differ
// by four standard errors.
func agree(a, b sample) bool {
	const sdOverRuns = 0.0016 // of the kit's expected accuracy, over 300 runs
	limit := 4 * sdOverRuns * math.Sqrt(1/float64(a.Runs)+1/float64(b.Runs))
	return math.Abs(a.Accuracy-b.Accuracy) <= limit && math.Abs(a.Expected-b.Expected) <= limit
}
