package e2e

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// wantEach runs each list of cells and outputs from an empty memory.
func (c *client) wantEach(t *testing.T, cases map[string][]string) {
	for name, cells := range cases {
		t.Run(name, func(t *testing.T) {
			c.t = t
			c.want(append([]string{"%reset", "…"}, cells...)...)
		})
	}
	c.t = t
}

const randomRule = `type Moody struct{ Chance float32 }

func (m Moody) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	if rand.Float32() < m.Chance {
		net.SGD(trial)
	}
}

func same(a, b dataframe.DataFrame) bool { return a.Err == nil && reflect.DeepEqual(a.Records(), b.Records()) }

var moody = hebbkit.Vanilla.WithRule("moody", func() hebbkit.Rule { return Moody{0.5} })
var nets = hebbkit.Train(moody, hebbkit.Blocked, hebbkit.Runs(2), hebbkit.Trials(100))`

func TestAValueIsComputedOnce(t *testing.T) {
	t.Parallel()
	startKernel(t, newCheckout(t)).wantEach(t, map[string][]string{
		"a random number": {
			"var r = rand.Float64()\nos.WriteFile(\"r\", fmt.Append(nil, r), 0o600)", "",
			"shown, _ := os.ReadFile(\"r\")\nstring(shown) == fmt.Sprint(r)", "true",
		},
		"a generator goes on": {
			"var rng = rand.New(rand.NewSource(1))", "",
			"var a = rng.Float64()", "",
			"var b = rng.Float64()", "",
			"fresh := rand.New(rand.NewSource(1))\nfmt.Println(a == b, a == fresh.Float64(), b == fresh.Float64())",
			"false true true",
		},
		"a new declaration leaves what came from the old": {
			"var a = 1", "", "var b = a * 2", "", "var a = 5", "", "b", "2",
			"const c = 1", "", "const d, e = c / 3.0, 'e'", "", "const c = 5", "",
			"fmt.Printf(\"%v %T\", 3*d == 1, e)", "true int32",
			"var alpha = 0.0", "",
			"var first = hebbkit.Train(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Alpha(alpha), hebbkit.Runs(5))",
			"",
			"var alpha = 0.9", "",
			`fmt.Printf("%.2f", hebbkit.Mean(first.Summary(), "expected_accuracy"))`, "0.94",
		},
		"an assignment, a := and a change in place last": {
			"var df = hebbkit.Conditions()", "",
			`df = hebbkit.Where(df, "task", 1)`, "",
			"df.Nrow()", "25",
			"df.Elem(0, 1).Set(77)", "",
			"df.Elem(0, 1)", "77",
			"n := 3", "", "n", "3",
			"var seen = map[string]int{}\nfunc see(word string) { seen[word]++ }", "",
			`see("a"); see("b")`, "",
			"len(seen)", "2",
		},
		"files are as they were read": {
			"!printf 'a,b\\n1,2\\n' > a.csv; cp -r ../data/simulated_garden lab", "",
			"!(echo u,v,label; seq 40 | awk '{print $1%2*9+$1%7 \",\" $1%5 \",\" $1%2}') > features.csv", "",
			`var df = hebbkit.ReadCSV("a.csv")`, "",
			`var people = hebbkit.ReadTrials("../data/example_trials.csv")`, "…",
			`var learnt = hebbkit.Continual(hebbkit.Dataset{Features: "features.csv"}.Disjoint(1), ` +
				`hebbkit.NearestMean)`,
			"…",
			"!echo c > a.csv; rm -r features.csv ../data/example_trials.csv", "",
			"df", "a  b\n1  2",
			`people.Where("phase", "test").Trials().Nrow()`, "6400",
			`hebbkit.Mean(hebbkit.Join(learnt).Summary(), "accuracy")`, "1",
		},
		"a time": {
			"var start = time.Now()\ntime.Sleep(300 * time.Millisecond)", "",
			"byClock := time.Now().Round(0).Sub(start.Round(0))\n" +
				"fmt.Println(time.Since(start) > 300*time.Millisecond, time.Since(start) > byClock/2, " +
				"start.Location() == time.Local)",
			"true true true",
		},
		"a rule that draws from math/rand": {
			randomRule, "",
			"shown := nets.Weights()\ncurves := nets.LearningCurves()", "",
			`hebbkit.Save("nets.npz", nets)`, "Saved…",
			"loaded := hebbkit.Load(\"nets.npz\")\n" +
				"fmt.Println(same(loaded.Weights(), shown), same(loaded.LearningCurves(), curves))",
			"true true",
			"same(nets.Continue(hebbkit.Blocked, hebbkit.Rate(0)).Weights().Select(\"weight\"), " +
				"shown.Select(\"weight\"))",
			"true",
			"nets.Record()", "!…draws random numbers from other than net.Random()…",
			"type Moody struct{ Other int }", "",
			"same(nets.Weights(), shown)", "true",
			"nets.Continue(hebbkit.Blocked)", `!…needs the code of the rule "moody"…`,
		},
		"a slow function is not called again": {
			"func f() int { fmt.Println(\"working\"); return 7 }\nvar slow = f()", "working",
			"slow", "7",
		},
		"a mistake fails its own cell": {
			"1\nvar df = hebbkit.ReadCSV(\"absent.csv\")", "!Line 1: 1 (untyped int constant) is not used…",
			"\nvar df = hebbkit.ReadCSV(\n\"absent.csv\")", "!Line 2: …absent.csv…",
			"df := hebbkit.ReadCSV(\"absent.csv\")\ndf.Err != nil", "true",
			"df := hebbkit.Conditions()", "",
			`df = hebbkit.Where(df, "tusk", 1)`, `!Line 1: no column "tusk"…`,
			"df.Nrow()", "50",
			"r := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Alpha(2))", "!Line 1: alpha = 2…",
			"r := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Eta(1e6))", "!Line 1: …diverged…",
			`p := hebbkit.ReadTrials("absent")`, "!Line 1: …absent…",
			`m := hebbkit.ModelNamed("hebian")`, "!Line 1: unknown model…",
			`c := hebbkit.Plot(df).Lines("x", "z")`, `!Line 1: no column "z"…`,
			"bare := hebbkit.Plot(df)\nforRanking := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Eta(0.1, 1e6))", "",
		},
	})
}

