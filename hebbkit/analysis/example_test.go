package analysis_test

import (
	"fmt"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/task"
)

// A learner who ignores the task does well only where the tasks agree.
func ExampleBehaviour() {
	tasks := task.Cardinal()
	b := analysis.FromProbabilities(tasks, analysis.Linear(tasks))
	fmt.Printf("accuracy %.2f, congruency effect %.2f, bias %.0f°\n",
		b.Accuracy(), b.Congruency(), b.Psychophysics().Bias)
	// Output: accuracy 0.80, congruency effect 0.50, bias 45°
}

func ExampleTally() {
	tally := analysis.NewTally(task.Cardinal())
	unrewarding := task.Condition{Task: 1, X: -2, Y: 1}
	tally.Add(unrewarding, false, false) // rejected
	tally.Add(unrewarding, false, true)  // missed
	b := tally.Behaviour()
	fmt.Println(b.Accuracy(), b.Accept[task.Cardinal().Index(unrewarding)], b.Missing())
	// Output: 0.5 0 49
}

func ExampleMDS() {
	tasks := task.Cardinal()
	points := analysis.MDS(tasks, analysis.GridRDM(tasks))
	fmt.Printf("%.1f\n", points[task.Cardinal().Index(task.Condition{Task: 2, X: -1, Y: 2})])
	// Output: [3.0 -1.0 2.0]
}
