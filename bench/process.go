package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A sample is what a measured process prints about its own work, as JSON. The
// times are in seconds, and leave out starting up.
type sample struct {
	CPU, Wall float64
	Runs      int
	// Accuracy is the mean over runs and tasks, with the logit thresholded at 0.
	// Expected is the mean at the paper's temperature, which is not at ceiling.
	Accuracy, Expected float64
	Allocated          uint64
	Version            string
}

// A measurement takes one sample.
type measurement func() (sample, error)

// fastest takes the measurements in turn, so that a slow spell of the machine
// hits all alike, and keeps the least times of each.
func (b *bench) fastest(measurements ...measurement) ([]sample, error) {
	best := make([]sample, len(measurements))
	for repeat := range b.repeats {
		for i, measure := range measurements {
			s, err := measure()
			if err != nil {
				return nil, err
			}
			if repeat > 0 {
				s.CPU, s.Wall = min(s.CPU, best[i].CPU), min(s.Wall, best[i].Wall)
			}
			best[i] = s
		}
	}
	return best, nil
}

// peer measures a script in bench/peers on one core.
func (b *bench) peer(script string, args ...string) measurement {
	return func() (sample, error) {
		cmd := b.script(filepath.Join("peers", script), args...)
		cmd.Env = append(cmd.Env, "OMP_NUM_THREADS=1", "JAX_PLATFORMS=cpu")
		return sampleOf(cmd)
	}
}

// script is the command for a Python file below bench.
func (b *bench) script(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(b.python, append([]string{"-B", filepath.Join("bench", name)}, args...)...)
	// An OpenBLAS that is told which kernels to use may be slower than it could be.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
	return cmd
}

func sampleOf(cmd *exec.Cmd) (s sample, err error) {
	out, err := output(cmd)
	if err != nil {
		return s, err
	}
	return s, json.Unmarshal(out, &s)
}

// output runs a command, and puts its complaints in the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return out, nil
}

// build compiles a program of this repository and returns its path.
func (b *bench) build(pkg, tags string) (string, error) {
	program := filepath.Join(b.dir, filepath.Base(pkg)+tags)
	_, err := output(exec.Command("go", "build", "-tags="+tags, "-o", program, pkg))
	return program, err
}

// cold prepares a command to run on so many cores, with an empty result cache.
func (b *bench) cold(cores int, program string, args ...string) (*exec.Cmd, error) {
	cache, err := os.MkdirTemp(b.dir, "cache")
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "HEBBKIT_CACHE="+cache, fmt.Sprint("GOMAXPROCS=", cores))
	return cmd, err
}
