package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/go-gota/gota/dataframe"
)

// A sample is the cost of some work, in seconds and bytes. Peak is how far it raised the resident memory.
type sample struct {
	Wall, CPU, Peak float64
	// Accuracy is the mean of the networks that a training job made, and otherwise 0.
	Accuracy float64
	Peer     string
}

var unmeasured = sample{Wall: math.NaN(), CPU: math.NaN(), Peak: math.NaN()}

func (s sample) least(earlier sample) sample {
	if !math.IsNaN(earlier.Wall) {
		s.Wall, s.CPU, s.Peak = min(s.Wall, earlier.Wall), min(s.CPU, earlier.CPU), max(s.Peak, earlier.Peak)
	}
	return s
}

// agree allows for each side's own random draws: four standard errors of the least steady training job.
func agree(ours, theirs float64) bool { return theirs == 0 || math.Abs(ours-theirs) < 0.005 }

// A measurement takes one sample.
type measurement func() (sample, error)

// call measures work in this process. It starts with no spare memory, as a cell's program does.
func call(work func() error) measurement {
	return func() (sample, error) {
		debug.FreeOSMemory()
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // resets the peak, on Linux
		before := resident("VmRSS:")
		cpu := cpuTime()
		start := time.Now()
		err := work()
		return sample{
			Wall: time.Since(start).Seconds(),
			CPU:  cpuTime() - cpu,
			Peak: max(0, resident("VmHWM:")-before),
		}, err
	}
}

type frame = dataframe.DataFrame

func makes(work func() frame) measurement { return call(func() error { return work().Err }) }

func onOneCore(measure measurement) measurement {
	return func() (sample, error) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		return measure()
	}
}

func resident(field string) float64 {
	status, _ := os.ReadFile("/proc/self/status") // elsewhere it is 0
	_, after, _ := bytes.Cut(status, []byte(field))
	kilobytes := 0.0
	_, _ = fmt.Sscan(string(after), &kilobytes)
	return 1024 * kilobytes
}

// emptyCache keeps a job from finding the results of an earlier one.
func (b *bench) emptyCache() {
	dir := filepath.Join(b.dir, "cache")
	must(cmp.Or(os.RemoveAll(dir), os.Setenv("HEBBKIT_CACHE", dir)))
}

// keep makes an input once for each size.
func keep[T any](b *bench, name string, build func() T) T {
	if _, ok := b.kept[name]; !ok {
		b.kept[name] = build()
	}
	return b.kept[name].(T)
}

// must ends the benchmark if an input cannot be made.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
