package paper

import (
	_ "embed"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// printedClaims are the paper's statistics. They are only ever compared with.
//
//go:embed printed.csv
var printedClaims string

const reproduced, differs, notRun = "reproduced", "differs", "not run"

type claim struct {
	id, source, contrast string
	figure               int
	percentage           bool
	printed              float64
	significant          bool
}

func readClaims() ([]claim, error) {
	records, err := csv.NewReader(strings.NewReader(printedClaims)).ReadAll()
	if err != nil {
		return nil, err
	}
	var claims []claim
	for _, r := range records[1:] {
		c := claim{id: r[0], figure: int(r[1][0] - '0'), source: r[2], contrast: r[4], percentage: r[5] == "percent"}
		if c.printed, err = strconv.ParseFloat(r[6], 64); err != nil {
			return nil, err
		}
		p, err := strconv.ParseFloat(strings.TrimPrefix(r[7], "<"), 64)
		c.significant = err == nil && p < 0.05
		claims = append(claims, c)
	}
	return claims, nil
}

// A finding is our value for a claim, with the p-value if it is a t.
type finding struct {
	value, p float64
	note     string
}

// holds applies the rule that [Paper.Claims] states.
func (c claim) holds(f finding) bool {
	switch {
	case math.IsNaN(f.value):
		return false
	case c.percentage:
		return math.Abs(f.value-c.printed) <= 5
	case c.figure == 5 && c.source == "human":
		return math.Abs(f.value-c.printed) <= 0.01
	case c.significant:
		return f.p < 0.05 && (f.value > 0) == (c.printed > 0)
	}
	return f.p >= 0.05
}

// Claims checks the statistics printed for the given figures, or for all. Its
// columns are id, printed, ours, verdict and note.
//
// A claim is reproduced if a human t of Figure 5 is within 0.01 of the printed
// one; if any other t is on the same side of p = 0.05 and, when significant,
// has the same sign; or if a percentage, counted by the authors' released rule,
// is within 5 points. Otherwise it differs, or without the human data is not run.
func (p *Paper) Claims(figures ...int) dataframe.DataFrame {
	claims, err := readClaims()
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	table := hebbkit.NewTable("id", "printed", "ours", "verdict", "note")
	for _, c := range claims {
		if len(figures) > 0 && !slices.Contains(figures, c.figure) {
			continue
		}
		if c.source == "human" && p.Unavailable() != nil {
			table.Add(c.id, c.printed, nil, notRun, "the human data is not available")
			continue
		}
		f, err := p.measure(c)
		if err != nil {
			return dataframe.DataFrame{Err: fmt.Errorf("claim %s: %w", c.id, err)}
		}
		verdict := reproduced
		if !c.holds(f) {
			verdict, f.note = differs, f.note+". "+p.reason(c, f)
		}
		table.Add(c.id, c.printed, f.value, verdict, f.note)
	}
	return table.Frame()
}

// Tally counts the verdicts, in words.
func (p *Paper) Tally() string {
	count := func(verdict string) int { return hebbkit.Where(p.claims(), "verdict", verdict).Nrow() }
	return fmt.Sprintf("%d reproduced, %d differ, %d not run", count(reproduced), count(differs), count(notRun))
}
