package frame

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

const resamples = 2000

// Bootstrap is hebbkit.Bootstrap.
func (k Convention) Bootstrap(df dataframe.DataFrame, statistic func(dataframe.DataFrame) float64, within ...string) dataframe.DataFrame {
	if statistic == nil {
		return Failed(errNoFunction)
	}
	return byGroup(df, within, []string{"estimate", "se", "ci_low", "ci_high", "n", "note"}, func(rows []int, add func(...any)) error {
		part := Subset(df, rows)
		r := k.newResampler(part)
		estimate, nan := statistic(Subset(df, rows)), math.NaN()
		free := r.learners - len(r.strata)
		if free < 1 {
			add(estimate, nan, nan, nan, r.learners, "too few learners to resample")
			return nil
		}
		advance, done := work.Watch.Start("Resampling", resamples)
		defer done()
		random, values := rand.New(rand.NewPCG(1, 0)), make([]float64, resamples)
		for i := range values {
			values[i] = statistic(r.draw(part, random))
			advance(1)
		}
		// Hesterberg's (2015) expansion, since plain percentiles are too narrow for few learners.
		tail := distuv.UnitNormal.CDF(-stats.CriticalT(float64(free)) * math.Sqrt(float64(r.learners)/float64(free)))
		d, interval, note := stats.Describe(values), stats.Quantiles(values, tail, 1-tail), ""
		if d.N < resamples {
			note = fmt.Sprintf("the statistic is undefined in %d of %d resamples", resamples-d.N, resamples)
		}
		add(estimate, d.SD, interval[0], interval[1], r.learners, note)
		return nil
	})
}

// A resampler draws learners with replacement, each from their own group.
type resampler struct {
	strata   [][][]int // the rows of each learner in each
	learners int
	ids      []int // the columns that name learners
}

func (k Convention) newResampler(df dataframe.DataFrame) (r resampler) {
	rows := Rows(df.Nrow())
	units := k.Units(df).among(rows)
	learners := units.encode(rows)
	var labels []string
	for i, name := range df.Names() {
		if units.Column != "" && (name == units.Column || k.namesLearners(name)) {
			r.ids = append(r.ids, i)
		}
		if slices.Contains(k.Labels, name) || slices.Contains(k.Scopes, name) {
			if learners.refine(encodeSeries(stored(df)[i])).count == learners.count { // it never varies within a learner
				labels = append(labels, name)
			}
		}
	}
	_, strata, _ := groupBy(df, labels...)
	r.strata, r.learners = make([][][]int, strata.count), learners.count
	for _, own := range learners.groups() {
		r.strata[strata.of[own[0]]] = append(r.strata[strata.of[own[0]]], own)
	}
	return r
}

// draw renames the learners, so that one who is drawn twice counts twice.
func (r resampler) draw(df dataframe.DataFrame, random *rand.Rand) dataframe.DataFrame {
	rows, sizes := make([]int, 0, df.Nrow()), make([]int, 0, r.learners)
	for _, stratum := range r.strata {
		for range stratum {
			drawn := stratum[random.IntN(len(stratum))]
			rows, sizes = append(rows, drawn...), append(sizes, len(drawn))
		}
	}
	columns := gather(stored(df), rows)
	for _, at := range r.ids {
		old, renamed := unpack(columns[at]), make([]element[string], 0, len(rows))
		for draw, size := range sizes {
			for i := range size {
				row := len(renamed)
				if i > 0 && old.same(row, row-1) {
					renamed = append(renamed, renamed[row-1])
				} else {
					renamed = append(renamed, element[string]{value: old.String(row) + " #" + strconv.Itoa(draw+1)})
				}
			}
		}
		columns[at] = newSeries(old.Name, series.String, renamed)
	}
	return assemble(columns)
}
