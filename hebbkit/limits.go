package hebbkit

import (
	"runtime"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/internal/frame"
	"hebbkit.local/hebbkit/internal/memory"
)

// maxGroups refuses a slip of the finger before every combination is spelt out.
const maxGroups = 10_000

// checkMemory refuses networks that could not be trained and kept together.
func checkMemory(plans []*plan) error {
	const garbage = 2 // the collector lets the heap double
	var kept, working float64
	runs := 0
	for _, p := range plans {
		hidden, conditions := float64(p.config.Hidden), float64(p.config.Tasks.Conditions())
		weights, response := (4*hidden+24)*float64(p.config.Inputs()+2), 4*hidden*conditions
		perRun := weights + 5*8*conditions // the logits and behaviour
		if p.custom {
			perRun += response
		}
		training := 4*weights + 3*response
		if p.settings["damping"] != nil {
			training += 4 * hidden * hidden // OWM's projector
		}
		kept, working, runs = kept+float64(p.runs())*perRun, max(working, training), runs+p.runs()
	}
	return memory.Check("these networks", garbage*(kept+working*float64(min(runs, runtime.GOMAXPROCS(0)))), "ask for fewer or smaller runs")
}

// checkFrame refuses a frame with so many rows for each run that it would not fit.
func (r *roster) checkFrame(columns int, rowsPerRun func(*plan) int) error {
	rows := 0.0
	for _, g := range r.groups {
		rows += float64(g.plan.runs()) * float64(rowsPerRun(g.plan))
	}
	return frame.CheckSize(rows, len(r.labelColumns())+len(r.shown)+columns)
}

// byRun is [Study.byMember] for a frame that may be too large, which it refuses before any training.
func (r *Result) byRun(columns []string, rowsPerRun func(*plan) int, rows func(g *group, run int) [][]any) dataframe.DataFrame {
	planned, err := r.planned()
	if err == nil {
		err = planned.checkFrame(1+len(columns), rowsPerRun)
	}
	if err != nil {
		return frame.Failed(err)
	}
	return r.byMember(columns, rows)
}