func TestTheEdgesOfKeeping(t *testing.T) {
	t.Parallel()
	startKernel(t, newCheckout(t)).wantEach(t, map[string][]string{
		"sharing, cycles, unexported fields and interfaces": {
			"type node struct {\n\tvalue int\n\tnext *node\n\ttag any\n}\nring := &node{value: 1}\nring.next = ring",
			"",
			"xs := []int{1, 2, 3}\ntail := xs[1:]\nm := map[*node][]int{ring: xs}", "",
			"same, field := m, &ring.value\nring.tag = []error{fmt.Errorf(\"at the end: %w\", io.EOF)}", "",
			"tail[0] = 20\n*field = 10\nsame[nil] = nil", "",
			"fmt.Println(xs, m[ring], len(m), ring.next.next.value, errors.Is(ring.tag.([]error)[0], io.EOF))",
			"[1 20 3] [1 20 3] 2 10 true",
			"n := 1\nold := &n", "", "n := 2\n*old += 10", "", "fmt.Println(n, *old)", "2 11",
		},
		"a function sees the current variable": {
			"limit := 1\nfunc over(n int) bool { return n > limit }\nread := func() int { return limit }", "",
			"fmt.Println(over(2))\nvar limit = limit + 4\nfmt.Println(over(2))", "true\nfalse",
			"read()", "5",
			"limit := over(9)", "",
			"limit", "true",
		},
		"a function is declared again": {
			"func f() int { return 1 }\nvar computed, held = f(), f\nvar calling = func() int { return f() }", "",
			"func f() int { return 2 }", "",
			"fmt.Println(f(), computed, held(), calling())", "2 1 1 2",
		},
		"a type is declared again": {
			"type point struct{ x int }\nxs := []int{1}\nvar p, boxed = point{1}, []any{point{2}, xs}", "",
			"type point struct{ x int }\nfunc (p point) twice() int { return 2 * p.x }", "",
			"p.twice()", "2",
			"type point struct{ y int }", "",
			"\np", "!Line 2: p cannot be used here, because it holds a main.point, and that type has changed…" +
				"starts with `type point struct{ x int }`. Run that cell again…",
			"len(boxed)", "!Line 1: boxed cannot be used here…",
			"xs", "[1]",
			"%rm point", "",
			"p", "!Line 1: p cannot be used here, because its type has changed or is gone…",
		},
		"a cell that fails changes nothing": {
			"xs, n := []int{1}, 1\nfunc f() int { return 1 }", "",
			"xs[0], n = 2, 2\nfresh := 3\nfunc f() int { return 2 }\npanic(\"no\")", "!Line 4: no…",
			"fmt.Println(xs, n, f())", "[1] 1 1",
			"fresh", "!Line 1: undefined: fresh. It is declared in the cell that starts with `xs[0], n = 2, 2`…",
			"n = 5\nos.Exit(0)", "The cell ended through os.Exit, so no variable has changed…",
			"n++\nif n > 0 {\n\treturn\n}\nxs := 0", "",
			"fmt.Println(xs, n)", "[1] 2",
		},
		"functions as values": {
			"func scaleBy(k float64) func(float64) float64 {\n\tconst third = 1.0 / 3\n" +
				"\treturn func(x float64) float64 { return 3 * third * k * x }\n}\n" +
				"var double, root = scaleBy(2), math.Sqrt", "",
			"func always[T any](v T) func() T { return func() T { return v } }\n" +
				"func first[T any](xs ...T) T { return xs[0] }\n" +
				"word, head := always(\"a\"), first[int]", "",
			"var fib = func(n int) int {\n\tif n < 2 {\n\t\treturn n\n\t}\n\treturn fib(n-1) + fib(n-2)\n}", "",
			"var text strings.Builder\nwrite, length := text.WriteString, (*strings.Builder).Len", "",
			`write("abc");`, "",
			"fmt.Println(double(4), root(9), word(), head(5, 6), fib(10), length(&text))", "8 3 a 5 55 3",
			"var titled = hebbkit.Plot(hebbkit.Conditions()).Means(\"x\", " +
				"\"reward\").With(func(p *plot.Plot) { p.Title.Text = \"mine\" })\n" +
				"var own = plot.New()\nown.Add(plotter.NewFunction(double))", "",
			"var page = hebbkit.OnPage(hebbkit.Above(hebbkit.Lettered(\"A\", titled), hebbkit.PlotNetwork()), 120, 0)",
			"",
			"hebbkit.Show(own)\nhebbkit.Save(\"page.svg\", page)", "figure\nSaved…",
			"!grep -c mine page.svg", "1",
		},
		"a closure's state is kept": {
			"func counter() (up, read func() int) {\n\tn := 0\n\treturn func() int { n++; " +
				"return n }, func() int { return n }\n}\nup, read := counter()",
			"",
			"up()", "1", "up()", "2", "read()", "2",
		},
		"what cannot be kept is refused by name": {
			"ch := make(chan int, 1)\nch <- 1\nfile, _ := os.Create(\"f\")\nonce := sync.OnceValue(rand.Int)\n" +
				"var table sync.Map\ntable.Store(1, 2)\norder := binary.BigEndian\n<-ch", "1",
			"<-ch", "!Line 1: ch cannot be used here, because it holds a channel. It comes from cell…",
			"file.Name()", "!Line 1: file cannot be used here, because it holds a file…",
			"once()", "!Line 1: once cannot be used here, because it holds a function that a library made…",
			"table.Load(1)", "!Line 1: table cannot be used here…",
			"order.String()", "!Line 1: order cannot be used here, because its type is private…",
			"done, apart := 0, 5\ngo func() { time.Sleep(time.Minute); done = 1 }()", "",
			"done", "!Line 1: done cannot be used here, because a goroutine that uses it was still running…",
			"var all sync.WaitGroup\nall.Go(func() { apart++ })\nall.Wait()", "",
			"apart", "6",
			"huge := make([]byte, 5<<30)\nlen(huge)",
			"5368709120\nLater cells cannot use huge, because it is too large to keep…4.0 GiB…",
			"plotter.DefaultLineStyle.Width = 3",
			"The change to plotter.DefaultLineStyle.Width lasts for this cell only…",
		},
		"a := does not take a name from a function or a package": {
			"func mean(xs ...int) int { return xs[0] }\nmean := mean(3)\nmax := max(1, 2)\ntime := time.Duration(5)",
			"",
			"fmt.Println(mean(4), max(3, 4), time.Second)", "4 4 1s",
			"fmt.Println(mean, max, time)", "3 2 5ns",
		},
		"a test sees the variables": {
			"want := 2", "",
			"%test\nfunc TestTwo(t *testing.T) {\n\tif want++; want != 3 {\n\t\tt.Fail()\n\t}\n}", "…PASS",
			"want", "3",
		},
		"%who lists them": {
			"%who", "There are no variables yet.",
			"// Mine\ndf := hebbkit.Conditions()\n" +
				"nets := hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Interleaved)\nxs, n := []int{1}, 2",
			"",
			"%who", "name  type  …shape  …cell\ndf  …dataframe.DataFrame  50 × 6  …[…] // Mine\nn  …int  …2  …" +
				"\nnets  …Result  …2 groups, 100 learners  …\nxs  …[]int  …length 1  …",
		},
	})
}

