package main

import (
	"errors"
	"fmt"
	"os"
)

// scaling compares the paper's 50 runs with the same job changed in one respect.
func scaling(b *bench) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	with := func(change func(*job)) measurement {
		j := paperJob
		change(&j)
		return b.train(self, 1, j)
	}
	s, err := b.fastest(
		b.train(self, 1, paperJob),
		b.train(self, 2, paperJob),
		twiceAtOnce(b.train(self, 1, paperJob)),
		with(func(j *job) { j.Curves = true }),
		with(func(j *job) { j.Curves, j.Again = true, true }),
		with(func(j *job) { j.Runs *= 10 }),
		with(func(j *job) { j.Trials *= 10 }),
		with(func(j *job) { j.Hidden *= 10 }),
		b.train(self, 2, job{Runs: 10 * paperJob.Runs, Trials: paperJob.Trials, Hidden: paperJob.Hidden}),
	)
	if err != nil {
		return err
	}
	plain, twoCores, pair, curves, frame, runs, trials, hidden, runsOnTwo := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], s[8]
	cost := func(name string, s sample, target float64) {
		row(name, milliseconds(s.CPU), times(s.CPU/plain.CPU)+" the time", atMost(s.CPU/plain.CPU, target, "×"))
	}
	megabytes := func(s sample) string { return fmt.Sprintf("%.1f MB", float64(s.Allocated)/1e6) }

	header("Job", "Measured", "Ratio", "Target")
	row("50 runs on one core", milliseconds(plain.CPU), "", "")
	gain := func(name string, one, two sample) {
		row(name, milliseconds(two.Wall), times(one.Wall/two.Wall)+" the speed", atLeast(one.Wall/two.Wall, 1.8, "×"))
	}
	gain("On two cores, by the clock", plain, twoCores)
	gain("500 runs on two cores, against one", runs, runsOnTwo)
	row("The machine's limit: two one-core jobs at once", milliseconds(pair.Wall), times(2*plain.Wall/pair.Wall)+" the speed", "")
	cost("With curves and selectivity at 200 checkpoints", curves, 3)
	row("Of which building the gota frame", milliseconds(frame.CPU), fmt.Sprintf("%.0f%%", 100*frame.CPU/curves.CPU), "")
	cost("Ten times the runs", runs, 12)
	cost("Ten times the trials", trials, 12)
	cost("Ten times the hidden units", hidden, 12)
	growth := float64(trials.Allocated) / float64(plain.Allocated)
	row("Memory allocated with ten times the trials", megabytes(trials), times(growth), verdict(growth < 1.02, "no growth"))
	return nil
}

// twiceAtOnce shows what a second core is worth to work that shares nothing.
// It is less than double where the two are threads of one physical core.
func twiceAtOnce(measure measurement) measurement {
	return func() (sample, error) {
		var other sample
		done := make(chan error)
		go func() {
			var err error
			other, err = measure()
			done <- err
		}()
		s, err := measure()
		err = errors.Join(err, <-done)
		s.Wall = max(s.Wall, other.Wall)
		return s, err
	}
}
