package hebbkit_test

import "hebbkit.local/hebbkit"

func ExamplePeople_LearningCurves() {
	simulated := hebbkit.ReadTrials("../data/example_trials.csv")
	curves := hebbkit.Where(simulated.LearningCurves(), "trial", 25, 400)
	hebbkit.Show(hebbkit.Pick(hebbkit.Average(curves, "phase", "trial"), "phase", "trial", "accuracy"))
	// Output:
	// phase  trial  accuracy
	// train  25     0.6461
	// train  400    0.8913
	// test   25     0.8987
}

func ExamplePeople_MissedTrials() {
	simulated := hebbkit.ReadTrials("../data/example_trials.csv")
	means := hebbkit.Average(simulated.MissedTrials(), "phase")
	hebbkit.Show(hebbkit.Pick(means, "phase", "percent_missed", "accuracy", "accuracy_answered"))
	// Output:
	// phase  percent_missed  accuracy  accuracy_answered
	// train  2.0156          0.8689    0.8872
	// test   2.0312          0.8965    0.9150
}

func ExamplePeople_ReactionTimes() {
	simulated := hebbkit.ReadTrials("../data/example_trials.csv")
	test := hebbkit.Where(simulated.ReactionTimes(), "phase", "test")
	hebbkit.Show(hebbkit.Pick(hebbkit.Average(test, "stimulus"), "stimulus", "rt"))
	// Output:
	// stimulus     rt
	// congruent    0.8620
	// neutral      0.9179
	// incongruent  1.0005
}

// The simulation has no switch cost, and the test finds none.
func ExamplePeople_SwitchCosts() {
	simulated := hebbkit.ReadTrials("../data/example_trials.csv")
	test := hebbkit.Where(simulated.SwitchCosts(), "phase", "test")
	hebbkit.Show(hebbkit.Pick(hebbkit.OneSample(test, "rt_cost", 0), "difference", "t", "p"))
	// Output:
	// difference  t      p
	// -0.0015     -0.25  0.8043
}

func ExamplePeople_Untested() {
	hebbkit.Show(hebbkit.ReadTrials("../data/example_trials.csv").Untested())
	// Output:
	// group  participant  task  x  y
	// (no rows)
}
