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
		b := stats.Bootstrap(r.strata, r.frame, func(sample dataframe.DataFrame) float64 {
			defer advance(1)
			return statistic(sample)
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
	ids      []idColumn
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
			r.ids = append(r.ids, r.idsIn(i))
		}
	}
	return r
}

// An idColumn names learners.
type idColumn struct {
	at int
	// copies has a learner's cells for the first time that they are drawn in a resample, the second time, and so on.
	copies [][][]element[string]
	old    Column
}

func (r resampler) idsIn(at int) idColumn {
	return idColumn{at, make([][][]element[string], len(r.learners)), unpack(stored(r.df)[at])}
}

// frame renames the learners, so that one who is drawn twice counts twice.
func (r resampler) frame(drawn []int) dataframe.DataFrame {
	rows := make([]int, 0, r.df.Nrow())
	for _, learner := range drawn {
		rows = append(rows, r.learners[learner]...)
	}
	columns := slices.Clone(stored(r.df))
	for _, ids := range slices.Backward(r.ids) {
		columns = slices.Delete(columns, ids.at, ids.at+1)
	}
	columns = gather(columns, rows)
	for _, ids := range r.ids {
		cells := make([]element[string], 0, len(rows))
		times := make([]int, len(r.learners))
		for _, learner := range drawn {
			if times[learner] == len(ids.copies[learner]) {
				ids.copies[learner] = append(ids.copies[learner], ids.renamed(r.learners[learner], times[learner]+1))
			}
			cells = append(cells, ids.copies[learner][times[learner]]...)
			times[learner]++
		}
		columns = slices.Insert(columns, ids.at, newSeries(ids.old.Name, series.String, cells))
	}
	return assemble(columns)
}

// renamed returns the IDs of one copy of a learner's rows. A row without an ID takes that of the others.
func (ids idColumn) renamed(rows []int, number int) []element[string] {
	named := rows[max(0, slices.IndexFunc(rows, func(row int) bool { return !ids.old.Missing(row) }))]
	name := ids.old.String(named) + " #" + strconv.Itoa(number)
	return work.Each(rows, func(row int) element[string] {
		if !ids.old.same(row, named) && !ids.old.Missing(row) {
			named, name = row, ids.old.String(row)+" #"+strconv.Itoa(number)
		}
		return element[string]{value: name}
	})
}
