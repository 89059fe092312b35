package display

import (
	"fmt"
	"html"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/comms"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// idleMinutes is how long untouched sliders hold up the rest of a notebook.
const idleMinutes = 5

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

// Play shows sliders in JupyterLab and keeps the picture below them current,
// until the reader is done, idle or interrupts.
//
// It uses GoNB's channel to the browser but not its widgets, which would link
// text/template into every cell, and wait for ever if the browser does not answer.
func Play(sliders []Slider, draw func([]Slider) (png []byte, width int, err error)) {
	controls, canvas := gonbui.UniqueId(), gonbui.UniqueId()
	address := "/hebbkit/" + controls
	desk := &desk{sliders: sliders, moved: make(chan struct{}, 1)}
	// Never unsubscribed: GoNB deadlocks on a message that is already on its way.
	comms.Subscribe(address, func(_, message string) { desk.receive(message) })
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	update(controls, controlsHTML(address, sliders), Positions(sliders))

	interrupted, shown := false, ""
	for done := false; ; {
		if positions := Positions(sliders); positions != shown {
			if png, width, err := draw(sliders); err != nil {
				update(canvas, `<pre style="white-space:pre-wrap;color:var(--jp-error-color1)">`+html.EscapeString(err.Error())+"</pre>", err.Error())
			} else {
				send(pngData(canvas, png, width, positions))
			}
			shown = positions
		}
		if done {
			break
		}
		select {
		case <-desk.moved:
			sliders, done = desk.latest()
		case <-time.After(idleMinutes * time.Minute):
			done = true
		case <-interrupt:
			done, interrupted = true, true
		}
	}
	farewell := shown + ". Run the cell again to bring back the sliders."
	update(controls, `<p class="tex2jax_ignore mathjax_ignore">`+html.EscapeString(farewell)+"</p>", farewell)
	if signal.Stop(interrupt); interrupted {
		interruptSelf()
		time.Sleep(time.Second) // for the signal to arrive
	}
}

func update(id, page, plain string) {
	send(&protocol.DisplayData{DisplayID: id, Data: map[protocol.MIMEType]any{protocol.MIMETextHTML: page, protocol.MIMETextPlain: plain}})
}

// controlsHTML sends "serial done position position …" at every move.
// data-lm-suppress-shortcuts keeps JupyterLab from taking the arrow keys and Enter.
func controlsHTML(address string, sliders []Slider) string {
	const relabel = `this.nextElementSibling.value = this.dataset.labels.split(' ')[this.value]`
	tell := func(done int) string {
		return fmt.Sprintf(`const desk = this.closest('.hebbkit-sliders'); gonb_comm.send('%s', `+
			`[++desk.dataset.serial, %d, ...[...desk.querySelectorAll('input')].map(s => s.value)].join(' '))`, address, done)
	}
	var page strings.Builder
	page.WriteString(`<div class="hebbkit-sliders tex2jax_ignore mathjax_ignore" data-serial="0">`)
	for _, s := range sliders {
		fmt.Fprintf(&page, `<label style="display:flex;gap:1em;align-items:center;margin:.3em 0"><span style="min-width:9em;text-align:right">%s</span>`+
			`<input type="range" data-lm-suppress-shortcuts style="width:22em" max="%d" value="%d" data-labels="%s" oninput="%s; %s"><output>%s</output></label>`,
			html.EscapeString(s.Name), len(s.Labels)-1, s.At, html.EscapeString(strings.Join(s.Labels, " ")), relabel, tell(0), html.EscapeString(s.Labels[s.At]))
	}
	fmt.Fprintf(&page, `<p><button type="button" data-lm-suppress-shortcuts onclick="%s">Done</button> Other cells wait until you press Done, or leave the sliders alone for %d minutes.</p></div>`, tell(1), idleMinutes)
	// Run All has scrolled to the end, where nothing would say why the notebook waits.
	page.WriteString(`<script>document.querySelectorAll('.hebbkit-sliders').forEach(desk => desk.scrollIntoView({block: 'center'}))</script>`)
	return page.String()
}

// A desk keeps only the newest positions, so that drawing never falls behind a drag.
type desk struct {
	mu      sync.Mutex
	serial  int
	sliders []Slider
	done    bool
	moved   chan struct{}
}

// receive ignores a message that a later one overtook: GoNB delivers each on its own goroutine.
func (d *desk) receive(message string) {
	var numbers []int
	for field := range strings.FieldsSeq(message) {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 {
			return
		}
		numbers = append(numbers, n)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(numbers) != 2+len(d.sliders) || numbers[0] <= d.serial {
		return
	}
	d.serial, d.done, d.sliders = numbers[0], d.done || numbers[1] == 1, slices.Clone(d.sliders)
	for i, at := range numbers[2:] {
		d.sliders[i].At = min(at, len(d.sliders[i].Labels)-1)
	}
	select {
	case d.moved <- struct{}{}:
	default:
	}
}

func (d *desk) latest() (sliders []Slider, done bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.sliders, d.done
}
