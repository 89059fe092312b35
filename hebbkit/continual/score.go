package continual

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Run is the record of one network's training.
type Run struct {
	Tasks  []string // their names
	Checks []Check  // in order; the last is the finished network's
	// Fresh is the accuracy on each task when its own training ended.
	Fresh []float64
	// Room is the trace of each of the Layers' projectors over its size, after each task. It is NaN without one.
	Layers []string
	Room   [][]float64
	// Commoner is the accuracy of always giving each question's commoner answer in training.
	Commoner float64
	// Balanced is the mean of the accuracies on each question's yeses and on its noes. Any fixed answer scores 0.5.
	Balanced float64

	// With questions, of the finished network:
	Responses [][2]Response // by question, then no and yes
	Answers   []Answer      // to every question, for the first few test examples
}

// A Check is a scoring on the test data.
type Check struct {
	Task     int     // the one being learnt, from 0
	Progress float64 // through that task; 1 at its end
	Step     int     // steps since the run began

	// ByTask is the accuracy on each task so far; in joint training, on all of them.
	ByTask []float64
	// Accuracy is the share correct of all those tasks' examples together.
	Accuracy float64
}

// A Response is the activity of each rotator unit over correctly answered examples.
type Response struct {
	Examples int
	Mean, SD []float64
}

// An Answer is the network's output for one question about one test example.
type Answer struct {
	Example, Question int
	Output            float64 // above 0.5 means yes
	Truth             int     // 1 for yes, 0 for no
}

// answered is how many test examples' answers a Run keeps.
const answered = 20

// Accuracy is that of the finished network on all tasks' test examples.
func (r *Run) Accuracy() float64 { return r.Checks[len(r.Checks)-1].Accuracy }

// Forgetting is the accuracy that a task has lost since its own training ended,
// averaged over all tasks but the last. It is negative if they gained.
func (r *Run) Forgetting() float64 {
	final, lost := r.Checks[len(r.Checks)-1], 0.0
	for task, fresh := range r.Fresh[:final.Task] {
		lost += fresh - final.ByTask[task]
	}
	return lost / float64(max(1, final.Task))
}

// score returns the accuracy on each task from first up to end, and on all their examples.
func (t *trainer) score(ctx context.Context, first, end int) (byTask []float64, accuracy float64, err error) {
	byTask = make([]float64, end-first)
	asked := make([]float64, end-first)
	err = t.sit(ctx, first, end, func(e example, row int) {
		asked[e.index-first]++
		if t.net.answer(row) == t.label(t.scored, e) {
			byTask[e.index-first]++
		}
	})
	accuracy = floats.Sum(byTask) / floats.Sum(asked)
	floats.Div(byTask, asked)
	return byTask, accuracy, err
}

// check scores the first known tasks.
func (t *trainer) check(ctx context.Context, task int, progress float64, known int) (err error) {
	c := Check{Task: task, Progress: progress, Step: t.done}
	c.ByTask, c.Accuracy, err = t.score(ctx, 0, known)
	t.run.Checks = append(t.run.Checks, c)
	return err
}

// sit runs the test examples of the tasks from first up to end through the
// network, and visits each while it is in its row.
func (t *trainer) sit(ctx context.Context, first, end int, visit func(e example, row int)) error {
	noise := random(t.Seed, forTestNoise, 0)
	for first < end {
		// Questions share their examples, so each batch is asked all of them in turn. Disjoint tasks share batches.
		group := []*task{t.task(first)}
		t.scoring = t.appendExamples(t.scoring[:0], group[0], t.test)
		for first++; t.Benchmark != Shuffled && first < end; first++ {
			if t.Benchmark == Questions {
				group = append(group, t.task(first))
			} else {
				t.scoring = t.appendExamples(t.scoring, t.task(first), t.test)
			}
		}
		for batch := range slices.Chunk(t.scoring, scoringRows) {
			for _, task := range group {
				if err := ctx.Err(); err != nil {
					return err
				}
				for row := range batch {
					if t.Benchmark == Questions {
						batch[row].task = task
					}
					t.show(t.net, row, t.scored, batch[row], t.Context != CueDropped, noise)
				}
				t.net.predict(len(batch), task != group[0])
				for row, e := range batch {
					if !(norm(t.net.output.Row(row)[:t.net.known]) < divergence) {
						return t.diverged(end - 1)
					}
					visit(e, row)
				}
			}
		}
	}
	return nil
}

// inspectRotator fills the run's Responses and Answers.
func (t *trainer) inspectRotator(ctx context.Context) error {
	responses := make([][2]Response, t.Tasks)
	for i := range 2 * t.Tasks {
		responses[i/2][i%2] = Response{Mean: make([]float64, t.Rotator), SD: make([]float64, t.Rotator)}
	}
	lead := make([]int, t.Tasks) // of yes over no
	for i := range lead {
		for _, row := range t.train.all {
			lead[i] += 2*t.label(t.set.Train, example{&task{index: i}, row}) - 1
		}
	}
	asked := make([][2]int, t.Tasks)
	err := t.sit(ctx, 0, t.Tasks, func(e example, row int) {
		label := t.label(t.scored, e)
		asked[e.index][label]++
		if (lead[e.index] > 0) == (label == 1) {
			t.run.Commoner++
		}
		if row < answered && e.row == t.test.all[row] {
			t.run.Answers = append(t.run.Answers, Answer{row, e.index, float64(t.net.output.Row(row)[0]), label})
		}
		if t.net.answer(row) == label {
			responses[e.index][label].add(t.net.last.input.Row(row)[:t.Rotator])
		}
	})
	var recalls []float64
	for i := range 2 * t.Tasks {
		response := &responses[i/2][i%2]
		response.finish()
		if n := asked[i/2][i%2]; n > 0 {
			recalls = append(recalls, float64(response.Examples)/float64(n))
		}
	}
	t.run.Balanced = stat.Mean(recalls, nil)
	t.run.Responses, t.run.Commoner = responses, t.run.Commoner/float64(t.Tasks*len(t.test.all))
	return err
}

// add keeps sums and sums of squares in Mean and SD until finish.
func (r *Response) add(activity []float32) {
	r.Examples++
	for unit, v := range activity {
		r.Mean[unit] += float64(v)
		r.SD[unit] += float64(v) * float64(v)
	}
}

func (r *Response) finish() {
	n := float64(max(1, r.Examples))
	for unit := range r.Mean {
		r.Mean[unit] /= n
		r.SD[unit] = math.Sqrt(max(0, r.SD[unit]/n-r.Mean[unit]*r.Mean[unit]))
	}
}
