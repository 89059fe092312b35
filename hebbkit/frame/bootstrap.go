package frame

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Bootstrap gives any statistic of a frame a standard error and an interval, by resampling whole learners.
func (k Convention) Bootstrap(
	df dataframe.DataFrame, statistic func(dataframe.DataFrame) float64, by ...string,
) dataframe.DataFrame {
	if statistic == nil {
		return Failed(errNoFunction)
	}
	units, err := k.Units(df, Question{By: by, Uncertainty: true})
	if err != nil {
		return Failed(err)
	}
	columns := []string{"estimate", "se", "ci_low", "ci_high", "n", "note", countedColumn}
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		advance, done := work.Watch.Start("Resampling", stats.Resamples)
		defer done()
		r := k.newResampler(df, rows, units)
		estimate := statistic(Subset(df, rows))
		b := stats.Bootstrap(r.strata, func(drawn []int) float64 {
			defer advance(1)
			return statistic(r.frame(drawn))
		})
		note := ""
		if len(r.learners) == len(r.strata) {
			note = "too few learners to resample"
		} else if b.N < stats.Resamples {
			note = fmt.Sprintf("the statistic is undefined in %d of %d resamples", stats.Resamples-b.N, stats.Resamples)
		}
		add(estimate, b.SE, b.Low, b.High, len(r.learners), note, units.Counted(len(r.learners)))
		return nil
	})
}

// A resampler draws learners with replacement, each from their own group.
type resampler struct {
	df       dataframe.DataFrame
	learners [][]int // the rows of each
	strata   [][]int // the learners in each
	ids      []int   // the columns that name learners
}

func (k Convention) newResampler(df dataframe.DataFrame, rows []int, units Units) resampler {
	learners := units.encode(rows)
	r := resampler{df: df, learners: learners.groupsOf(rows)}
	labels, _ := Columns(df, among(df.Names(), slices.Concat(k.Labels, k.Scopes))...)
	labels = slices.DeleteFunc(labels, func(label Column) bool { return !determines(learners, label.encode(rows)) })
	firsts := At(rows, learners.firsts())
	r.strata = Split(Rows(learners.count),
		work.Each(labels, func(label Column) Column { return label.Pick(firsts) })...)
	for i, name := range df.Names() {
		if units.of != nil && (name == units.column || k.namesLearners(name)) {
			r.ids = append(r.ids, i)
		}
	}
	return r
}

// frame renames the learners, so that one who is drawn twice counts twice.
func (r resampler) frame(drawn []int) dataframe.DataFrame {
	rows := make([]int, 0, r.df.Nrow())
	for _, learner := range drawn {
		rows = append(rows, r.learners[learner]...)
	}
	columns := gather(stored(r.df), rows)
	for _, at := range r.ids {
		old := unpack(columns[at])
		renamed := make([]element[string], 0, len(rows))
		for draw, learner := range drawn {
			renamed = appendRenamed(renamed, old, len(r.learners[learner]), draw+1)
		}
		columns[at] = newSeries(old.Name, series.String, renamed)
	}
	return assemble(columns)
}

// appendRenamed adds the IDs of one learner's rows, which come next. A row without an ID takes that of the others.
func appendRenamed(renamed []element[string], old Column, rows, draw int) []element[string] {
	from := len(renamed)
	named := from
	for named < from+rows-1 && old.Missing(named) {
		named++
	}
	name := old.String(named) + " #" + strconv.Itoa(draw)
	for row := from; row < from+rows; row++ {
		if !old.same(row, named) && !old.Missing(row) {
			named, name = row, old.String(row)+" #"+strconv.Itoa(draw)
		}
		renamed = append(renamed, element[string]{value: name})
	}
	return renamed
}
