package sweep

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/gemm"
	"hebbkit.local/hebbkit/internal/work"
)

// A Benchmark is a sequence of tasks made from a data set. The tasks share one output layer.
type Benchmark struct {
	Data  features.Files
	Kind  continual.Benchmark
	Tasks int
}

func (b Benchmark) String() string { return fmt.Sprint(b.Data, " ", b.Kind, " ", b.Tasks) }

func (p *Plan) planMinibatch(b Benchmark) error {
	p.choose(model, benchmark)
	method := continual.Method(strings.Replace(p.Model.preset, "vanilla", string(continual.SGD), 1))
	if p.Model.custom || !slices.Contains(continual.Methods(), method) {
		return fmt.Errorf("unknown method %q: choose from %v", p.Model, continual.Methods())
	}
	c := continual.Defaults(b.Kind, b.Tasks, method)
	p.Settings = Settings{
		Model: p.Model, Benchmark: b, Runs: 1, Seed: int(c.Seed), Checkpoints: c.Checks, Epochs: c.Epochs, Batch: c.Batch, Rate: c.Rate,
		WeightPenalty: c.Penalty, Aperture: c.Aperture, Penalty: c.Strength, ScoredOn: "test",
		Layers: len(c.Hidden), Rotator: c.Rotator, Encoder: "fixed", Context: string(c.Context),
	}
	p.choose(Runs, Seed, Checkpoints, Epochs, Batch, Rate, WeightPenalty, ScoredOn)
	if b.Kind == continual.Questions {
		p.choose(Rotator, CueNoise, Encoder, Context)
	} else {
		p.Hidden = c.Hidden[0]
		p.choose(Hidden, Layers, Dropout)
	}
	if p.chosen[PerClass] != nil { // by default there is no limit
		p.choose(PerClass)
	}
	switch {
	case method == continual.OWM && p.chosen[Damping] != nil: // the default differs by layer
		p.choose(Damping)
		c.Alpha = continual.ByLayer{First: p.Damping, Middle: p.Damping, Last: p.Damping}
	case method == continual.CAB:
		p.choose(Aperture)
	case method == continual.EWC, method == continual.OnlineEWC, method == continual.SI:
		p.choose(Penalty)
	}
	c.Checks, c.Epochs, c.Batch, c.PerClass, c.Validate = p.Checkpoints, p.Epochs, p.Batch, p.PerClass, p.ScoredOn == "validation"
	c.Rate, c.Penalty, c.Aperture, c.Strength = p.Rate, p.WeightPenalty, p.Aperture, p.Penalty
	c.Hidden, c.Dropout = slices.Repeat([]int{p.Hidden}, p.Layers), p.Dropout
	c.Rotator, c.Noise, c.TrainEncoder, c.Context = p.Rotator, p.CueNoise, p.Encoder == "trained", continual.Context(p.Context)
	for run := range p.Runs {
		p.Seeds = append(p.Seeds, p.Seed+run)
	}
	p.minibatch = c
	return c.Check()
}

// Minibatch trains each plan's minibatch networks. It reads the data only if some run is not in the cache.
func Minibatch(plans []*Plan) ([][]*continual.Run, error) {
	digests, sets := map[features.Files]string{}, map[features.Files]func() (*features.Set, error){}
	for _, p := range plans {
		if data := p.Benchmark.Data; sets[data] == nil {
			source, err := data.Find()
			if err == nil {
				digests[data], err = source.Digest()
			}
			if err != nil {
				return nil, err
			}
			sets[data] = sync.OnceValues(func() (*features.Set, error) { return readFor(plans, data, source) })
		}
	}
	const shared = 256 << 20 // a bigger network trains alone, on all cores
	room, ctx := semaphore.NewWeighted(shared), context.Background()
	return job[[]*continual.Run, *continual.Run]{
		batch: 1, kept: func(p *Plan) *kept[[]*continual.Run] { return &p.runs },
		recipe: func(p *Plan, run int) []any {
			return []any{gemm.Kernel(), digests[p.Benchmark.Data], p.minibatch, p.Seeds[run]}
		},
		run: func(p *Plan, run int, progress func(done, total int)) (*continual.Run, error) {
			set, err := sets[p.Benchmark.Data]()
			if err != nil {
				return nil, err
			}
			c := p.minibatch
			c.Seed = uint64(p.Seeds[run])
			bytes, _ := continual.Memory(set, c)      // readFor has seen any error
			_ = room.Acquire(ctx, min(bytes, shared)) // which is never cancelled
			defer room.Release(min(bytes, shared))
			return continual.Train(ctx, set, c, progress)
		},
	}.do(plans)
}

// readFor checks every plan against the data before any of them starts.
func readFor(plans []*Plan, data features.Files, source features.Source) (*features.Set, error) {
	set, err := source.Read()
	if err == nil && set.Dropped != nil {
		work.Watch.Notice("Left out of the features, as the labels over again or row numbers: " + strings.Join(set.Dropped, ", ") + ".")
	}
	for _, p := range plans {
		if err == nil && p.Benchmark.Data == data {
			_, err = continual.Memory(set, p.minibatch)
		}
	}
	return set, err
}