func TestTakingAnotherCellsNameIsNoted(t *testing.T) {
	t.Parallel()
	kernel := startKernel(t, newCheckout(t))
	kernel.want("x, err := 1, error(nil)\nfunc f() {}", "", "x, err := 2, error(nil)\nfunc f() {}", "")
	kernel.cellID = "another"
	kernel.want("x, err := 3, error(nil)\nfunc f() {}", "This replaces f from cell [2], x from cell [2].", "x = 4", "")
}

func TestAnUndefinedNamePointsToItsCell(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "notebooks", "mine.ipynb"), notebookOf("// The gap\ngap := 1\nstudy := 2", "gap"))
	startKernel(t, checkout, "JPY_SESSION_NAME=notebooks/mine.ipynb").want(
		"gap + 1",
		"!Line 1: undefined: gap. It is declared in the cell that starts with `// The gap`: "+
			"run that cell first, …Run All Above…",
		"study.Tests()", "!Line 1: undefined: study. It is declared in the cell…",
		"lap", "!Line 1: undefined: lap. Did you mean cap?…")
}

// valueFiles returns the content of each file that holds values, by its path.
func valueFiles(t *testing.T, tmp string) map[string]string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(tmp), "hebbkit-kernel-*/values/*")
	check(t, err)
	files := map[string]string{}
	for _, name := range names {
		files[name] = read(t, filepath.Join(tmp, name))
	}
	return files
}

