package hebbkit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/gemm"
)

// With [OWM], [EWC] and [SI], these are the methods of [Continual].
var (
	// CAB is conceptor-aided backpropagation: it learns only in directions that finished tasks left free.
	CAB = Model{preset: "cab"}
	// OnlineEWC is EWC with one penalty, centred on the weights after the last task.
	OnlineEWC = Model{preset: "online-ewc"}
	// SGD is plain gradient descent, with no protection.
	SGD = Model{preset: "sgd"}
	// JointTraining learns all tasks mixed together for the same number of steps: the ceiling.
	JointTraining = Model{preset: "joint"}
)

// A Dataset is labelled examples for [Continual]: [MNIST], or your own files.
type Dataset struct {
	// Features is a .npy, .npz, .mat or CSV file with a row per example, or a folder of IDX files.
	Features string
	// Labels is a file, or names an array or columns (with commas between) in Features.
	// One column is classes, and several are yes/no attributes. By default they are
	// found by a usual name, such as label or y.
	Labels string
	// TestFeatures and TestLabels are the test data. By default they are the arrays
	// in Features with "test" in their names, or else every fifth example of each class.
	TestFeatures, TestLabels string

	mnist bool
}

// MNIST is 70,000 handwritten digits, downloaded on first use. Its attributes are
// eight yes/no questions about the digit, such as "even" and "prime".
var MNIST = Dataset{mnist: true}

func (d Dataset) find() (features.Source, error) {
	switch {
	case d.mnist:
		return features.MNIST(context.Background())
	case d.Features == "":
		return features.Source{}, errors.New("the data set names no file of features")
	}
	return features.Files{Features: d.Features, Labels: d.Labels, TestFeatures: d.TestFeatures, TestLabels: d.TestLabels}.Find()
}

// Examples returns the features of the first n test examples, of the named
// classes if any are given. Like [Numbers], it stops the cell on an error, and
// returns none if MNIST is not to be had.
func (d Dataset) Examples(n int, classes ...string) (rows [][]float32) {
	source, err := d.find()
	var set *features.Set
	if err == nil {
		set, err = source.Read()
	}
	for _, class := range classes {
		if err == nil && !slices.Contains(set.Classes, class) {
			err = fmt.Errorf("the data has no class %q", class)
		}
	}
	report(err)
	for i := 0; err == nil && i < set.Count(set.Test) && len(rows) < n; i++ {
		if len(classes) == 0 || slices.Contains(classes, set.Classes[set.Test.Labels[i]]) {
			rows = append(rows, set.Row(set.Test, i))
		}
	}
	return rows
}

// A Benchmark is a sequence of tasks made from a [Dataset]. The tasks share one output layer.
type Benchmark struct {
	data  Dataset
	kind  continual.Benchmark
	tasks int
}

// Disjoint shares the classes out, in order, among that many tasks; 0 makes a task of each.
func (d Dataset) Disjoint(tasks int) Benchmark { return Benchmark{d, continual.Disjoint, tasks} }

// Shuffled repeats the whole classification, with the features in a new order each time.
func (d Dataset) Shuffled(tasks int) Benchmark { return Benchmark{d, continual.Shuffled, tasks} }

// Questions asks about that many of the yes/no attributes in turn, or all if tasks
// is 0. The network has the context-dependent processing (CDP) module.
func (d Dataset) Questions(tasks int) Benchmark { return Benchmark{d, continual.Questions, tasks} }

// A ContinualResult is one or more networks trained on a [Benchmark]. Its frames
// start with the column method, then any settings with several values, then seed.
type ContinualResult struct {
	benchmark Benchmark
	settings  []Setting
	trained   memo[*continualRuns]
}

// Continual trains a minibatch network on one task after another. OWM has the
// settings that Zeng et al. released, except where others are given. As in
// [Sweep], more methods and several values of a setting train every combination:
//
//	Continual(MNIST.Disjoint(2), OWM, CAB, SGD, Epochs(2), Runs(3))
//
// There is one run by default; further [Runs] take the seeds that follow [Seed].
func Continual(benchmark Benchmark, method Model, settings ...Setting) *ContinualResult {
	return &ContinualResult{benchmark: benchmark, settings: append([]Setting{method}, settings...)}
}

// continualRuns are a result's networks, each with its values of the label columns.
type continualRuns struct {
	columns []string
	jobs    []continualJob
	runs    []*continual.Run
}

type continualJob struct {
	labels []any
	config continual.Config
}

func (r *ContinualResult) train() (*continualRuns, error) {
	if r == nil || r.benchmark.kind == "" {
		return nil, errors.New("there is no benchmark: call Continual with one such as MNIST.Disjoint(2)")
	}
	return r.trained.get(func() (*continualRuns, error) {
		planned, err := planContinual(r.benchmark, r.settings)
		if err != nil {
			return nil, err
		}
		source, err := r.benchmark.data.find()
		if err == nil {
			planned.runs, err = trainContinual(source, planned.jobs)
		}
		return planned, err
	})
}

// trainContinual reads the data only if some run is not in the cache.
func trainContinual(source features.Source, jobs []continualJob) ([]*continual.Run, error) {
	digest, err := source.Digest()
	if err != nil {
		return nil, err
	}
	// Every run is checked against the data before any of them starts.
	memory := make([]int64, len(jobs))
	load := sync.OnceValues(func() (*features.Set, error) {
		set, err := source.Read()
		if err == nil && set.Dropped != nil {
			notify("Left out of the features, as the labels over again or row numbers: " + strings.Join(set.Dropped, ", ") + ".")
		}
		for i := 0; err == nil && i < len(jobs); i++ {
			memory[i], err = continual.Memory(set, jobs[i].config)
		}
		return set, err
	})

	const ticks, sharedMemory = 1000, 256 << 20 // a bigger network trains alone, on all cores
	room := semaphore.NewWeighted(sharedMemory)
	progress := display.StartProgress("Training", ticks*len(jobs))
	defer progress.Done()
	return parallel(len(jobs), func(i int) (*continual.Run, error) {
		ctx, ticked := context.Background(), 0
		tick := func(done, total int) {
			progress.Add(ticks*done/total - ticked)
			ticked = ticks * done / total
		}
		defer tick(1, 1)
		return cached(func() (*continual.Run, error) {
			set, err := load()
			if err == nil {
				err = room.Acquire(ctx, min(memory[i], sharedMemory))
			}
			if err != nil {
				return nil, err
			}
			defer room.Release(min(memory[i], sharedMemory))
			return continual.Train(ctx, set, jobs[i].config, tick)
		}, "continual", gemm.Kernel(), digest, jobs[i].config)
	})
}
