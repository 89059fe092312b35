package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

const (
	sliders     = `document.querySelectorAll(".hebbkit-sliders input")`
	playingCell = `document.querySelector(".hebbkit-sliders")?.closest(".jp-OutputArea")`
	playPicture = playingCell + `?.querySelector("img")?.src`
	kernelIdle  = `jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === "idle"`
)

// slide moves a slider, and returns the milliseconds until another picture is ready to paint.
func (b tab) slide(slider, position int) float64 {
	b.t.Helper()
	return b.eval(fmt.Sprintf(`(async () => {
		const before = %[1]s, slider = %[2]s[%[3]d], start = performance.now()
		slider.value = %[4]d
		slider.dispatchEvent(new Event("input"))
		while ([before, undefined].includes(%[1]s)) await new Promise(wake => setTimeout(wake, 5))
		await %[5]s.querySelector("img").decode()
		return performance.now() - start
	})()`, playPicture, sliders, slider, position, playingCell)).Value.Num()
}

func TestPlaygroundInJupyterLab(t *testing.T) {
	t.Parallel()
	const alpha, eta, blockLength = 0, 1, 2
	b := openInLab(t, newCheckout(t), "notebooks/research/08-playground.ipynb")
	b.do("notebook:clear-all-cell-outputs")
	b.do("notebook:run-all-cells")
	b.eval(
		`void (book => book.activeCellIndex = book.widgets.findIndex(c => c.model.type === "code" && ` +
			`c.model.sharedModel.getSource().includes("hebbkit.Play(")))(jupyterapp.shell.currentWidget.content)`,
	)
	b.start("notebook:run-cell")
	b.waitFor(playPicture + ` && ` + sliders + `.length`)
	b.eval(`window.firstPicture = ` + playPicture)

	// A real key press, which JupyterLab must not take for one of its shortcuts.
	b.eval(fmt.Sprintf(`%s[%d].focus()`, sliders, blockLength))
	check(t, b.Keyboard.Type(input.ArrowLeft))
	b.waitFor(`![firstPicture, undefined].includes(` + playPicture + `)`)
	wantContains(t, b.text(".hebbkit-sliders output"), "1000")

	var times []float64
	for position := range 7 {
		times = append(times, b.slide(blockLength, position), b.slide(alpha, position))
	}
	slices.Sort(times)
	t.Logf("a redraw took %.0f ms at the median, and %.0f ms at most", times[len(times)/2], times[len(times)-1])

	b.eval(fmt.Sprintf(`(s => { s.value = s.max; s.dispatchEvent(new Event("input")) })(%s[%d])`, sliders, eta))
	b.waitFor(playingCell + `.textContent.includes("diverged")`)
	b.slide(eta, 6)
	b.slide(alpha, 18)
	b.slide(blockLength, 8)
	if !b.holds(playPicture + ` === firstPicture`) {
		t.Error("the starting values no longer give the starting picture")
	}

	b.eval(`document.querySelector(".hebbkit-sliders button").click()`)
	b.waitFor(kernelIdle + ` && !` + sliders + `.length`)
	wantContains(t, b.text(".jp-OutputArea-output"),
		"α = 0.9, η = 0.05, block length = 5000", "Run this cell by itself")
}

const playTasks = `hebbkit.Play(func(v []float64) hebbkit.Figure { return hebbkit.PlotGating(int(v[0])) },
	hebbkit.Slider{Name: "task", Start: 1, Values: []float64{1, 2}})`

func TestSlidersEndAndComeBackInJupyterLab(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	file := filepath.Join(checkout, "play.ipynb")
	write(t, file, notebookOf(playTasks, `"next"`))
	b := openInLab(t, checkout, "play.ipynb", "--ServerApp.base_url=/user/someone/")
	play := func() {
		b.eval(`void (jupyterapp.shell.currentWidget.content.activeCellIndex = 0)`)
		b.start("notebook:run-cell")
		b.waitFor(playPicture + ` && ` + sliders + `.length`)
		b.slide(0, 1)
	}
	wantEnded := func(parts ...string) {
		t.Helper()
		b.waitFor(kernelIdle + ` && !` + sliders +
			`.length && document.querySelector(".jp-OutputArea-output img")?.naturalWidth > 100`)
		wantContains(t, b.text(".jp-OutputArea-output"), parts...)
	}
	play()
	b.start("notebook:interrupt-kernel")
	wantEnded("task = 2", "Stopped.")

	play()
	b.do("notebook:move-cursor-down")
	b.do("notebook:run-cell")
	wantEnded("task = 2", "next")

	b.do("notebook:run-all-cells")
	wantEnded("task = 1", "next")

	play()
	b.eval(sliders + `[0].focus()`)
	check(t, b.KeyActions().Press(input.ControlLeft, input.KeyS).Do())
	eventually(t, "Ctrl+S to save", func() bool { return strings.Contains(read(t, file), "task = 2") })
	if saved := read(t, file); !strings.Contains(saved, "task = 2") || strings.Contains(saved, "task = 1") {
		t.Errorf("the saved notebook does not name its picture's setting alone")
	}
	check(t, b.Reload())
	b.waitFor(connected)
	wantEnded("task = 2", "Run this cell by itself")

	play()
	b.eval(`jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => true)`)
	wantEnded("task = 2", "Run this cell by itself")
	play()
}

func TestEditingARuleChangesItsResultInJupyterLab(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "rule.ipynb"), notebookOf(`type Mine struct{}

func (Mine) Learn(net *hebbkit.Net, trial *hebbkit.Trial) { net.SGD(trial) }

var mine = hebbkit.Train(hebbkit.Hebbian.WithRule("mine", func() hebbkit.Rule { return Mine{} }), `+
		`hebbkit.Blocked, hebbkit.Runs(4))`,
		`%%
fmt.Println("remembers:", hebbkit.Mean(mine.Summary(), "accuracy_task1") > 0.9)`))
	b := openInLab(t, checkout, "rule.ipynb")
	result := func() string {
		b.do("notebook:run-all-cells")
		return strings.TrimSpace(b.text(".jp-OutputArea-output"))
	}
	wantContains(t, result(), "remembers: false")
	b.eval(
		`(cell => cell.setSource(cell.getSource().replace("net.SGD(trial)", "net.SGD(trial); ` +
			`net.Oja(trial)")))(jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel)`,
	)
	wantContains(t, result(), "remembers: true")
}
