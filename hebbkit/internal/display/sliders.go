package display

import (
	"bufio"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// The kernel writes a line to MovesPipe, in its folder, for each message of the
// sliders: their ID, then "hello", their positions or Done.
const (
	MovesPipe = "moves"
	Done      = "done"
)

//go:embed sliders.js
var slidersScript string

// A Slider stands at one of its labels.
type Slider struct {
	Name   string
	Labels []string
	At     int
}

// Positions describes where sliders stand.
func Positions(sliders []Slider) string {
	parts := make([]string, len(sliders))
	for i, s := range sliders {
		parts[i] = s.Name + " = " + s.Labels[s.At]
	}
	return strings.Join(parts, ", ")
}

// Play shows sliders in JupyterLab and keeps the picture below them current, until
// the reader is done, leaves the page, runs another cell or interrupts. If the
// page does not answer, the first picture stays.
func Play(sliders []Slider, draw func([]Slider) (png []byte, width int, err error)) error {
	pipe, err := os.OpenFile(filepath.Join(os.Getenv(KernelEnv), MovesPipe), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { _ = pipe.Close() }()
	controls, canvas := newID(), newID()
	moves := make(chan string, 4096)
	go func() {
		for lines := bufio.NewScanner(pipe); lines.Scan(); {
			if move, ours := strings.CutPrefix(lines.Text(), controls+" "); ours {
				moves <- move
			}
		}
	}()
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)

	const farewell = "Run this cell by itself to get the sliders."
	start := page(controls, controlsHTML(controls, sliders, farewell), farewell)
	start.Sliders = controls
	send(start)
	const patience = 4 * time.Second
	unanswered := time.NewTimer(patience)
	interrupted, shown := false, ""
	for done := false; ; {
		// Only the latest position is drawn, so the picture never falls behind a drag.
		if positions := Positions(sliders); positions != shown && (len(moves) == 0 || done) {
			png, width, err := draw(sliders)
			send(picture(canvas, positions, png, width, err))
			shown = positions
		}
		if done {
			break
		}
		select {
		case move := <-moves:
			unanswered.Stop()
			done = move == Done
			place(sliders, move)
		case <-unanswered.C:
			done = len(moves) == 0
		case <-interrupt:
			done, interrupted = true, true
		}
	}
	send(page(controls, "<p>"+farewell+"</p>", farewell))
	signal.Stop(interrupt)
	if interrupted {
		interruptSelf()
		time.Sleep(time.Second) // for the signal to arrive
	}
	return nil
}

// place ignores a move that is not one position for each slider.
func place(sliders []Slider, move string) {
	fields := strings.Fields(move)
	for i := 0; len(fields) == len(sliders) && i < len(fields); i++ {
		if at, err := strconv.Atoi(fields[i]); err == nil && at >= 0 && at < len(sliders[i].Labels) {
			sliders[i].At = at
		}
	}
}

// controlsHTML shows no setting, which a saved notebook would keep after the picture had moved on.
func controlsHTML(id string, sliders []Slider, meanwhile string) string {
	arguments, _ := json.Marshal([]any{os.Getenv("GONB_JUPYTER_KERNEL_ID"), id, sliders}) // it escapes < and >
	return fmt.Sprintf(
		`<div id="%s" class="hebbkit-sliders tex2jax_ignore mathjax_ignore"><p>%s</p></div><script>(%s)(...%s)`+
			`</script>`,
		id, meanwhile, slidersScript, arguments,
	)
}

// picture holds the settings and their plot in one output, so that they are always saved together.
func picture(id, positions string, png []byte, width int, err error) Record {
	body := fmt.Sprintf(`<img width="%d" alt="figure" src="data:image/png;base64,%s">`,
		width, base64.StdEncoding.EncodeToString(png))
	plain := positions
	if err != nil {
		body = `<pre style="white-space:pre-wrap;color:var(--jp-error-color1)">` +
			html.EscapeString(err.Error()) + "</pre>"
		plain += "\n" + err.Error()
	}
	return page(id, `<p><code>`+html.EscapeString(positions)+"</code></p>"+body, plain)
}
