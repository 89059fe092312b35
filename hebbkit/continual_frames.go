package hebbkit

import (
	"errors"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/continual"
	"hebbkit.local/hebbkit/internal/frame"
)

// byRun builds a frame from the rows that each run adds, after its labels and seed.
func (r *ContinualResult) byRun(columns []string, rows func(run *continual.Run, add func(...any))) dataframe.DataFrame {
	trained, err := r.train()
	if err != nil {
		return frame.Failed(err)
	}
	table := frame.NewTable(slices.Concat(trained.columns, []string{"seed"}, columns)...)
	for i, job := range trained.jobs {
		rows(trained.runs[i], func(values ...any) { table.Add(slices.Concat(job.labels, []any{job.config.Seed}, values)...) })
	}
	return table.Frame()
}

// Summary has a row per run. accuracy is that of the last step, on all tasks'
// test examples together. forgetting is the accuracy that a task has lost since
// its own training ended, averaged over all tasks but the last.
func (r *ContinualResult) Summary() dataframe.DataFrame {
	return r.byRun([]string{"forgetting", "accuracy"}, func(run *continual.Run, add func(...any)) {
		add(run.Forgetting(), run.Accuracy())
	})
}

// Averages is [ContinualResult.Summary] as it stood after each task, over the
// tasks learnt by then. Joint training is scored on all tasks throughout.
func (r *ContinualResult) Averages() dataframe.DataFrame {
	return r.byRun([]string{"tasks_learnt", "forgetting", "accuracy"}, func(run *continual.Run, add func(...any)) {
		for i, check := range run.Checks {
			if soFar := (continual.Run{Checks: run.Checks[:i+1]}); check.Progress == 1 {
				add(check.Task+1, soFar.Forgetting(), soFar.Accuracy())
			}
		}
	})
}

// LearningCurves has a row per run, checkpoint and task so far: tasks_learnt
// (1.5 is half-way through the second), the step, and the task's number, name and accuracy.
func (r *ContinualResult) LearningCurves() dataframe.DataFrame {
	return r.byRun([]string{"tasks_learnt", "step", "task", "name", "accuracy"}, func(run *continual.Run, add func(...any)) {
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

var errNoQuestions = errors.New("only a benchmark of Questions has answers and rotator units")

// Answers has the finished network's output for each question about each of the
// first 20 test examples, with the truth as 1 or 0. An output above 0.5 means yes.
func (r *ContinualResult) Answers() dataframe.DataFrame {
	if r != nil && r.benchmark.kind != continual.Questions {
		return frame.Failed(errNoQuestions)
	}
	return r.byRun([]string{"example", "question", "truth", "output"}, func(run *continual.Run, add func(...any)) {
		for _, a := range run.Answers {
			add(a.Example+1, run.Tasks[a.Question], a.Truth, a.Output)
		}
	})
}

// RotatorUnits has a row per run, question, answer (yes or no) and rotator unit:
// the unit's mean activity and its sd, over the test examples rightly given that answer.
func (r *ContinualResult) RotatorUnits() dataframe.DataFrame {
	if r != nil && r.benchmark.kind != continual.Questions {
		return frame.Failed(errNoQuestions)
	}
	return r.byRun([]string{"question", "answer", "unit", "activity", "sd"}, func(run *continual.Run, add func(...any)) {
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
	if trained, err := r.train(); err == nil {
		return trained.columns
	}
	return []string{"method"}
}

// PlotAverages draws each method's accuracy on the tasks learnt so far.
func (r *ContinualResult) PlotAverages() Chart {
	return Plot(r.Averages()).Lines("tasks_learnt", "accuracy").Colour("method").Facet(r.labels()[1:]...).XLabel("tasks learnt")
}

// PlotLearningCurves draws the accuracy in each task over training.
func (r *ContinualResult) PlotLearningCurves() Chart {
	return Plot(r.LearningCurves()).Lines("tasks_learnt", "accuracy").Colour("name").Facet(r.labels()...).YRange(0, 1).XLabel("tasks learnt")
}

// PlotMatrix draws the accuracy in each task after each task.
func (r *ContinualResult) PlotMatrix() Chart {
	return Plot(r.Matrix()).Heatmap("tasks_learnt", "task", "accuracy").Facet(r.labels()...).ValueRange(0, 1).XLabel("tasks learnt")
}

func (r *ContinualResult) overview() []any {
	return []any{Average(Pick(r.Summary(), slices.Concat(r.labels(), []string{"forgetting", "accuracy"})...), r.labels()...)}
}
