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

const matches, sameDirection, bothNull, differs, notRun = "matches", "same direction", "both null", "differs", "not run"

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
		c.printed, err = strconv.ParseFloat(r[6], 64)
		if err != nil {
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

// verdict applies the rule that [Paper.Claims] states.
func (c claim) verdict(f finding) string {
	gap, significant := math.Abs(f.value-c.printed), f.p < 0.05
	tolerance := math.Abs(c.printed) / 4 // two samples of networks never give the same t
	if c.source == "human" {
		tolerance = 0.01
	}
	switch {
	case c.percentage && gap <= 5:
		return matches
	case c.percentage, math.IsNaN(f.value), significant != c.significant:
		return differs
	case !significant:
		return bothNull
	case (f.value > 0) != (c.printed > 0):
		return differs
	case gap <= tolerance:
		return matches
	}
	return sameDirection
}

// Claims checks the statistics printed for the given figures, or for all. Its
// columns are id, printed, ours, verdict and note. The verdicts are:
//
//   - "matches": both tests are significant at 0.05, and our t is within 0.01 of
//     the printed one for people, or within a quarter of it for networks. Or a
//     percentage, counted by the authors' released rule, is within 5 points.
//   - "same direction": both are significant with the same sign, but further apart.
//   - "both null": neither is significant.
//   - "differs": anything else.
//
// Without the human data, the claims about people are "not run".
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
		verdict := c.verdict(f)
		if verdict == differs {
			f.note += ". " + p.reason(c, f)
		}
		table.Add(c.id, c.printed, f.value, verdict, f.note)
	}
	return table.Frame()
}

// Tally counts the verdicts, in words.
func (p *Paper) Tally() string {
	if err := p.claims().Err; err != nil {
		return err.Error()
	}
	verdicts := p.claims().Col("verdict").Records()
	counts := map[string]int{}
	for _, verdict := range verdicts {
		counts[verdict]++
	}
	return fmt.Sprintf("%d match, %d same direction, %d both null, %d differ, %d not run",
		counts[matches], counts[sameDirection], counts[bothNull], counts[differs], counts[notRun])
}
