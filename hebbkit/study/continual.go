package study

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/sweep"
)

// A ContinualResult is one or more minibatch networks trained on a benchmark. Its
// frames start with the column method, then any settings in which the groups differ, then seed.
type ContinualResult struct{ groups Study }

// Continual trains a minibatch network on one task after another.
// The details are at hebbkit.Continual.
func Continual(on sweep.Benchmark, settings ...sweep.Setting) *ContinualResult {
	if on.Kind == "" {
		return newContinual(nil, errors.New("there is no benchmark: call Continual with one such as MNIST.Disjoint(2)"))
	}
	return newContinual(sweep.Plans(&on, settings...))
}

func newContinual(plans []*sweep.Plan, err error) *ContinualResult {
	return &ContinualResult{ofPlans(naming{learner: "method", member: "seed"}, trainByMinibatch, plans, err)}
}

func (r *roster) trainMinibatches() error {
	runs, err := sweep.Minibatch(r.plans())
	for i := range runs {
		r.groups[i].runs = runs[i]
	}
	return err
}

func (r *ContinualResult) networks() *Study {
	if r == nil {
		return nil
	}
	return &r.groups
}

// Err does the work, if it is not yet done, and reports why it failed, if it did.
func (r *ContinualResult) Err() error { return r.networks().Err() }

// Settings lists every setting of every group, defaults included. It trains nothing.
func (r *ContinualResult) Settings() dataframe.DataFrame { return r.networks().settings() }

// byRun builds a frame from the rows that each run adds, after its labels and seed.
func (r *ContinualResult) byRun(columns []string, fill func(run *continual.Run, add func(...any))) dataframe.DataFrame {
	return r.networks().byMember(columns, func(g *group, run int, add row) { fill(g.runs[run], add) })
}

// Summary has a row per run. accuracy is that of the last step, on all tasks'
// test examples together. forgetting is the accuracy that a task has lost since
// its own training ended, averaged over all tasks but the last. With questions,
// commoner is the accuracy of always giving each one's commoner answer, and balanced is the
// mean of the accuracies on yeses and on noes, for which any fixed answer scores 0.5.
func (r *ContinualResult) Summary() dataframe.DataFrame {
	skipped := 2
	if r.allQuestions() {
		skipped = 0
	}
	return r.byRun(
		[]string{"commoner", "balanced", "forgetting", "accuracy"}[skipped:],
		func(run *continual.Run, add func(...any)) {
			add([]any{run.Commoner, run.Balanced, run.Forgetting(), run.Accuracy()}[skipped:]...)
		},
	)
}

// Room has a row per run, number of tasks_learnt and layer with a projector. room is its trace
// over its size: 1 while every direction is open to learning, and 0 once all are closed.
func (r *ContinualResult) Room() dataframe.DataFrame {
	return r.byRun([]string{"tasks_learnt", "layer", "room"}, func(run *continual.Run, add func(...any)) {
		for task, rooms := range run.Room {
			for layer, room := range rooms {
				if !math.IsNaN(room) {
					add(task+1, run.Layers[layer], room)
				}
			}
		}
	})
}

// PlotRoom draws the room left in each projector.
func (r *ContinualResult) PlotRoom() chart.Chart {
	return Plot(r.Room()).Lines("tasks_learnt", "room").Colour("layer").Facet(r.labels()...).XLabel("tasks learnt")
}

// Extractor is a result's one network as a source of features.
func Extractor(r *ContinualResult) features.Extractor {
	planned, err := r.networks().planned()
	if err != nil {
		return sweep.ExtractorOf(nil, err)
	}
	return sweep.ExtractorOf(planned.plans(), nil)
}

// Averages is [ContinualResult.Summary] as it stood after each task, over the
// tasks learnt by then. Joint training is scored on all tasks throughout.
// Of more than 20 tasks, only as many as there are Checkpoints have a row.
func (r *ContinualResult) Averages() dataframe.DataFrame {
	return r.byRun([]string{"tasks_learnt", "forgetting", "accuracy"}, func(run *continual.Run, add func(...any)) {
		for i, check := range run.Checks {
			if soFar := (continual.Run{Checks: run.Checks[:i+1], Fresh: run.Fresh}); check.Progress == 1 {
				add(check.Task+1, soFar.Forgetting(), soFar.Accuracy())
			}
		}
	})
}

