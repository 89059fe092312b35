package continual

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hebbkit.local/hebbkit/dataset/features"
)

const (
	// scoringRows is how many examples are scored at a time.
	scoringRows = 200
	// A finished task is reviewed on this many examples: for CAB as released, and
	// for the Fisher information enough that the rare surprising labels are drawn.
	conceptorExamples = 1000
	fisherExamples    = 10_000
)

// Train runs c on set, and scores it as it goes. The result depends on nothing
// but set and c. progress, unless nil, is told of the steps done after each.
// Train returns ctx's error soon after ctx ends.
func Train(ctx context.Context, set *features.Set, c Config, progress func(done, total int)) (*Run, error) {
	run, _, err := Resume(ctx, set, c, progress, nil, nil)
	return run, err
}

// Resume is [Train] from a state of the same run, unless that is nil, with the same
// result. Unless offer is nil, it gets after each task a function that returns the
// state, which is valid until offer returns. Resume also returns the trained weights.
func Resume(
	ctx context.Context, set *features.Set, c Config, progress func(done, total int),
	from *State, offer func(state func() *State),
) (*Run, *Extractor, error) {
	t, err := newTrainer(set, &c)
	if err != nil {
		return nil, nil, err
	}
	if progress != nil {
		t.progress = progress
	}
	if from != nil {
		if err := t.restore(from); err != nil {
			return nil, nil, err
		}
	}
	for i := len(t.run.Fresh); i < c.Tasks; i++ {
		if err := t.learnTask(ctx, i); err != nil {
			return nil, nil, err
		}
		if offer != nil && i < c.Tasks-1 {
			offer(t.state)
		}
	}
	if t.net.cdp != nil {
		if err := t.inspectRotator(ctx); err != nil {
			return nil, nil, err
		}
	}
	return t.run, t.extractor(), nil
}

type trainer struct {
	*curriculum
	net         *network
	run         *Run
	steps       []int // of each task
	done, total int
	progress    func(done, total int)

	pool, scoring []example // what is being learnt, and being scored
	next          int       // in pool
	buffer        [][]example
	means         classMeans

	sources      [3]*rand.ChaCha8 // of the order, the noise and the network's draws
	order, noise *rand.Rand
}

func newTrainer(set *features.Set, c *Config) (*trainer, error) {
	if err := set.Check(); err != nil {
		return nil, err
	}
	cur, err := newCurriculum(set, c)
	if err != nil {
		return nil, err
	}
	if _, err := cur.memory(); err != nil {
		return nil, err
	}
	t := &trainer{curriculum: cur, run: &Run{}, progress: func(int, int) {}}
	t.sources = [...]*rand.ChaCha8{
		source(c.Seed, forOrder, 0), source(c.Seed, forNoise, 0), source(c.Seed, forDropout, 0),
	}
	t.order, t.noise = rand.New(t.sources[0]), rand.New(t.sources[1])
	if t.onePass() {
		c.Epochs = 1
	}
	for i := range c.Tasks {
		task := cur.task(i)
		t.pool = cur.appendTraining(t.pool[:0], task)
		batch := min(c.Batch, len(t.pool))
		t.steps = append(t.steps, (len(t.pool)*c.Epochs+batch-1)/batch)
		t.total += t.steps[i]
		t.run.Tasks = append(t.run.Tasks, cur.name(task))
	}
	t.net = newNetwork(set.Shape(), cur.outputs(), cur.rows(), c, rand.New(t.sources[2]))
	t.run.Layers = t.net.names
	return t, nil
}

// onePass reports whether the method sees each example exactly once.
func (c *Config) onePass() bool { return c.Exact || c.Method == NearestMean }

// learnTask trains on task i. Joint training spends the same steps on all tasks mixed.
func (t *trainer) learnTask(ctx context.Context, i int) error {
	known := t.gather(i)
	steps := t.steps[i]
	checks := t.checksIn(i)
	labels := make([]int, t.rows())
	batch, replayed := min(t.Batch, len(t.pool)), t.replayer(i)
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		if t.onePass() {
			batch = min(batch, len(t.pool)-t.next)
		}
		t.showBatch(labels[:batch], t.order)
		if loss := t.step(replayed(labels[:batch]), float64(step)/float64(steps)); !(math.Abs(loss) < divergence) {
			return t.diverged(i)
		}
		t.done++
		t.progress(t.done, t.total)
		if (step+1)*checks/steps > step*checks/steps {
			if err := t.check(ctx, i, float64(step+1)/float64(steps), known); err != nil {
				return err
			}
		}
	}
	return t.finish(ctx, i, checks > 0)
}

