package e2e

import (
	"strings"
	"testing"
)

// callsOfTheKit are cells that the kernel runs as scripts.
var callsOfTheKit = []string{
	`6 * 7`,
	`a, b, word := 1, 2.5, "text"`,
	`fmt.Printf("%T %T %T %v\n", a, b, word, nil)`,
	`c := 3
a, c = c, a
fmt.Sprint(a, " ", c)`,
	`var df = hebbkit.Conditions(hebbkit.Angles(45, 135))`,
	`df = hebbkit.Where(df, "task", 1)
hebbkit.Head(df, 2)`,
	`df.Dims()`,
	`rows, _ := df.Dims();`,
	`rows;`,
	`fmt.Println(a+c*2-1, rows/c, -7/c, 100*b/3-b, b/(b-b), word+"s")`,
	`fmt.Println(1,
	a/(c-c))`,
	`levels, none := []int{a, rows / 2}, []float64{}
fmt.Printf("%#v %#v", levels, none)`,
	`hebbkit.Sweep([]hebbkit.Setting{hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Runs(a + 1), hebbkit.Trials(50)}...).
	Simulate(1, hebbkit.Population{Like: nil, Lapse: b / 10, Training: true}).Trials().Dims()`,
	`fmt.Printf("%+v", []hebbkit.Population{{Lapse: 1}, {}})`,
	`table := hebbkit.NewTable("n", "even")
table.Add(nil, true)`,
	`table.Add(rows, false)
table`,
	`var nets = hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.CueCentred,
	hebbkit.Runs(2), hebbkit.Trials(50), hebbkit.Alpha(hebbkit.Steps(0, 0.5, 2)...))`,
	`nets.Summary()`,
	`nets.PlotChoices().Title(word)`,
	`hebbkit.Apply(df, hebbkit.Describe, "task").Nrow()`,
	`fmt.Println("before")
lost := hebbkit.Pick(df,
	"nothing")`,
	`hebbkit.Pick(df, "nothing")
fmt.Println("after")`,
	`fmt.Println(1,
	hebbkit.Mean(df, "nothing"))`,
	`hebbkit.Save("results/df.exe", df)`,
	`fmt.Errorf("my own %s", word)`,
	`nets = nil`,
	`nets.Summary()`,
}

func TestAScriptDoesWhatACompiledCellDoes(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	scripted, compiled := startKernel(t, checkout), startKernel(t, checkout)
	for _, cell := range callsOfTheKit {
		// No script has a block, and this one leaves the lines where they were.
		const block = "{}; "
		got, want := scripted.finish(scripted.start(cell)), compiled.finish(compiled.start(block+cell))
		if got.text != strings.ReplaceAll(want.text, block, "") || got.reply["status"] != want.reply["status"] {
			t.Errorf("%s\nshows\n%s\nbut compiled it shows\n%s", cell, got.text, want.text)
		}
	}
	const linked = `!test -e "$GONB_TMP_DIR/cell" && echo linked || echo never linked`
	scripted.want(linked, "never linked")
	compiled.want(linked, "linked")
}

func TestValuesPassBetweenScriptsAndCompiledCells(t *testing.T) {
	t.Parallel()
	startKernel(t, newCheckout(t)).want(
		`var nets = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(2), hebbkit.Trials(50))`, "",
		`curves := func() int { return nets.LearningCurves().Nrow() }()`, "",
		`fmt.Println(curves, nets.LearningCurves().Nrow())`, "204 204",
		`var own = hebbkit.Plot(nets.Summary()).Points("run", "selective").`+
			`With(func(p *plot.Plot) { fmt.Println("edited") })`, "…",
		`own.Title("again")`, "edited…figure",
		`var wait = 90 * time.Second`, "",
		`fmt.Println(wait)`, "1m30s",
		`fmt.Println(2*wait, curves%100, []int{2: curves}, hebbkit.Population{nil, 0.5, true})`,
		"3m0s 4 [0 0 204] {<nil> 0.5 true}",
	)
}
