package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestCellsDoWhatAPersonExpects(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	startKernel(t, checkout).wantEach(t, map[string][]string{
		"a last expression shows itself": {
			"x := 3\nx * 2", "6",
			"1 + 2;", "",
			`fmt.Println("once")`, "once",
			`strconv.Atoi("4") // a comment`, "4",
			"for i, v := range []int{7} {\n\tfmt.Println(v)\n}\nunused := 1", "7",
			"func double(n int) int { return 2 * n }\nfor i := 0; i < 1; i++ { fmt.Println(i) }\ndouble(4)", "0\n8",
			`func() { fmt.Println("literal") }()`, "literal",
			"var hebbian = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(2))", "",
			"hebbian.Summary()", "model …hebbian  blocked     2…",
			"%%\nhebbian.PlotRSA()", "figure",
			"`one\n% two\n!three`[:9]", "one\n% two",
		},
		"a bare call's error fails the cell": {
			"os.Remove(\"absent\")\nfmt.Println(1)",
			"!Line 1: remove absent: no such file or directory. The folder searched was " +
				checkout + "/notebooks\n    os.Remove(\"absent\")",
			"_ = os.Remove(\"absent\")", "",
			"hebbkit.Pick(hebbkit.Conditions(), \"z\")\n1", "!Line 1: no column…",
			"for range 2 {\n\tstrconv.Atoi(\"a\")\n}", "!Line 2: strconv.Atoi…",
			`hebbkit.Save("a.xyz", hebbkit.PlotGating(1))`, "!Line 1: saving a.xyz…",
			`hebbkit.Save("out/a.png", hebbkit.PlotGating(1))`, "Saved notebooks/out/a.png",
			"\nhebbkit.ReadCSV(\"../lab/a.csv\")", "!Line 2: …The folder searched was " + checkout + "/lab\n…",
		},
		"a name can be declared again as anything": {
			"var a, b = 1, 2\nconst (\n\tc = iota\n\td\n)\nvar (\n\te = 1\n\tf = 2\n)", "",
			"var a = \"new\"\nvar c = 9", "",
			"fmt.Println(a, b, c, d, f)", "new 2 9 1 2",
		},
		"declarations keep their order and meaning": {
			"fmt.Println(1)\nvar late, _ = fmt.Println(2)\nlate", "1\n2\n2",
			"fmt.Println()\nvar count int\nfunc bump() { count++ }\nbump()\ncount", "1",
			"var sum = twice() + part\nvar part, whole = 1, 2\nfunc twice() int { return 2 * whole }\nsum", "5",
			"func early() int { return below }\nfmt.Println(early())\nbelow := 1",
			"!Line 1: below is used before its declaration has run…",
			"var xs = []int{2, 1}\nslices.Sort(xs)", "",
			"hebbkit.Show(xs)", "[1 2]",
			"true &&\n!false", "true",
			"type T struct{}\nfunc (T) String() string { return \"t\" }", "",
			"T{}", "t",
			"type T struct{}", "",
			"T{}", "{}",
			"func (*T) Two() int { return 2 }", "",
			"new(T).Two()", "2",
			"var table = map[int]int{}\nfunc init_table() { table[1] = 2 }", "",
			"table[1]", "2",
			"import . \"strings\"\nimport unused \"sort\"", "",
			`ToUpper("a")`, "A",
			"rand.Intn(1)", "0",
			"fmt.Println(rand.IntN(1), distuv.UnitNormal.CDF(0))", "0 0.5",
		},
		"errors say what to do": {
			"\nhebbkit.Train(hebbkit.Hebian, hebbkit.Blocked)",
			"!Line 2: undefined: hebbkit.Hebian. Did you mean hebbkit.Hebbian?\n" +
				"    hebbkit.Train(hebbkit.Hebian, hebbkit.Blocked)",
			"hebbkit.Humans().Trails()", "!…Did you mean Trials?…",
			"hebkit.Humans()", "!…Did you mean hebbkit?…",
			"Humans()", "!…Did you mean hebbkit.Humans?…",
			"fmt.Println(1,\n2", "!Line 1: a ( is never closed…",
			"if true {\n\tz := 1\n}", "!Line 2: declared and not used: z. Use it…",
			"x := := 1", "!Line 1: expected operand…",
			"\nimport \"absent\"", "!Line 2: package absent is not in std…",
			"var g = 1\nfunc h() int { return g }", "",
			"var g = g + 1\nh()", "2",
			"var g = \"text\"", "",
			"h()", "!Cell […], line 2: cannot use g…",
			"go func() { panic(\"aside\") }()\ntime.Sleep(time.Minute)", "!Line 1: aside…",
			"os.Exit(3)", "!the cell ended with exit status 3",
			"fmt.Fprint(os.Stderr, \"do not panic: all is well\")", "do not panic: all is well",
		},
		"GoNB's commands work": {
			"var n = flag.Int(\"n\", 1, \"\")\n%% --n=4\n*n", "4",
			"%exec greet\nfunc greet() { fmt.Println(\"hi\") }", "hi",
			"package main\nfunc main() { greet() }", "hi",
			"%rm n\n%ls", "func greet",
			"%env WORD well\n!echo \\\n$WORD\nos.Getenv(\"WORD\")", "Set…well\nwell",
			"%%writefile w.txt\nnot Go (", "…w.txt…",
			"%test\nfunc TestA(t *testing.T) { t.Error(\"no\") }", "…--- FAIL: TestA…!…",
			"%test\nfunc TestB(t *testing.T) { greet() }", "=== RUN   TestB\nhi\n--- PASS: TestB…PASS",
			"%goflags -gcflags=-N\n1", "…1",
			"%goflags \"\"\n%capture c.txt\nfmt.Println(\"kept\")", "…kept",
			"!cat c.txt", "kept",
			"%with_inputs\n!read word; echo $word", "typed",
			"%with_inputs\nfmt.Scanln()", "!%with_inputs serves only a line below it that starts with !…",
			"%%sh\necho \"in $0\" >&2", "in sh",
			"gonbui.DisplayHTML(\"<b>own</b>\")\ngonbui.Sync()", "<b>own</b>",
			"gonbui.RequestInput(\"?\", false)\nword := \"\"\nfmt.Scan(&word)\nword", "typed",
		},
		"cgo and embedded files fall to go build": {
			"// int add(int a, int b) { return a + b; }\nimport \"C\"\nvar three int = int(C.add(1, 2))", "",
			"fmt.Println(three, C.add(2, 2))", "3 4",
			"!echo first > note.txt", "",
			"//go:embed note.txt\nvar note string", "",
			"!echo second > note.txt", "",
			"note", "first",
		},
		"long text that is not ASCII arrives exactly": {
			"var text = strings.Repeat(\"aé€😀\", 60000)\nfmt.Print(text)", strings.Repeat("aé€😀", 60000),
			"fmt.Fprint(os.Stderr, text)", strings.Repeat("aé€😀", 60000),
			"os.WriteFile(\"long.txt\", []byte(text), 0o600)", "",
			"!cat long.txt", strings.Repeat("aé€😀", 60000),
			"%%bash\ncat long.txt", strings.Repeat("aé€😀", 60000),
		},
		"habits from Python get the Go that was meant": {
			"y = 4", "!Line 1: undefined: y. …write y := 4\n…",
			"df := hebbkit.Conditions()\nxs := []float64{1, 2}\nfigure := hebbkit.Plot(df)", "",
			"df.head()", "!…Write hebbkit.Head(df, 5)\n…",
			`df.Where("x", 1)`, "!…write hebbkit.Where(df, …",
			`df["rt"]`, `!…hebbkit.Numbers(df, "rt")…`,
			"len(df)", "!…df.Nrow()…",
			`hebbkit.Train("manual-gating", "blocked")`,
			"!…Write hebbkit.Train(hebbkit.ManualGating, hebbkit.Blocked)\n…",
			`Train("hebbian", hebbkit.Blocked)`, "!…Did you mean hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)?…",
			"hebbkit.Plot(xs)", `!…dataframe.New(series.New(xs, series.Float, "x"))…`,
			`hebbkit.Plot(dataframe.New(series.New(xs, series.Float, "x"))).Histogram("x")`, "figure",
			`figure.Save("a.png")`, `!…hebbkit.Save("figure.png", figure)…`,
			`chart := figure`, "",
			`chart.Save("a.png")`, `!…hebbkit.Save("figure.png", chart)…`,
			`hebbkit.Numbers(df, "rewad")`, `!…Did you mean "reward"?…`,
		},
		"long frames and stray marks arrive whole": {
			"var long = dataframe.New(series.Strings(slices.Repeat([]string{\"é\"}, 50000)))\nlong",
			"…(50000 rows. To see them all: hebbkit.Head(frame, 50000))",
			"whole := hebbkit.Head(long, 50000)", "",
			"whole", "X0\n" + strings.Repeat("é\n", 50000) + "(50000 rows)",
			"fmt.Print(\"a\\x1eb\")\nprobe.Show(\"c\")\nfmt.Print(\"\\x1ed\")", "a\x1ebshown c\n\x1ed",
		},
	})
}

