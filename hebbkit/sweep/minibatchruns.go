package sweep

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/gemm"
	"hebbkit.local/hebbkit/internal/work"
)

// A stock is some data, which is read only if a run that needs it is not in the cache.
type stock struct {
	digest string
	set    func() (*features.Set, error)
}

func (p *Plan) runRecipe(s *stock, run int) []any {
	return []any{gemm.Kernel(), s.digest, p.minibatch, p.Seeds[run]}
}

// stocksOf finds each plan's data. Reading it checks every plan against it, before any of them starts.
func stocksOf(plans []*Plan) (map[*Plan]*stock, error) {
	byFiles := map[features.Files]*stock{}
	stocks := map[*Plan]*stock{}
	for _, p := range plans {
		if byFiles[p.data] == nil {
			source, err := p.data.Find()
			if err != nil {
				return nil, err
			}
			digest, err := source.Digest()
			if err != nil {
				return nil, err
			}
			byFiles[p.data] = &stock{
				digest, sync.OnceValues(func() (*features.Set, error) { return readFor(plans, p.data, source) }),
			}
		}
		stocks[p] = byFiles[p.data]
	}
	return stocks, nil
}

func readFor(plans []*Plan, data features.Files, source features.Source) (*features.Set, error) {
	set, err := source.Read()
	if err == nil && set.Found != "" {
		work.Watch.Notice(set.Found)
	}
	if err == nil && set.Dropped != nil {
		work.Watch.Notice("Left out of the features, as IDs, row numbers or the labels over again: " +
			strings.Join(set.Dropped, ", ") + ".")
	}
	for _, p := range plans {
		if err == nil && p.data == data {
			_, err = continual.Memory(set, p.minibatch)
		}
	}
	return set, err
}

// Minibatch trains each plan's minibatch networks.
func Minibatch(plans []*Plan) ([][]*continual.Run, error) {
	stocks, err := stocksOf(plans)
	for i := 0; err == nil && i < len(plans); i++ {
		// An extractor trains first, so that it has the progress bar to itself.
		p := plans[i]
		if p.data.Extracted() && !cache.SlotOf[[]*continual.Run](code, p.runRecipe(stocks[p], 0), 1).Filled() {
			_, err = stocks[p].set()
		}
	}
	if err != nil {
		return nil, err
	}
	const shared = 256 << 20 // a bigger network trains alone, on all cores
	room := semaphore.NewWeighted(shared)
	return job[[]*continual.Run, *continual.Run]{
		batch: 1, kept: func(p *Plan) *kept[[]*continual.Run] { return &p.runs },
		recipe: func(p *Plan, run int) []any { return p.runRecipe(stocks[p], run) },
		run: func(p *Plan, run int, progress func(done, total int)) (*continual.Run, error) {
			set, err := stocks[p].set()
			if err != nil {
				return nil, err
			}
			bytes, _ := continual.Memory(set, p.minibatch)             // readFor has seen any error
			_ = room.Acquire(context.Background(), min(bytes, shared)) // which is never cancelled
			defer room.Release(min(bytes, shared))
			record, _, err := p.trainMinibatch(stocks[p], run, progress)
			return record, err
		},
	}.do(plans)
}

// trainMinibatch goes on from a state that an interrupt left, and leaves one after
// each task, unless the last is only seconds old. A long run also leaves its weights, which an extractor would need.
func (p *Plan) trainMinibatch(
	s *stock, run int, progress func(done, total int),
) (*continual.Run, *continual.Extractor, error) {
	const long = 5 * time.Second
	set, err := s.set()
	if err != nil {
		return nil, nil, err
	}
	c := p.minibatch
	c.Seed = uint64(p.Seeds[run])
	slot := cache.SlotOf[*continual.State](code, p.runRecipe(s, run))
	start := time.Now()
	from, _ := slot.Read()
	saved := start
	record, weights, err := continual.Resume(
		context.Background(), set, c, progress, from, func(state func() *continual.State) {
			if time.Since(saved) > long {
				slot.Write(state())
				runtime.GC() // left to itself, the garbage would grow as large as the data
				saved = time.Now()
			}
		},
	)
	slot.Clear()
	if err == nil && time.Since(start) > long {
		cache.SlotOf[*continual.Extractor](code, p.runRecipe(s, run)).Write(weights)
	}
	return record, weights, err
}
