package main

import (
	"cmp"
	"time"

	"hebbkit.local/hebbkit/internal/display"
)

func (run *execution) startPlay(id string) {
	run.sliders, run.page = id, 0
	if len(run.queue) > 0 {
		run.tell(display.Done)
	}
}

// tell gives up on a cell that has stopped reading.
func (run *execution) tell(move string) {
	if run.sliders != "" {
		_ = run.moves.SetWriteDeadline(time.Now().Add(100 * time.Millisecond))
		_, _ = run.moves.WriteString(run.sliders + " " + move + "\n")
	}
}

func (run *execution) endPlay() {
	run.mu.Lock()
	defer run.mu.Unlock()
	run.tell(display.Done)
}

// fromSliders reports whether a message is from Play's sliders. They appear only
// once they are answered, so those in a saved notebook never do.
func (f *front) fromSliders(m message) bool {
	var content struct {
		Data struct {
			Sliders, Move string
			Page          float64
		}
	}
	m.read(&content)
	if m.kind != "comm_msg" || content.Data.Sliders == "" {
		return false
	}
	run := f.running.Load()
	if run == nil {
		return true
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.sliders != content.Data.Sliders {
		return true
	}
	run.page = cmp.Or(run.page, content.Data.Page)
	if run.page != content.Data.Page {
		// The page was reloaded, and its farewell was lost. New sliders would not be where the picture is.
		run.tell(display.Done)
		return true
	}
	run.tell(content.Data.Move)
	f.shell.send(m.child("comm_msg", object{"comm_id": run.sliders, "data": object{}}))
	return true
}
