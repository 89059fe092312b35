package sweep

import (
	"runtime"
	"slices"
	"sync"

	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
)

var code = cache.CodeOf("sweep")

// kept is what a plan remembers of its runs.
type kept[T any] struct {
	once  sync.Once
	value T
	err   error
}

// A job records something of every run of some plans.
type job[S ~[]T, T any] struct {
	// Runs are stored in batches, so that one core writes while another trains, and an interrupt loses little.
	batch int
	kept  func(*Plan) *kept[S]
	// recipe lists all that decides the batch that starts at a run.
	recipe func(p *Plan, run int) []any
	run    func(p *Plan, run int, progress func(done, total int)) (T, error)
}

// do runs whatever is neither in memory nor on disk.
func (j job[S, T]) do(plans []*Plan) ([]S, error) {
	const stepsPerRun = 1000
	runs := 0
	for _, p := range plans {
		runs += p.Runs
	}
	advance, done := work.Watch.Start("Training", stepsPerRun*runs)
	defer done()
	batch := func(p *Plan, first int) (S, error) {
		steps := make([]int, min(j.batch, p.Runs-first))
		reach := func(i, step int) { advance(step - steps[i]); steps[i] = step }
		defer func() {
			for i := range steps {
				reach(i, stepsPerRun)
			}
		}()
		compute := func() (S, error) {
			return work.Parallel(len(steps), func(i int) (T, error) {
				return j.run(p, first+i, func(done, total int) { reach(i, stepsPerRun*done/total) })
			})
		}
		if !p.Cacheable() {
			return compute()
		}
		return cache.Of(code, compute, j.recipe(p, first), len(steps))
	}
	return work.Parallel(len(plans), func(i int) (S, error) {
		p, k := plans[i], j.kept(plans[i])
		k.once.Do(func() {
			var batches []S
			batches, k.err = work.Parallel((p.Runs+j.batch-1)/j.batch,
				func(b int) (S, error) { return batch(p, b*j.batch) })
			k.value = slices.Concat(batches...)
		})
		return k.value, k.err
	})
}

// CheckMemory refuses trial-by-trial networks that could not be trained and kept together.
func CheckMemory(plans []*Plan) error {
	const garbage = 2 // the collector lets the heap double
	var kept, working float64
	runs := 0
	for _, p := range plans {
		if p.Seeds != nil {
			continue
		}
		c := p.Network
		hidden := float64(c.Hidden)
		layers := float64(c.Depth())
		conditions := float64(c.Design.Conditions())
		weights, response := (4+24/hidden)*float64(c.Size()), 4*layers*hidden*conditions
		perRun := weights + (4+float64(c.Rounds()))*8*conditions // the behaviour and logits
		if p.Model.custom {
			// A run also keeps its learning curves.
			perRun += response + 8*float64(p.Looks()+1)*(2+(1+layers)*float64(c.Design.Tasks()))
		}
		training := 4*weights + 3*response + 4*float64(len(c.Shown().Exemplars))*(3*float64(c.Pixels())+hidden)
		if p.Damping > 0 {
			training += 4 * (layers*hidden*hidden + float64(c.Inputs())*float64(c.Inputs())) // OWM's projectors
		}
		kept, working, runs = kept+float64(p.Runs)*perRun, max(working, training), runs+p.Runs
	}
	return memory.Check("these networks", garbage*(kept+working*float64(min(runs, runtime.GOMAXPROCS(0)))),
		"ask for fewer or smaller runs")
}
