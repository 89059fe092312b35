// Bench times every feature of the kit at a usual size and at ten times that, by
// turns with its peers. Run it from the repository's root, on a quiet Linux machine:
//
//	go run ./bench -python PATH/TO/python > bench/results.csv
//
// It prints CSV, and its progress on standard error. docs/performance.md has the method.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime/pprof"
	"slices"

	"hebbkit.local/hebbkit"
)

// A job is one use of the kit. n is 1 at the usual size, and 10 at ten times that.
type job struct {
	name, size string
	// peer is the module in bench/peers that has a job of the same name, if any does.
	peer string
	// prepare makes the inputs, off the clock, and returns what to measure.
	prepare func(n int) measurement
}

// A bench is what the jobs share.
type bench struct {
	python  string // empty leaves the peers out
	dir     string // for the files that both sides read
	workers map[string]*worker
	kept    map[string]any
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	b := &bench{workers: map[string]*worker{}, kept: map[string]any{}}
	flag.StringVar(&b.python, "python", "",
		"a Python with the packages that docs/performance.md lists; without one the peers and cells are left out")
	repeats := flag.Int("repeats", 3, "times to take each measurement, unless it is slow")
	only := flag.String("only", "", "a regular expression for the names of the jobs")
	profile := flag.String("profile", "", "a file for a CPU profile of this program")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if _, missing := os.Stat("bench/peers"); missing != nil || *repeats < 1 {
		return errors.New("run this from the repository's root, with at least one repeat: go run ./bench")
	}
	dir, errDir := os.MkdirTemp("", "hebbkit-bench-")
	b.dir, err = dir, cmp.Or(err, errDir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.stopWorkers(), os.RemoveAll(b.dir)) }()
	if *profile != "" {
		file, err := os.Create(*profile)
		err = cmp.Or(err, pprof.StartCPUProfile(file))
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	table := hebbkit.NewTable("job", "usual_size", "times", "ms", "cpu_ms",
		"peak_mb", "peer", "peer_ms", "peer_cpu_ms", "peer_peak_mb", "ratio")
	jobs := slices.Concat(b.training(), b.networks(), b.people(), b.agents(), b.minibatches(),
		b.tables(), b.tests(), b.mixedModels(), b.similarity(), b.charts(), b.commands(), b.cells())
	for _, n := range []int{1, 10} {
		for _, j := range jobs {
			if !chosen.MatchString(j.name) || n > 1 && j.name == againstPlainPython {
				continue
			}
			ours, theirs, failure := b.compare(j, n, *repeats)
			if failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", j.name, failure))
				continue
			}
			row := []any{
				j.name, j.size, n, rounded(1e3 * ours.Wall), rounded(1e3 * ours.CPU), math.Round(ours.Peak / 1e6),
				theirs.Peer, rounded(1e3 * theirs.Wall), rounded(1e3 * theirs.CPU),
				math.Round(theirs.Peak / 1e6), rounded(ours.Wall / theirs.Wall),
			}
			table.Add(row...)
			fmt.Fprintln(os.Stderr, row...)
		}
		clear(b.kept)
	}
	return errors.Join(err, hebbkit.WriteCSV(os.Stdout, hebbkit.Sort(table.Frame(), "job", "times")))
}

// compare has the two sides take turns, so that a slow spell of the machine hits both, and keeps the least of each.
func (b *bench) compare(j job, n, repeats int) (ours, theirs sample, err error) {
	const slow = 1.5 // seconds, beyond which one measurement is steady enough
	ours, theirs = unmeasured, unmeasured
	for repeat := range repeats {
		var s sample
		if repeat == 0 || ours.Wall < slow {
			b.emptyCache()
			measure := j.prepare(n)
			s, err = measure()
			if err != nil {
				return ours, theirs, err
			}
			ours = s.least(ours)
		}
		if j.peer != "" && b.python != "" && (repeat == 0 || theirs.Wall < slow) {
			s, err = b.ask(j.peer, j.name, n)
			if err != nil {
				return ours, theirs, err
			}
			theirs = s.least(theirs)
		}
	}
	if !agree(ours.Accuracy, theirs.Accuracy) {
		err = fmt.Errorf("the peer's networks score %.4f, and ours %.4f", theirs.Accuracy, ours.Accuracy)
	}
	return ours, theirs, err
}

// rounded keeps three digits.
func rounded(v float64) float64 {
	if !(v > 0) {
		return v
	}
	unit := math.Pow(10, 2-math.Floor(math.Log10(v)))
	return math.Round(math.Round(v*unit)/unit*1e6) / 1e6
}
