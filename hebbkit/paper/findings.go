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
	panel := parts[0]
	subject := strings.Replace(parts[1], "human", "people", 1)
	measure := parts[2]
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
			f.note += fmt.Sprintf("; fitted as in the released code, which stalls at slope 0 without a linear trend; "+
				"converged fits give t = %.3f", converged.value)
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
		// Here and in 7C the paper treats two measures of the same runs as two samples.
		return tested(hebbkit.Student(hebbkit.Unit(hebbkit.Stack(rsa, "geometry", "coefficient", parts[2], parts[3])),
			"coefficient", "geometry"))
	case "7b":
		return counted(p.geometry, subject, measure)
	case "7c":
		units := hebbkit.Where(p.geometry.Selectivity(), "curriculum", "interleaved")
		a, b, _ := strings.Cut(c.contrast, " - ")
		pair := hebbkit.Concat(hebbkit.Where(units, "units", a), hebbkit.Where(units, "units", b))
		test := hebbkit.Student(hebbkit.Unit(pair), "readout_released", "units")
		f, err := tested(test)
		if err == nil {
			runs := pair.Nrow() / 2
			f.note += fmt.Sprintf("; %.0f of %d runs have no such unit by the released rule, and are left out",
				float64(runs)-hebbkit.Mean(test, "n_b"), runs)
			f.note += fmt.Sprintf("; the released code enters 0 for those and seems to pad 20 runs with 30 rows of "+
				"zeros, which here gives t = %.2f", paddedT(units, a, b))
		}
		return f, err
	}
	return finding{}, fmt.Errorf("no method for panel %s", panel)
}

// paddedT repeats a likely slip in the released code for Figure 7C: it
// makes room for 50 runs, fills 20 and tests all 50.
func paddedT(units dataframe.DataFrame, a, b string) float64 {
	const room, filled = 50, 20
	table := hebbkit.NewTable("units", "readout")
	for _, kind := range []string{a, b} {
		readouts := hebbkit.Numbers(hebbkit.Where(units, "units", kind), "readout_released")
		for run := range room {
			if run < min(filled, len(readouts)) && !math.IsNaN(readouts[run]) {
				table.Add(kind, readouts[run])
			} else {
				table.Add(kind, 0.0)
			}
		}
	}
	return hebbkit.Mean(hebbkit.Student(table.Frame(), "readout", "units"), "t")
}

func tested(test dataframe.DataFrame) (finding, error) {
	if test.Err != nil {
		return finding{}, test.Err
	}
	cell := func(column string) float64 { return hebbkit.Mean(test, column) }
	f := finding{
		value: cell("t"),
		p:     cell("p"),
		note:  fmt.Sprintf("means %.3g and %.3g, ", cell("mean_a"), cell("mean_b")),
	}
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
	return finding{
		value: released, note: fmt.Sprintf("by the released rule; the written definition gives %.1f%%", written),
	}, nil
}

// reason explains a claim that differs, from the data where it can.
func (p *Paper) reason(c claim, f finding) string {
	learner := strings.Replace(c.source, "human", "people", 1)
	retest := func(df dataframe.DataFrame) finding {
		measure := c.id[strings.LastIndex(c.id, "-")+1:]
		other, _ := tested(hebbkit.Student(hebbkit.Where(df, "learner", learner), measure, "group"))
		return other
	}
	switch {
	case c.percentage:
		return "The released rule misses the printed share by more than 5 points"
	case c.id == "5a-vanilla-accuracy" && math.IsNaN(f.value):
		return fmt.Sprintf("The gap is the paper's, but every run of a group has the same thresholded score, "+
			"so t is undefined; expected accuracy gives t = %.2f", retest(p.behaviour()).value)
	case math.IsNaN(f.value):
		return "There is too little to test"
	case c.figure != 6:
		return "Our runs fall on the other side of the rule, and we know of no cause"
	}
	oneStart := retest(p.study.PsychophysicsFromOneStart())
	if c.verdict(oneStart) != differs {
		return fmt.Sprintf("We test each run's best fit, and the paper fits from one start; "+
			"one start gives t = %.2f, which agrees with it", oneStart.value)
	}
	return fmt.Sprintf("The paper fitted 20 runs a group from one start, with an optimiser that stops early; "+
		"one start of ours does not explain the difference, giving t = %.2f", oneStart.value)
}
