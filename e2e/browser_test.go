package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
)

const startHere = "notebooks/start-here.ipynb"

func TestStartHereInJupyterLab(t *testing.T) {
	t.Parallel()
	b := openInLab(t, newCheckout(t), startHere)
	b.do("notebook:clear-all-cell-outputs")
	b.waitFor(`!document.querySelector(".jp-OutputArea-output")`)
	b.do("notebook:run-all-cells")

	if !b.holds(
		`jupyterapp.shell.currentWidget.model.toJSON().cells.every(c => !c.outputs?.some(o => ` +
			`o.output_type === "error"))`,
	) {
		output := b.text(".jp-OutputArea-output")
		skipIfHumansMissing(t, output)
		t.Fatalf("a cell failed:\n%s", output)
	}
	b.waitFor(`document.querySelector(".jp-OutputArea-output table td")`)
	b.waitFor(`document.querySelector(".jp-OutputArea-output img")?.naturalWidth > 100`)
	if b.holds(`document.querySelector(".jp-OutputArea-output progress")`) {
		t.Error("a progress bar stayed")
	}
}

func TestProgressAndInterruptInJupyterLab(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "work.ipynb"), notebookOf(
		"%%\nfmt.Println(\"one\")\nprobe.Show(\"two\")\nprobe.Work(1)\nfmt.Println(\"three\")",
		"%%\nprobe.Work(3600)"))
	b := openInLab(t, checkout, "work.ipynb")
	const outputs, bar = ".jp-OutputArea-output", `document.querySelector(".jp-OutputArea-output progress")`

	b.do("notebook:run-cell-and-select-next")
	if got := strings.Join(strings.Fields(b.text(outputs)), " "); got != "one two three" {
		t.Errorf("the cell shows %q", got)
	}

	b.start("notebook:run-cell")
	b.waitFor(bar)
	b.start("notebook:interrupt-kernel")
	b.waitFor(`jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === "idle"`)
	wantContains(t, b.text(outputs), "Stopped.")
	if b.holds(bar + ` || jupyterapp.shell.currentWidget.model.toString().includes("<progress")`) {
		t.Error("the progress bar stayed")
	}
}

func TestCompletionAndHelpInJupyterLab(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "help.ipynb"), notebookOf("fmt.Println(probe.", "probe.Show("))
	b := openInLab(t, checkout, "help.ipynb")

	// Neither answers until gopls has read the kit, so keep asking.
	ask := func(selector, want string, keys ...input.Key) {
		eventually(t, want, func() bool {
			b.pressAtEndOfCell(keys...)
			for range 25 {
				time.Sleep(200 * time.Millisecond)
				if strings.Contains(b.text(selector), want) {
					return true
				}
			}
			return false
		})
	}
	ask(".jp-Completer-item", "Work", input.Tab)
	check(t, b.Keyboard.Type(input.Escape))
	b.do("notebook:move-cursor-down")
	ask(".jp-Tooltip", "Show displays a word in bold.", input.ShiftLeft, input.Tab)
}

func TestEverydayJobsInJupyterLab(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "notebooks", "jobs.ipynb"), notebookOf(
		"var trials = hebbkit.ReadCSV(\"../data/example_trials.csv\")\ntrials",
		"hebbkit.Head(trials, 300)",
		`hebbkit.Save("my results/gate #1.png", hebbkit.PlotGating(1))`,
		"hebbkit.Train(hebbkit.Hebian, hebbkit.Blocked)",
		`fmt.Println("stale")`))
	b := openInLab(t, checkout, "notebooks/jobs.ipynb")
	b.waitFor(kernelIdle) // and not "unknown"
	b.start("notebook:run-all-cells")
	b.waitFor(
		`document.body.textContent.includes("Did you mean hebbkit.Hebbian?") && ` +
			`!document.body.textContent.includes("[*]") && ` + kernelIdle,
	)
	outputs := b.text(".jp-OutputArea-output")
	if strings.Contains(outputs, "stale") || !strings.Contains(outputs, "To see them all") {
		t.Errorf("Run All gave\n%s", outputs)
	}
	b.waitFor(
		`(table => table?.tBodies[0].rows.length === 300 && ` +
			`table.parentNode.scrollHeight > 2 * table.parentNode.clientHeight)` +
			`(document.querySelectorAll(".jp-OutputArea-output table")[1])`,
	)
	b.keepPicture("errors")

	b.eval(`document.querySelector(".jp-OutputArea-output a").click()`)
	b.waitFor(`document.querySelector(".jp-ImageViewer img")?.naturalWidth > 100`)
	b.eval(`jupyterapp.commands.execute("docmanager:open", {path: "docs/jupyter.md"}).then(() => true)`)
	b.waitFor(`document.querySelector(".jp-MarkdownViewer table")`)
}

func TestLabTakesOptionsAndNeedsTwoPresses(t *testing.T) {
	t.Parallel()
	lab := startLab(t, command, newCheckout(t), "--ip", "127.0.0.1")
	for range 2 { // one press, as "go tool" passes it on
		check(t, lab.process.Signal(os.Interrupt))
		time.Sleep(20 * time.Millisecond)
	}
	time.Sleep(time.Second)
	if lab.status(t, "/api", "") != 200 {
		t.Fatal("one Ctrl-C stopped the server")
	}
	check(t, lab.process.Signal(os.Interrupt))
	select {
	case <-lab.exited:
	case <-time.After(patience):
		t.Error("a second Ctrl-C did not stop it")
	}
}

// A researcher's first hour, in which nothing may be computed twice.
var firstHour = []string{
	"!mkdir -p lab; cp ../data/simulated_garden/* lab\ntrials := hebbkit.ReadCSV(\"lab\")\ntrials.Nrow()",
	`trials = hebbkit.Pick(trials, "participant", "training", "key_resp.rt")`,
	`trials = hebbkit.Where(trials, "key_resp.rt", func(rt float64) bool { return rt < 1 })`,
	`trials = hebbkit.Rename(trials, "key_resp.rt", "rt")`,
	randomRule,
	`os.RemoveAll("lab")`,
	`hebbkit.Beside(hebbkit.Plot(trials).Bars("training", "rt"), nets.PlotLearningCurves())`,
	"trials := trials.Nrow()",
	"%who",
}

func TestValuesLastInJupyterLab(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "notebooks", "mine.ipynb"), notebookOf(firstHour...))
	b := openInLab(t, checkout, "notebooks/mine.ipynb")
	const outputs = ".jp-OutputArea-output"
	b.waitFor(kernelIdle)
	b.do("notebook:run-cell")
	b.do("notebook:run-all-cells")
	b.waitFor(`document.querySelector(".jp-OutputArea-output img")?.naturalWidth > 100`)
	wantContains(t, b.text(outputs), "This replaces trials from cell [2].", "1 group, 2 learners")
	if strings.Count(b.text(outputs), "This replaces") != 1 {
		t.Errorf("to run a cell again should not be noted:\n%s", b.text(outputs))
	}
	b.keepPicture("run")

	b.eval(`jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => true)`)
	b.eval(`void (jupyterapp.shell.currentWidget.content.activeCellIndex = 1)`)
	b.do("notebook:run-cell")
	wantContains(t, b.text(outputs),
		"starts with `!mkdir -p lab; cp ../data/simulated_garden/* lab`: run that cell first")
}
