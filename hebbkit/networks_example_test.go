package hebbkit_test

import (
	"fmt"

	"hebbkit.local/hebbkit"
)

func ExamplePeople_AsPublished() {
	people := hebbkit.ReadTrials("../data/example_trials.csv")
	hebbkit.Show(hebbkit.Pick(people.AsPublished().Tests("congruency"), "measure", "contrast"))
	// Output:
	// measure     contrast
	// congruency  blocked - interleaved
}

func ExampleVectors() {
	shapes := hebbkit.NewTable("x", "y", "size", "roundness")
	for i := range 9 {
		shapes.Add(i/3, i%3, 10+5*(i/3), 0.5*float64(i%3)*10)
	}
	networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked,
		hebbkit.Vectors("shapes", shapes.Frame()), hebbkit.Runs(5))
	fmt.Println(hebbkit.Mean(networks.Summary(), "accuracy_task1"))
	// Output: 1
}

func quick(settings ...hebbkit.Setting) []hebbkit.Setting {
	return append(settings, hebbkit.Runs(3), hebbkit.Trials(400))
}

func ExampleContinual() {
	noise := hebbkit.Dataset{Features: "testdata/awkward/features_with_label.csv"}
	result := hebbkit.Continual(noise.Disjoint(2), hebbkit.OWM, hebbkit.SGD,
		hebbkit.Hidden(8), hebbkit.Epochs(1), hebbkit.GradientSteps)
	hebbkit.Show(hebbkit.Pick(result.Averages(), "method", "rate", "tasks_learnt"))
	// Output:
	// method  rate  tasks_learnt
	// owm     0.20  1
	// owm     0.20  2
	// sgd     0.03  1
	// sgd     0.03  2
}

// Fading forgets, and is jolted now and then.
type Fading struct {
	Decay     float32
	JoltEvery int
	trials    int
}

func (f *Fading) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	net.SGD(trial)
	net.Oja(trial)
	net.Decay(f.Decay)
	f.trials++
	if f.JoltEvery > 0 && f.trials%f.JoltEvery == 0 {
		net.OutputBias += float32(net.Random().NormFloat64())
	}
}

var fading = hebbkit.Hebbian.WithRule("fading", func() hebbkit.Rule { return &Fading{Decay: 0.0001} })

func ExampleParam() {
	networks := hebbkit.Sweep(fading, hebbkit.Blocked, hebbkit.Param("decay", 0, 0.003), hebbkit.Runs(1))
	fmt.Println(hebbkit.Numbers(networks.Summary(), "decay"), networks.Settings().Col("jolt_every").Float())
	// Output: [0 0.003] [0 0]
}

func ExampleResult_Decode() {
	gated := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(5)).Decode("relevant", "irrelevant")
	fmt.Println(hebbkit.Mean(hebbkit.Where(gated, "variable", "relevant"), "r2") > 0.9,
		hebbkit.Mean(hebbkit.Where(gated, "variable", "irrelevant"), "r2") > 0.9)
	// Output: true false
}

func ExampleSimulated() {
	many := hebbkit.Continual(hebbkit.Simulated(50, 20, 100).Disjoint(0), hebbkit.OWM, hebbkit.Hidden(200))
	hebbkit.Show(hebbkit.Pick(many.Settings(), "method", "gain", "damping"))
	fmt.Println(hebbkit.Mean(many.Summary(), "accuracy") > 0.5)
	// Output:
	// method  gain  damping
	// owm     rls   3
	// true
}
