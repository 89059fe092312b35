// Package work spreads work over the cores, and tells whoever is watching how it goes.
package work

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A Watcher hears about work in progress. Package hebbkit supplies the one that a user sees.
type Watcher interface {
	// Start begins work of so many steps, and returns how to count them and to end it.
	Start(label string, steps int) (advance func(steps int), done func())
	// Notice says what was done with the user's data.
	Notice(text string)
	// Saved says that a file was written.
	Saved(path string)
	// Absent says that the work goes on without some public data.
	Absent(err error)
}

// Watch is silent until a program sets it, before any work.
var Watch Watcher = nobody{}

type nobody struct{}

func (nobody) Start(string, int) (func(int), func()) { return func(int) {}, func() {} }
func (nobody) Notice(string)                         {}
func (nobody) Saved(string)                          {}
func (nobody) Absent(error)                          {}

// Parallel returns work(0) … work(n−1), computed on all cores. Neither the
// results nor the error, that of the lowest index, depend on the scheduling.
func Parallel[T any](n int, work func(i int) (T, error)) ([]T, error) {
	results, errs := make([]T, n), make([]error, n)
	var next atomic.Int64
	var failed atomic.Bool
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for !failed.Load() {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				results[i], errs[i] = work(i)
				if errs[i] != nil {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// Map is Parallel for work that cannot fail.
func Map[From, To any](items []From, work func(From) To) []To {
	results, _ := Parallel(len(items), func(i int) (To, error) { return work(items[i]), nil })
	return results
}

// Each is Map on one core, in order, for work too light to share.
func Each[From, To any](items []From, work func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = work(item)
	}
	return results
}

// Without returns a copy of the items, less the unwanted ones.
func Without[T comparable](items []T, unwanted ...T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(unwanted, item) })
}