func TestValuesAreWrittenOnlyIfChangedAndLeaveTheDisk(t *testing.T) {
	t.Parallel()
	tmp := filepath.Join(t.TempDir(), strings.Repeat("long", 20))
	check(t, os.Mkdir(tmp, 0o755))
	checkout := newCheckout(t)
	kernel := startKernel(t, checkout, "TMPDIR="+tmp)
	onDisk := func(text string) (found bool) {
		for _, content := range valueFiles(t, tmp) {
			found = found || strings.Contains(content, text)
		}
		return found
	}

	kernel.want(`large := make([]float64, 1e6)`, "", `both := []any{strings.ToUpper("secret"), large}`, "")
	before := valueFiles(t, tmp)
	kernel.want("len(both) + len(large)", "1000002")
	if !maps.Equal(before, valueFiles(t, tmp)) {
		t.Error("a cell that only reads has written")
	}
	for name := range before {
		folder, err := os.Stat(filepath.Join(tmp, filepath.Dir(name)))
		check(t, err)
		if folder.Mode().Perm() != 0o700 {
			t.Errorf("the folder of values has the mode %v", folder.Mode())
		}
	}

	kernel.want("%rm both", "", "len(large)", "1000000")
	if onDisk("SECRET") {
		t.Error("a variable that was removed is still on the disk")
	}
	kernel.want("%reset", "…")
	if files := valueFiles(t, tmp); len(files) > 0 {
		t.Errorf("%d files are left after a reset", len(files))
	}

	kernel.want(`word := strings.ToUpper("crashed")`, "")
	living := startKernel(t, checkout, "TMPDIR="+tmp)
	living.want(`word := strings.ToUpper("living")`, "")
	kernel.killed = true
	check(t, kernel.process.Kill())
	<-kernel.ended
	if !onDisk("CRASHED") {
		t.Fatal("the crash left nothing, so this test shows nothing")
	}
	next := startKernel(t, checkout, "TMPDIR="+tmp)
	if onDisk("CRASHED") || !onDisk("LIVING") {
		t.Error("the next start should remove the values of the crashed kernel, and only those")
	}
	for _, k := range []*client{living, next} {
		k.send("control", "shutdown_request", object{"restart": true})
		<-k.ended
	}
	if left, _ := os.ReadDir(tmp); onDisk("LIVING") {
		t.Errorf("a restart left %v", left)
	}
}