// LearningCurves has a row per run, checkpoint and task so far: tasks_learnt
// (1.5 is half-way through the second), the step, and the task's number, name and accuracy.
func (r *ContinualResult) LearningCurves() dataframe.DataFrame {
	return r.byRun([]string{
		"tasks_learnt", "step", "task", "name", "accuracy",
	}, func(run *continual.Run, add func(...any)) {
		for _, check := range run.Checks {
			for task, accuracy := range check.ByTask {
				add(float64(check.Task)+check.Progress, check.Step, task+1, run.Tasks[task], accuracy)
			}
		}
	})
}

// Matrix is the task-by-task accuracy matrix: a row per run, number of
// tasks_learnt and task so far, with that task's name and accuracy.
func (r *ContinualResult) Matrix() dataframe.DataFrame {
	return r.byRun([]string{"tasks_learnt", "task", "name", "accuracy"}, func(run *continual.Run, add func(...any)) {
		for _, check := range run.Checks {
			for task := 0; check.Progress == 1 && task < len(check.ByTask); task++ {
				add(check.Task+1, task+1, run.Tasks[task], check.ByTask[task])
			}
		}
	})
}

// allQuestions is true of a result that has failed, too.
func (r *ContinualResult) allQuestions() bool {
	planned, err := r.networks().planned()
	return err != nil || !slices.ContainsFunc(planned.plans(), func(p *sweep.Plan) bool {
		return p.Benchmark.Kind != continual.Questions
	})
}

func (r *ContinualResult) byQuestioned(columns []string, rows func(*continual.Run, func(...any))) dataframe.DataFrame {
	if !r.allQuestions() {
		return frame.Failed(errors.New("only a benchmark of Questions has answers and rotator units"))
	}
	return r.byRun(columns, rows)
}

// Answers has the finished network's output for each question about each of the
// first 20 test examples, with the truth as 1 or 0. An output above 0.5 means yes.
func (r *ContinualResult) Answers() dataframe.DataFrame {
	return r.byQuestioned([]string{
		"example", "question", "truth", "output",
	}, func(run *continual.Run, add func(...any)) {
		for _, a := range run.Answers {
			add(a.Example+1, run.Tasks[a.Question], a.Truth, a.Output)
		}
	})
}

// RotatorUnits has a row per run, question, answer (yes or no) and rotator unit:
// the unit's mean activity and its sd, over the test examples rightly given that answer.
func (r *ContinualResult) RotatorUnits() dataframe.DataFrame {
	return r.byQuestioned([]string{
		"question", "answer", "unit", "activity", "sd",
	}, func(run *continual.Run, add func(...any)) {
		for question, responses := range run.Responses {
			for i, answer := range []string{"no", "yes"} {
				for unit := 0; responses[i].Examples > 0 && unit < len(responses[i].Mean); unit++ {
					add(run.Tasks[question], answer, unit+1, responses[i].Mean[unit], responses[i].SD[unit])
				}
			}
		}
	})
}

// labels are the columns that tell the groups of runs apart: method first.
func (r *ContinualResult) labels() []string {
	if planned, err := r.networks().planned(); err == nil {
		return planned.labelColumns()
	}
	return []string{"method"}
}

// PlotAverages draws each method's accuracy on the tasks learnt so far.
func (r *ContinualResult) PlotAverages() chart.Chart {
	return Plot(r.Averages()).Lines("tasks_learnt", "accuracy").
		Colour("method").Facet(r.labels()[1:]...).XLabel("tasks learnt")
}

// PlotLearningCurves draws the accuracy in each task over training.
func (r *ContinualResult) PlotLearningCurves() chart.Chart {
	return Plot(r.LearningCurves()).Lines("tasks_learnt", "accuracy").
		Colour("name").Facet(r.labels()...).YRange(0, 1).XLabel("tasks learnt")
}

// PlotMatrix draws the accuracy in each task after each task.
func (r *ContinualResult) PlotMatrix() chart.Chart {
	return Plot(r.Matrix()).Heatmap("tasks_learnt", "task", "accuracy").
		Facet(r.labels()...).ValueRange(0, 1).XLabel("tasks learnt")
}
