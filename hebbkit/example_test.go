package hebbkit_test

import (
	"fmt"
	"os"
	"path/filepath"

	"hebbkit.local/hebbkit"
)

func ExampleTrain() {
	for _, model := range []hebbkit.Model{hebbkit.Vanilla, hebbkit.Hebbian} {
		summary := hebbkit.Train(model, hebbkit.Blocked).Summary()
		fmt.Printf("%s keeps %.1f of task 1\n", model, hebbkit.Mean(summary, "accuracy_task1"))
	}
	// Output:
	// vanilla keeps 0.6 of task 1
	// hebbian keeps 1.0 of task 1
}

func ExampleSweep() {
	sweep := hebbkit.Sweep(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Alpha(0, 0.9))
	hebbkit.Show(hebbkit.Pick(sweep.Settings(), "curriculum", "alpha", "rate"))
	// Output:
	// curriculum   alpha  rate
	// blocked      0.0    0.03
	// blocked      0.9    0.03
	// interleaved  0.0    0.20
	// interleaved  0.9    0.20
}

func ExampleCompare() {
	simulated := hebbkit.ReadTrials("../data/example_trials.csv")
	networks := hebbkit.Sweep(hebbkit.SluggishHebbian, hebbkit.Blocked, hebbkit.Interleaved)
	hebbkit.Show(hebbkit.Pick(hebbkit.Compare(simulated, networks).Tests("accuracy"), "learner", "measure", "contrast"))
	// Output:
	// learner           measure   contrast
	// people            accuracy  blocked - interleaved
	// sluggish-hebbian  accuracy  blocked - interleaved
}

func ExampleResult_Err() {
	fmt.Println(hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Alpha(1.2)).Err())
	// Output: alpha = 1.2: it must be from 0 to 1
}

// ojaByHand spells out the Hebbian model's rule.
type ojaByHand struct{}

func (ojaByHand) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	net.SGD(trial)
	first, second := net.CueWeights(0), net.CueWeights(1)
	for j := range first {
		u := first[j]*trial.Cue[0] + second[j]*trial.Cue[1]
		first[j] += net.Eta * u * (trial.Cue[0] - u*first[j])
		second[j] += net.Eta * u * (trial.Cue[1] - u*second[j])
	}
}

func ExampleModel_WithRule() {
	mine := hebbkit.Hebbian.WithRule("by hand", func() hebbkit.Rule { return ojaByHand{} })
	summary := hebbkit.Train(mine, hebbkit.Blocked, hebbkit.Runs(5)).Summary()
	fmt.Printf("%.2f\n", hebbkit.Mean(summary, "cue_correlation"))
	// Output: -1.00
}

func ExampleSequence() {
	trials := hebbkit.Train(hebbkit.Hebbian, hebbkit.Sequence(1, 2, 1), hebbkit.Trials(6)).Trials()
	fmt.Println(hebbkit.Numbers(trials, "task"))
	// Output: [1 1 2 2 1 1]
}

func ExampleStudent() {
	scores := hebbkit.NewTable("group", "score")
	for _, score := range []float64{1, 2, 3} {
		scores.Add("a", score+2)
		scores.Add("b", score)
	}
	hebbkit.Show(hebbkit.Pick(hebbkit.Student(scores.Frame(), "score", "group"),
		"contrast", "difference", "t", "df", "d"))
	// Output:
	// contrast  difference  t       df  d
	// a - b     2           2.4495  4   2
}

func ExampleSummarise() {
	rewarded := hebbkit.Where(hebbkit.Conditions(), "reward", func(r float64) bool { return r > 0 })
	hebbkit.Show(hebbkit.Pick(hebbkit.Summarise(rewarded, "x", "task"), "task", "n", "mean"))
	// Output:
	// task  n   mean
	// 1     10  1.5
	// 2     10  0.0
}

func ExamplePlot() {
	chart := hebbkit.Plot(hebbkit.Conditions()).Lines("x", "reward").Colour("task")
	hebbkit.Show(hebbkit.Pick(hebbkit.Where(chart.Numbers(), "x", 2), "task", "x", "reward", "n"))
	// Output:
	// task  x  reward  n
	// 1     2  2       5
	// 2     2  0       5
}

func ExampleSave() {
	networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)
	figure := hebbkit.Beside(hebbkit.Lettered("A", networks.PlotLearningCurves()),
		hebbkit.Lettered("B", networks.PlotMDS()))
	path := filepath.Join(os.TempDir(), "hebbkit-example.pdf")
	fmt.Println(hebbkit.Save(path, figure), os.Remove(path))
	// Output: <nil> <nil>
}

func ExampleOnPage() {
	behaviour := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Blocked,
		hebbkit.Interleaved, hebbkit.Runs(10), hebbkit.Trials(400)).Behaviour()
	figure := hebbkit.Plot(behaviour).Points("congruency", "accuracy").Trend("congruency", "accuracy").
		Colour("curriculum").Levels("curriculum", "interleaved").Colours("tomato", "#1b9e77").Legend("top right")
	fmt.Println(hebbkit.OnPage(figure, 85, 60).Font("Arial").FontSize(7).Err())
	fmt.Println(hebbkit.OnPage(figure, 10, 10).Err() != nil)
	// Output:
	// <nil>
	// true
}
