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
	t, err := newTrainer(set, &c)
	if err != nil {
		return nil, err
	}
	if progress != nil {
		t.progress = progress
	}
	for i := range c.Tasks {
		if err := t.learnTask(ctx, i); err != nil {
			return nil, err
		}
	}
	if t.net.cdp != nil {
		if err := t.inspectRotator(ctx); err != nil {
			return nil, err
		}
	}
	return t.run, nil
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
	order, noise  *rand.Rand
}

func newTrainer(set *features.Set, c *Config) (*trainer, error) {
	if err := set.Check(); err != nil {
		return nil, err
	}
	cur, err := newCurriculum(set, c)
	if err != nil {
		return nil, err
	}
	t := &trainer{
		curriculum: cur, run: &Run{}, progress: func(int, int) {},
		order: random(c.Seed, forOrder, 0), noise: random(c.Seed, forNoise, 0),
	}
	if _, err := cur.memory(); err != nil {
		return nil, err
	}
	for i := range c.Tasks {
		task := cur.task(i)
		t.pool = cur.appendTraining(t.pool[:0], task)
		batch := min(c.Batch, len(t.pool))
		t.steps = append(t.steps, (len(t.pool)*c.Epochs+batch-1)/batch)
		t.total += t.steps[i]
		t.run.Tasks = append(t.run.Tasks, cur.name(task))
	}
	t.net = newNetwork(set.Width, cur.outputs(), cur.rows(), c)
	return t, nil
}

// learnTask trains on task i. Joint training spends the same steps on all tasks mixed.
func (t *trainer) learnTask(ctx context.Context, i int) error {
	known := i + 1
	if t.Method == Joint {
		known = t.Tasks
	}
	if t.Method != Joint || i == 0 {
		t.pool = t.pool[:0]
		for j := i; j < known; j++ {
			t.pool = t.appendTraining(t.pool, t.task(j))
		}
		t.next = len(t.pool)
	}

	steps, labels := t.steps[i], make([]int, min(t.Batch, len(t.pool)))
	checks := max(1, t.Checks/t.Tasks)
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.showBatch(labels, t.order)
		if loss := t.net.step(labels, float64(step)/float64(steps)); !(math.Abs(loss) < divergence) {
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
	if i == t.Tasks-1 {
		return nil
	}
	return t.consolidate(ctx)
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
	order, labels := random(t.Seed, forReview, t.pool[0].index), make([]int, scoringRows)
	for left := total; left > 0; left -= scoringRows {
		if err := ctx.Err(); err != nil {
			return err
		}
		n := min(left, scoringRows)
		review.showBatch(labels[:n], order)
		t.net.scores(n)
		for _, l := range t.net.learners() {
			if t.Method == CAB {
				l.gatherConceptor(n, total, t.Aperture)
			} else {
				l.gatherFisher(n, 1/float32(total))
			}
		}
	}
	for _, l := range t.net.learners() {
		if l.anchor != nil {
			l.anchor.afterTask()
		}
	}
	return nil
}
