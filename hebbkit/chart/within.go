package chart

import (
	"errors"
	"math"
	"slices"

	"hebbkit.local/hebbkit/stats"
)

// Within gives [Chart.Lines], [Chart.Means] and [Chart.Bars] the within-person intervals of Cousineau and Morey,
// and says so in a caption. They leave out how much learners differ overall, and so suit a comparison of levels
// that the same learners went through. They say nothing about a difference between groups.
func (c Chart) Within() Chart { c.within = true; return c }

const withinCaption = "95% intervals within learners (Cousineau–Morey)"

// narrow gives a layer's means their within-person intervals.
func (s *scene) narrow(d *columns) error {
	var cells []*cell
	for _, f := range s.facets {
		for _, t := range f.traces {
			for i := range t.cells {
				if t.cells[i].layer == d {
					cells = append(cells, &t.cells[i])
				}
			}
		}
	}
	places, totals := map[int][]int{}, map[int]float64{} // by learner
	learners := make([][]int, len(cells))
	for place, c := range cells {
		learners[place], _ = d.units.Means(d.ys.Numbers, c.rows)
		for i, learner := range learners[place] {
			places[learner] = append(places[learner], place)
			totals[learner] += c.samples[i]
		}
	}
	for place, c := range cells {
		shared := places[learners[place][0]]
		levels := float64(len(shared))
		centred := slices.Clone(c.samples)
		for i, learner := range learners[place] {
			if levels < 2 || !slices.Equal(places[learner], shared) {
				return errors.New("within-person intervals need the same learners at every level, " +
					"and at least two levels: " +
					"leave out those who lack one, or leave out Within")
			}
			centred[i] -= totals[learner] / levels
		}
		spread := stats.Describe(centred)
		margin := (spread.High - spread.Mean) * math.Sqrt(levels/(levels-1))
		c.Low, c.High = c.Mean-margin, c.Mean+margin
	}
	return nil
}