func TestAStaleBuildIsNeverUsed(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	edition := filepath.Join(checkout, "hebbkit", "probe", "edition.go")
	write(t, edition, "package probe\nconst Edition = 0\n")
	mustRun(t, checkout, "find", ".", "-exec", "touch", "-t", "202001010000", "{}", "+") // so that nothing is in doubt
	kernel := startKernel(t, checkout)
	kernel.want("probe.Edition", "0", "probe.Edition", "0")
	for i := 1; i <= 3; i++ {
		write(t, edition, fmt.Sprintf("package probe\nconst Edition = %d\n", i))
		kernel.want("probe.Edition", fmt.Sprint(i))
	}
	write(t, edition, "package probe\nconst Edition =\n")
	kernel.want("probe.Edition", "!…edition.go…", `fmt.Println("apart")`, "apart")
}

func TestAnErrorOrStopEndsTheQueue(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	kernel := startKernel(t, checkout)
	wantEnded := func(failing, want string, meanwhile func(id string)) {
		t.Helper()
		first, second := kernel.start(failing), kernel.start(`fmt.Println("stale")`)
		meanwhile(first)
		if a := kernel.finish(first); !matches(a.text, want) || a.reply["status"] != "error" {
			t.Errorf("%s gave %+v", failing, a)
		}
		if a := kernel.finish(second); a.text != "" || a.reply["status"] != "aborted" {
			t.Errorf("the cell after %s gave %+v", failing, a)
		}
		kernel.want("1", "1")
	}
	stopAt := func(text string) func(string) {
		return func(id string) {
			kernel.await(id, func(a *answer) bool { return a.text == text })
			time.Sleep(300 * time.Millisecond)
			kernel.send("control", "interrupt_request", object{})
		}
	}
	wantEnded("(", "!Line 1…", func(string) {})
	wantEnded("panic(1)", "!Line 1…", func(string) {})
	wantEnded("var slow = func() int { fmt.Print(\"on\"); time.Sleep(time.Hour); return 1 }()",
		"on!Stopped.", stopAt("on"))
	kernel.want("var count = 1", "")
	wantEnded("count++\nfmt.Print(\"on\")\ntime.Sleep(time.Hour)", "on!Stopped.", stopAt("on"))
	kernel.want("count", "1", "slow", "!Line 1: undefined: slow…")
	wantEnded("!echo on; exec sleep 3600", "on\n!Stopped.", stopAt("on\n"))

	// With this flag the build itself never ends.
	write(t, filepath.Join(checkout, "hang"), "exec sleep 20")
	kernel.want(fmt.Sprintf(`%%goflags "-toolexec=sh '%s/hang'"`, checkout), "…")
	building := kernel.start("!echo on\nfmt.Println(\"built\")")
	stopAt("on\n")(building)
	if a := kernel.finish(building); a.text != "on\n!Stopped." {
		t.Errorf("a stopped build gave %+v", a)
	}
}

