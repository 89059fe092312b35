package main

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"strings"
	"text/tabwriter"

	"hebbkit.local/hebbkit/cmd/internal/cell"
	"hebbkit.local/hebbkit/internal/display"
)

// outputs is what a cell has printed that cannot be passed on yet.
type outputs struct {
	printed display.Decoder
	crash   strings.Builder // standard error, from where a stack trace may have begun
	shown   map[string]bool // the displays that can be updated
}

// exitStatus is GoNB's own line about a program that failed.
var exitStatus = regexp.MustCompile(`^(\^C\n)?(exit status \d+|signal: .+)\n$`)

func (run *execution) print(stream, text string) {
	if text != "" {
		run.output("stream", object{"name": stream, "text": text})
	}
}

// output publishes something of the cell's, unless the front end asked for silence.
func (run *execution) output(kind string, content any) {
	if !run.quiet {
		run.publish(run.request, kind, content)
	}
}

// note says something in small, grey letters.
func (run *execution) note(text string) {
	const markup = `<small class="tex2jax_ignore mathjax_ignore" style="color:#777">%s</small>`
	run.show(display.Record{
		Data: object{"text/plain": text, "text/html": fmt.Sprintf(markup, html.EscapeString(text))},
	})
}

// table shows rows of text below their heading.
func (run *execution) table(rows [][]string) {
	var plain strings.Builder
	aligned := tabwriter.NewWriter(&plain, 0, 0, 2, ' ', 0)
	markup, tag := `<table class="tex2jax_ignore mathjax_ignore">`, "th"
	for _, row := range rows {
		_, _ = fmt.Fprintln(aligned, strings.Join(row, "\t")) // a strings.Builder cannot fail
		markup += "<tr>"
		for _, text := range row {
			markup += fmt.Sprintf(`<%s style="text-align:left">%s</%[1]s>`, tag, html.EscapeString(text))
		}
		markup, tag = markup+"</tr>", "td"
	}
	_ = aligned.Flush()
	run.show(display.Record{
		Data: object{"text/plain": strings.TrimSpace(plain.String()), "text/html": markup + "</table>"},
	})
}

// receive takes one of GoNB's outputs for this cell.
func (run *execution) receive(m message) {
	run.mu.Lock()
	defer run.mu.Unlock()
	var content struct {
		Name, Text, Evalue string
		State              string `json:"execution_state"`
	}
	m.read(&content)
	switch {
	case m.kind == "execute_input":
	case m.kind == "stream" && content.Name == "stdout":
		run.printed.Decode(content.Text, func(text string) { run.print("stdout", text) }, run.show)
	case m.kind == "stream":
		run.complain(content.Text)
	case m.kind == "error":
		run.fail(content.Evalue)
	case m.kind != "status":
		if !run.quiet || strings.HasPrefix(m.kind, "comm_") {
			run.iopub.send(m)
		}
	case content.State == "idle":
		run.print("stdout", run.printed.Rest())
		run.print("stderr", run.crash.String())
		close(run.done)
	}
}

func (run *execution) complain(text string) {
	if exitStatus.MatchString(text) && (run.program != nil || run.stopped.Err() != nil) {
		return
	}
	from := len(text)
	if run.crash.Len() > 0 {
		from = 0
	} else if at := cell.Crash.FindStringIndex(text); at != nil && run.program != nil {
		from = at[0]
	}
	run.print("stderr", text[:from])
	run.crash.WriteString(text[from:])
}

func (run *execution) fail(cause string) {
	trace := run.crash.String()
	switch {
	case run.failure != nil:
	case strings.Contains(trace, "\ngoroutine "):
		run.failure = run.program.ExplainCrash(trace, run.workDir)
		run.crash.Reset()
	case cause == "signal: killed":
		run.failure = errors.New("the system killed this cell, most likely for want of memory")
	case exitStatus.MatchString(cause + "\n"):
		run.failure = errors.New("the cell ended with " + cause)
	default:
		run.failure = errors.New(strings.TrimPrefix(cause, "executing special commands in cell: "))
	}
}

func (run *execution) show(d display.Record) {
	if d.Sliders != "" {
		run.startPlay(d.Sliders)
	}
	kind, transient := "display_data", object{}
	if d.ID != "" {
		transient["display_id"] = d.ID
		if run.shown[d.ID] {
			kind = "update_display_data"
		}
		run.shown[d.ID] = true
	}
	run.output(kind, object{"data": orEmpty(d.Data), "metadata": orEmpty(d.Metadata), "transient": transient})
}

func orEmpty(o object) object {
	if o == nil {
		return object{}
	}
	return o
}
