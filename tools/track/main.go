// Command track scores a tracker with more terms than Track's, to see how much is left to predict.
// It cross-validates on experiment 1a, and then scores 2a and 1b with nothing fitted to them.
// It prints CSV. docs/people.md has the method.
package main

import (
	"log"
	"os"
	"slices"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/task"
)

const folds = 5

func main() {
	people := read("1a", task.Cardinal())
	everybody := histories(people)
	frozen, _ := analysis.NewTracker(everybody, trackedTerms, growths()...).Fit(everybody)

	var heldOut []float64
	for fold := range folds {
		inFold := func(p person) bool { return p.place%folds == fold }
		tracker, _ := frozen.Fit(histories(slices.DeleteFunc(slices.Clone(people), inFold)))
		for _, p := range people {
			if inFold(p) {
				heldOut = append(heldOut, score(tracker, p.History))
			}
		}
	}

	table := hebbkit.NewTable("experiment", "score", "ci_low", "ci_high", "n")
	report := func(experiment string, scores []float64) {
		mean := stats.Describe(scores)
		table.Add(experiment, mean.Mean, mean.Low, mean.High, len(scores))
	}
	report("1a", heldOut)
	report("2a", scores(frozen, read("2a", task.Cardinal())))
	report("1b", scores(frozen, read("1b", task.Grid(45, 135))))
	if err := hebbkit.WriteCSV(os.Stdout, table.Frame()); err != nil {
		log.Fatal(err)
	}
}

func read(experiment string, design task.Design) []person {
	trials := hebbkit.Humans(experiment).Trials()
	if trials.Err != nil {
		log.Fatal(trials.Err)
	}
	return peopleIn(trials, design)
}
