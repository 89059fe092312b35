package continual

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/dataset/features"
)

// Each use of chance has its own stream, so that methods with one seed share
// their initial weights, tasks and order of examples.
const (
	forWeights = iota
	forDropout
	forTask
	forSubset
	forOrder
	forNoise
	forTestNoise
	forReview
	forBuffer
	forReplay
)

func random(seed uint64, purpose, index int) *rand.Rand {
	return rand.New(source(seed, purpose, index))
}

func source(seed uint64, purpose, index int) *rand.ChaCha8 {
	return rand.NewChaCha8([32]byte([]byte(fmt.Sprintf("%016x%08x%08x", seed, purpose, index))))
}

// A curriculum makes a benchmark's tasks on demand, so that only one need be in memory.
type curriculum struct {
	*Config
	set         *features.Set
	scored      features.Examples // the test data, or the training data when validating
	train, test rows              // of set.Train and of scored
}

// rows are some examples, also listed by class.
type rows struct {
	all     []int
	byClass [][]int
}

func (r *rows) add(row int, part features.Examples) {
	r.all = append(r.all, row)
	if len(part.Labels) > 0 {
		r.byClass[part.Labels[row]] = append(r.byClass[part.Labels[row]], row)
	}
}

// A task is a part of the data, with how to show it.
type task struct {
	index       int
	first, last int       // Disjoint: its classes
	order       []int     // Shuffled: the feature at each input; nil for the first task
	context     []float32 // Questions
}

// An example is a row of the data as one task shows it.
type example struct {
	*task
	row int
}

// newCurriculum also settles c.Tasks and c.Batch.
func newCurriculum(set *features.Set, c *Config) (*curriculum, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	available, noun := len(set.Classes), "classes"
	if c.Benchmark == Questions {
		available, noun = len(set.Attributes), "attributes"
	}
	c.Tasks = cmp.Or(c.Tasks, available)
	switch {
	case c.Benchmark == Questions && available == 0:
		return nil, errors.New("questions need yes/no attributes, and this data has only classes")
	case c.Benchmark != Questions && available < 2:
		return nil, fmt.Errorf("%s tasks need at least 2 classes, and this data has %d, with %d attributes",
			c.Benchmark, available, len(set.Attributes))
	case c.Benchmark != Shuffled && c.Tasks > available:
		return nil, fmt.Errorf("%d %s cannot make %d tasks", available, noun, c.Tasks)
	case c.Tasks > maxTasks:
		return nil, fmt.Errorf("%d tasks are over the limit of %d", c.Tasks, maxTasks)
	case len(c.Convolutions) > 0 && set.Side == 0:
		return nil, errors.New("convolutions need pictures, and this data is rows of features")
	case len(c.geometries(set.Shape())) < len(c.Convolutions):
		return nil, fmt.Errorf("pictures of %d × %[1]d pixels leave room for only %d convolutions",
			set.Side, len(c.geometries(set.Shape())))
	}

	cur := &curriculum{Config: c, set: set, scored: set.Test}
	cur.train.byClass, cur.test.byClass = make([][]int, len(set.Classes)), make([][]int, len(set.Classes))
	seen := map[int]int{}
	for row := range set.Count(set.Train) {
		class := 0
		if len(set.Classes) > 0 {
			class = set.Train.Labels[row]
		}
		seen[class]++
		if c.Validate && seen[class]%6 == 0 {
			cur.test.add(row, set.Train)
		} else {
			cur.train.add(row, set.Train)
		}
	}
	if c.Validate {
		cur.scored = set.Train
		for _, n := range seen {
			if n < 6 {
				return nil, errors.New("validation needs at least 6 training examples of every class")
			}
		}
	} else {
		for row := range set.Count(set.Test) {
			cur.test.add(row, set.Test)
		}
	}
	for i := 0; c.Benchmark == Questions && i < c.Tasks; i++ {
		if answers := set.Train.Answers[i]; !slices.Contains(answers, !answers[0]) {
			return nil, fmt.Errorf("attribute %q is %v for every training example, so its other class is empty",
				set.Attributes[i], answers[0])
		}
	}
	c.Batch = min(c.Batch, len(cur.train.all))
	return cur, nil
}

// rows is how many examples the network needs room for.
func (c *curriculum) rows() int {
	if c.Method == Replay {
		return max(2*c.Batch, scoringRows)
	}
	return max(c.Batch, scoringRows)
}

func (c *curriculum) outputs() int {
	if c.Benchmark == Questions {
		return 1
	}
	return len(c.set.Classes)
}

func (c *curriculum) task(i int) *task {
	t, classes := &task{index: i}, len(c.set.Classes)
	switch c.Benchmark {
	case Disjoint:
		t.first, t.last = i*classes/c.Tasks, (i+1)*classes/c.Tasks-1
	case Shuffled:
		if i > 0 {
			t.order = random(c.Seed, forTask, i).Perm(c.set.Width)
		}
	case Questions:
		if c.Context == Uncued {
			i = 0
		}
		t.context = make([]float32, contextSize)
		addContextNoise(t.context, 1, random(c.Seed, forTask, i))
	}
	return t
}

func (c *curriculum) name(t *task) string {
	switch c.Benchmark {
	case Disjoint:
		if t.last-t.first > 2 {
			return c.set.Classes[t.first] + "–" + c.set.Classes[t.last]
		}
		return strings.Join(c.set.Classes[t.first:t.last+1], ", ")
	case Questions:
		return c.set.Attributes[t.index]
	}
	return fmt.Sprint("order ", t.index+1)
}

func (c *curriculum) label(part features.Examples, e example) int {
	if c.Benchmark != Questions {
		return part.Labels[e.row]
	}
	if part.Answers[e.index][e.row] {
		return 1
	}
	return 0
}

// appendExamples appends those of the rows that belong to t.
func (c *curriculum) appendExamples(examples []example, t *task, among rows) []example {
	own := among.all
	if c.Benchmark == Disjoint {
		own = slices.Concat(among.byClass[t.first : t.last+1]...)
		slices.Sort(own)
	}
	for _, row := range own {
		examples = append(examples, example{t, row})
	}
	return examples
}

// appendTraining appends t's training examples, or a random PerClass of each label.
func (c *curriculum) appendTraining(examples []example, t *task) []example {
	start := len(examples)
	examples = c.appendExamples(examples, t, c.train)
	if c.PerClass == 0 {
		return examples
	}
	shuffle(examples[start:], random(c.Seed, forSubset, t.index))
	taken := map[int]int{}
	kept := slices.DeleteFunc(examples[start:], func(e example) bool {
		label := c.label(c.set.Train, e)
		taken[label]++
		return taken[label] > c.PerClass
	})
	return examples[:start+len(kept)]
}

func shuffle(examples []example, rng *rand.Rand) {
	rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
}

// show puts an example in row i of the network's input.
func (c *curriculum) show(net *network, i int, part features.Examples, e example, cued bool, noise *rand.Rand) {
	from, to := c.set.Row(part, e.row), net.features(i)
	if e.order == nil {
		copy(to, from)
	}
	for j, feature := range e.order {
		to[j] = from[feature]
	}
	if net.cdp == nil {
		return
	}
	context := net.cdp.context(i)
	clear(context)
	if cued {
		copy(context, e.context)
	}
	if c.Noise > 0 {
		addContextNoise(context, c.Noise, noise)
	}
}
