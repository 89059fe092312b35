package main

import (
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"time"

	"hebbkit.local/hebbkit"
)

// jobEnv turns this program into the process that is measured.
const jobEnv = "HEBBKIT_BENCH_JOB"

// A job is one call of hebbkit.Train, for the Hebbian model on the blocked curriculum.
type job struct {
	Runs, Trials, Hidden int
	// Curves asks for LearningCurves instead of the trained networks.
	Curves bool
	// Again times a second call of LearningCurves, which only builds the frame.
	Again bool
}

var paperJob = job{Runs: 50, Trials: 10_000, Hidden: 100}

// train measures a job in a new process of program, which is a build of bench.
func (b *bench) train(program string, cores int, j job) measurement {
	return func() (sample, error) {
		spec, errSpec := json.Marshal(j)
		cmd, errCache := b.cold(cores, program)
		if err := errors.Join(errSpec, errCache); err != nil {
			return sample{}, err
		}
		cmd.Env = append(cmd.Env, jobEnv+"="+string(spec))
		return sampleOf(cmd)
	}
}

func runJob(spec string) error {
	var j job
	if err := json.Unmarshal([]byte(spec), &j); err != nil {
		return err
	}
	result := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(j.Runs), hebbkit.Trials(j.Trials), hebbkit.Hidden(j.Hidden))
	work := result.Err
	if j.Curves {
		work = func() error { return result.LearningCurves().Err }
	}
	s, err := timed(work)
	if err == nil && j.Again {
		s, err = timed(work)
	}
	if err != nil {
		return err
	}
	if s.Runs = j.Runs; !j.Curves {
		summary := result.Summary()
		s.Accuracy = (hebbkit.Mean(summary, "accuracy_task1") + hebbkit.Mean(summary, "accuracy_task2")) / 2
		s.Expected = hebbkit.Mean(summary, "expected_accuracy")
	}
	return json.NewEncoder(os.Stdout).Encode(s)
}

// timed reports what this process spends on the work.
func timed(work func() error) (sample, error) {
	var heapBefore, heapAfter runtime.MemStats
	runtime.ReadMemStats(&heapBefore)
	before, errBefore := cpuTime()
	start := time.Now()
	err := work()
	wall := time.Since(start)
	after, errAfter := cpuTime()
	runtime.ReadMemStats(&heapAfter)
	s := sample{CPU: (after - before).Seconds(), Wall: wall.Seconds(), Allocated: heapAfter.TotalAlloc - heapBefore.TotalAlloc}
	return s, errors.Join(err, errBefore, errAfter)
}
