package continual

import (
	"context"
	"math"
	"slices"
)

// A Run is the record of one network's training.
type Run struct {
	Tasks  []string // their names
	Checks []Check  // in order; the last is the finished network's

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
	Truth             bool
}

// answered is how many test examples' answers a Run keeps.
const answered = 20

// Accuracy is that of the finished network on all tasks' test examples.
func (r *Run) Accuracy() float64 { return r.Checks[len(r.Checks)-1].Accuracy }

// Forgetting is the accuracy that a task has lost since its own training ended,
// averaged over all tasks but the last. It is negative if they gained.
func (r *Run) Forgetting() float64 {
	final, lost := r.Checks[len(r.Checks)-1], 0.0
	for _, c := range r.Checks {
		if c.Progress == 1 {
			lost += c.ByTask[c.Task] - final.ByTask[c.Task]
		}
	}
	return lost / float64(max(1, len(r.Tasks)-1))
}

// check scores the first known tasks.
func (t *trainer) check(ctx context.Context, task int, progress float64, known int) error {
	c := Check{Task: task, Progress: progress, Step: t.done}
	allCorrect, all := 0, 0
	for i := range known {
		correct := 0
		err := t.sit(ctx, i, func(row int, label int) {
			if t.net.answer(row) == label {
				correct++
			}
		})
		if err != nil {
			return err
		}
		c.ByTask = append(c.ByTask, float64(correct)/float64(len(t.scoring)))
		allCorrect, all = allCorrect+correct, all+len(t.scoring)
	}
	c.Accuracy = float64(allCorrect) / float64(all)
	t.run.Checks = append(t.run.Checks, c)
	return nil
}

// sit runs a task's test examples through the network, and visits each in its row.
func (t *trainer) sit(ctx context.Context, task int, visit func(row, label int)) error {
	t.scoring = t.appendExamples(t.scoring[:0], t.task(task), t.scored, t.test)
	noise := random(t.Seed, forTestNoise, task)
	for batch := range slices.Chunk(t.scoring, scoringRows) {
		if err := ctx.Err(); err != nil {
			return err
		}
		for row, e := range batch {
			t.show(t.net, row, t.scored, e, t.Context != CueDropped, noise)
		}
		t.net.forward(len(batch), 0)
		for row, e := range batch {
			if !(norm(t.net.output.Row(row)) < divergence) {
				return t.diverged(t.pool[0].index)
			}
			visit(row, t.label(t.scored, e))
		}
	}
	return nil
}

// inspectRotator fills the run's Responses and Answers.
func (t *trainer) inspectRotator(ctx context.Context) error {
	for question := range t.Tasks {
		var responses [2]Response
		for i := range responses {
			responses[i] = Response{Mean: make([]float64, t.Rotator), SD: make([]float64, t.Rotator)}
		}
		seen := 0
		err := t.sit(ctx, question, func(row, label int) {
			if seen < answered {
				t.run.Answers = append(t.run.Answers, Answer{seen, question, float64(t.net.output.Row(row)[0]), label == 1})
			}
			seen++
			if t.net.answer(row) == label {
				responses[label].add(t.net.last().input.Row(row)[:t.Rotator])
			}
		})
		if err != nil {
			return err
		}
		responses[0].finish()
		responses[1].finish()
		t.run.Responses = append(t.run.Responses, responses)
	}
	return nil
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