func TestTabAndShiftTabWorkWhileTyping(t *testing.T) {
	t.Parallel()
	kernel := startKernel(t, newCheckout(t))
	kernel.want("// Mine is documented.\nvar mine = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)", "")
	busy := kernel.start("time.Sleep(time.Hour)")
	ask := func(kind, typed string) object {
		before, after, _ := strings.Cut(typed, "|")
		return kernel.finish(kernel.send("shell", kind,
			object{"code": before + after, "cursor_pos": utf8.RuneCountInString(before)})).reply
	}
	for typed, want := range map[string]string{
		"hebbkit.|":                       "Train",
		"hebb|":                           "hebbkit",
		"mi|":                             "mine",
		"hebbkit.Show(mine.Pl|":           "PlotRSA",
		"%%\nmine.|\nfmt.Println()":       "Summary",
		"var a = hebbkit.Train(hebbkit.|": "Hebbian",
		"for range 3 {\n\tfmt.Println(mine.Summary().|": "Nrow",
		"utf8.|)":                       "RuneLen",
		"var mine = time.Now()\nmine.|": "Unix", "x := \"é😀\"; strings.ToU|": "ToUpper",
	} {
		reply := ask("complete_request", typed)
		word := typed[strings.LastIndexAny(typed[:strings.Index(typed, "|")], ".")+1 : strings.Index(typed, "|")]
		if !strings.Contains(fmt.Sprintf("%q", reply["matches"]), `"`+want+`"`) ||
			reply["cursor_end"].(float64)-reply["cursor_start"].(float64) != float64(len(word)) {
			t.Errorf("Tab in %q gave %v", typed, reply)
		}
	}
	for typed, want := range map[string]string{
		"hebbkit.Train(|":                     "func hebbkit.Train",
		"hebbkit.Train(hebbkit.Hebbian, |":    "func hebbkit.Train",
		"hebbkit.|":                           "Package hebbkit",
		"hebbkit.Where(mine.Summary(), \"ta|": "func hebbkit.Where",
		"mine.|":                              "Mine is documented",
		"mine.Summary(|)":                     "a row per run",
		"mine.Summary()|":                     "a row per run",
	} {
		if data := fmt.Sprint(ask("inspect_request", typed)["data"]); !strings.Contains(data, want) {
			t.Errorf("Shift-Tab in %q gave %s", typed, data)
		}
	}
	kernel.send("control", "interrupt_request", object{})
	kernel.finish(busy)
}

func TestPlayEndsWithoutAPage(t *testing.T) {
	t.Parallel()
	kernel := startKernel(t, newCheckout(t), "JPY_SESSION_NAME=attached")
	kernel.want(playTasks, "Run this cell by itself to get the sliders.\ntask = 1")
}

func TestOnlySignedRequestsRun(t *testing.T) {
	t.Parallel()
	kernel := startKernel(t, newCheckout(t))
	key := kernel.key
	kernel.key = "another"
	kernel.start("var forged = 1")
	kernel.key = key
	kernel.want("%ls", "")
}
