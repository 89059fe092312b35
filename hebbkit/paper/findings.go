package paper

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// measure computes our value for a claim. An id is panel-source-measure, or for
// Figure 7 panel-curriculum-contrast.
func (p *Paper) measure(c claim) (finding, error) {
	parts := strings.Split(c.id, "-")
	panel, subject, measure := parts[0], strings.Replace(parts[1], "human", "people", 1), parts[2]
	between := func(df dataframe.DataFrame, column string) (finding, error) {
		return tested(hebbkit.Student(hebbkit.Where(df, "learner", subject), column, "group"))
	}
	switch panel {
	case "1g":
		return counted(p.vanilla, "interleaved", measure)
	case "5a":
		return between(p.accuracy(), measure)
	case "5b", "5d":
		return between(p.behaviour(), measure)
	case "5c":
		f, err := between(p.behaviour(), "irrelevant_slope_released")
		if converged, _ := between(p.behaviour(), "irrelevant_slope"); converged.value != f.value {
			f.note += fmt.Sprintf("; fitted as in the released code, which stalls at slope 0 without a linear trend; converged fits give t = %.3f", converged.value)
		}
		return f, err
	case "6a", "6b", "6c":
		f, err := between(p.psychophysics(), measure)
		if c.id == "6b-vanilla-lapse" {
			f.note += "; both groups are all but at the bound of 0, so this test means little"
		}
		return f, err
	case "7a":
		rsa := hebbkit.Where(p.geometry.RSA(), "curriculum", subject)
		return tested(hebbkit.Student(hebbkit.Stack(rsa, "geometry", "coefficient", parts[2], parts[3]), "coefficient", "geometry"))
	case "7b":
		return counted(p.geometry, subject, measure)
	case "7c":
		units := hebbkit.Where(p.geometry.Selectivity(), "curriculum", "interleaved")
		a, b, _ := strings.Cut(c.contrast, " - ")
		pair := hebbkit.Concat(hebbkit.Where(units, "units", a), hebbkit.Where(units, "units", b))
		test := hebbkit.Student(pair, "readout_released", "units")
		f, err := tested(test)
		if err == nil {
			runs := pair.Nrow() / 2
			f.note += fmt.Sprintf("; %.0f of %d runs have no such unit by the released rule, and are left out", float64(runs)-hebbkit.Mean(test, "n_b"), runs)
		}
		return f, err
	}
	return finding{}, fmt.Errorf("no method for panel %s", panel)
}

func tested(test dataframe.DataFrame) (finding, error) {
	if test.Err != nil {
		return finding{}, test.Err
	}
	cell := func(column string) float64 { return hebbkit.Mean(test, column) }
	f := finding{value: cell("t"), p: cell("p"), note: fmt.Sprintf("means %.3g and %.3g, ", cell("mean_a"), cell("mean_b"))}
	if math.IsNaN(f.value) {
		f.note += "no test: " + test.Col("note").Records()[0]
	} else {
		f.note += fmt.Sprintf("df %.0f, p = %.2g", cell("df"), f.p)
	}
	return f, nil
}

// counted gives the percentage of selective or agnostic units.
func counted(r *hebbkit.Result, curriculum, kind string) (finding, error) {
	agnostic := hebbkit.Where(hebbkit.Where(r.Selectivity(), "curriculum", curriculum), "units", "agnostic")
	if agnostic.Err != nil {
		return finding{}, agnostic.Err
	}
	released, written := hebbkit.Mean(agnostic, "percent_released"), hebbkit.Mean(agnostic, "percent")
	if kind == "selective" {
		released, written = 100-released, 100-written
	}
	return finding{value: released, note: fmt.Sprintf("by the released rule; the written definition gives %.1f%%", written)}, nil
}

// reason explains a claim that differs, from the data where it can.
func (p *Paper) reason(c claim) string {
	switch {
	case c.percentage:
		return "Neither rule reaches the printed share, and runs vary widely"
	case c.figure == 6:
		learner, measure := strings.Replace(c.source, "human", "people", 1), c.id[strings.LastIndex(c.id, "-")+1:]
		oneStart := hebbkit.Student(hebbkit.Where(p.study.PsychophysicsFromOneStart(), "learner", learner), measure, "group")
		f, _ := tested(oneStart)
		return fmt.Sprintf("We test the best fit of every run; the paper tests one optimiser start on 20 runs a group. One start of our optimiser gives t = %.2f", f.value)
	}
	return "The test falls on the other side of the rule with this seed and number of runs"
}
