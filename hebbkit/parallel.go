package hebbkit

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// parallel returns work(0) … work(n−1), computed on all cores. Neither the
// results nor the error, that of the lowest index, depend on the scheduling.
func parallel[T any](n int, work func(i int) (T, error)) ([]T, error) {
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
				if results[i], errs[i] = work(i); errs[i] != nil {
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

// mapAll is parallel for work that cannot fail.
func mapAll[From, To any](items []From, work func(From) To) []To {
	results, _ := parallel(len(items), func(i int) (To, error) { return work(items[i]), nil })
	return results
}