// gather fills the pool for task i, and returns the number of tasks known by its end.
func (t *trainer) gather(i int) (known int) {
	known = i + 1
	if t.Method == Joint {
		known = t.Tasks
	}
	if t.Method != Joint || i == 0 {
		t.pool = t.pool[:0]
		for j := i; j < known; j++ {
			t.pool = t.appendTraining(t.pool, t.task(j))
		}
		shuffle(t.pool, t.order)
		t.next = 0
	}
	if t.onePass() && t.Benchmark == Disjoint { // a class has no output until it is met
		t.net.known = t.task(known-1).last + 1
	}
	for _, l := range t.net.learners {
		if t.Restart && t.Method != Joint {
			clear(l.core().velocity.Data)
		}
	}
	return known
}

func (t *trainer) step(labels []int, progress float64) (loss float64) {
	switch {
	case len(labels) == 0: // joint training's one pass can end early
		return 0
	case t.Method == NearestMean:
		t.means.add(t.net, labels)
		return 0
	case t.Exact:
		return t.net.stepExactly(labels)
	case t.DecayByEpoch:
		_, progress = math.Modf(progress * float64(t.Epochs))
	}
	return t.net.step(labels, progress)
}

// finish records a task that has just been learnt.
func (t *trainer) finish(ctx context.Context, i int, checked bool) (err error) {
	var fresh []float64
	if checked {
		fresh = t.run.Checks[len(t.run.Checks)-1].ByTask[i:]
	} else {
		fresh, _, err = t.score(ctx, i, i+1)
	}
	if err != nil {
		return err
	}
	t.run.Fresh = append(t.run.Fresh, fresh[0])
	if i < t.Tasks-1 || t.Method == CAB {
		err = t.consolidate(ctx)
	}
	var room []float64
	for _, l := range t.net.learners {
		room = append(room, l.room())
	}
	t.run.Room = append(t.run.Room, room)
	return err
}

// divergence is a loss or an output that only a runaway network reaches.
const divergence = 1e9

func (t *trainer) diverged(task int) error {
	return fmt.Errorf("%s diverged in task %d at rate %g; try a lower rate", t.Method, task+1, t.Rate)
}

// showBatch shows the network the next examples, and shuffles them at each new epoch.
func (t *trainer) showBatch(labels []int, order *rand.Rand) {
	for i := range labels {
		if t.next == len(t.pool) {
			shuffle(t.pool, order)
			t.next = 0
		}
		e := t.pool[t.next]
		t.next++
		t.show(t.net, i, t.set.Train, e, true, t.noise)
		labels[i] = t.label(t.set.Train, e)
	}
}

// consolidate records what the method keeps of the task just learnt.
func (t *trainer) consolidate(ctx context.Context) error {
	total := 0
	switch t.Method {
	case CAB:
		total = min(conceptorExamples, len(t.pool))
	case EWC, OnlineEWC:
		total = min(fisherExamples, 100*len(t.pool))
	}
	// The review has a copy of the pool and its own order, to leave training's as they were.
	review := *t
	if total > 0 {
		review.pool, review.next = slices.Clone(t.pool), len(t.pool)
	}
	order := random(t.Seed, forReview, t.pool[0].index)
	labels := make([]int, scoringRows)
	for left := total; left > 0; left -= scoringRows {
		if err := ctx.Err(); err != nil {
			return err
		}
		n := min(left, scoringRows)
		review.showBatch(labels[:n], order)
		t.net.scores(n)
		for _, l := range t.net.learners {
			if t.Method == CAB {
				l.gatherConceptor(n, total, t.Aperture)
			} else {
				l.gatherFisher(n, 1/float32(total))
			}
		}
	}
	for _, l := range t.net.learners {
		if a := l.core().anchor; a != nil {
			a.afterTask()
		}
	}
	return nil
}
