package main

import (
	"math"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/task"
)

// A person has a place in their group, from 0, which decides their fold.
type person struct {
	analysis.History
	place int
}

func peopleIn(trials dataframe.DataFrame, design task.Design) (people []person) {
	relevant, irrelevant := analysis.Levels(design)
	groups, ids := trials.Col("group").Records(), trials.Col("participant").Records()
	phases, choices := trials.Col("phase").Records(), hebbkit.Numbers(trials, "choice")
	tasks, xs, ys := hebbkit.Numbers(trials, "task"), hebbkit.Numbers(trials, "x"), hebbkit.Numbers(trials, "y")
	sizes := map[string]int{}
	var practice []float64
	for row := range ids {
		if row == 0 || ids[row] != ids[row-1] || groups[row] != groups[row-1] {
			people = append(people, person{analysis.History{Tasks: design.Tasks()}, sizes[groups[row]]})
			practice = make([]float64, design.Tasks())
			sizes[groups[row]]++
		}
		own := &people[len(people)-1]
		o := analysis.Observation{Task: int(tasks[row]) - 1, Trains: phases[row] != "test"}
		if !math.IsNaN(choices[row]) {
			o.Sign = 2*choices[row] - 1
		}
		condition := design.Index(task.Condition{Task: int(tasks[row]), X: int(xs[row]), Y: int(ys[row])})
		now := trial{
			relevant: relevant[condition], irrelevant: irrelevant[condition],
			practice: practice[o.Task], test: !o.Trains,
		}
		if n := len(own.Trials); n > 0 {
			now.previousChoice, now.switched = own.Trials[n-1].Sign, own.Trials[n-1].Task != o.Task
		}
		for _, term := range terms {
			o.Values = append(o.Values, term.value(now))
		}
		if o.Trains {
			practice[o.Task]++
		}
		own.Trials = append(own.Trials, o)
	}
	return people
}

func histories(people []person) (all []analysis.History) {
	for _, p := range people {
		all = append(all, p.History)
	}
	return all
}

// score is the log-likelihood per choice.
func score(tracker analysis.Tracker, history analysis.History) float64 {
	var sum, choices float64
	for t, accept := range tracker.Predict(history) {
		if sign := history.Trials[t].Sign; sign != 0 {
			sum += math.Log(0.5 + sign*(accept-0.5))
			choices++
		}
	}
	return sum / choices
}

func scores(tracker analysis.Tracker, people []person) (all []float64) {
	for _, p := range people {
		all = append(all, score(tracker, p.History))
	}
	return all
}
