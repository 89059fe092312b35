package frame

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
)

// UnitColumn holds the unit of analysis that a user chose. An empty cell makes its row a unit of its own.
const UnitColumn = "unit_of_analysis"

// Units says which of a frame's rows come from the same learner, and so are not
// independent. In the zero value every row stands alone.
type Units struct {
	// Column names the learners.
	Column   string
	numbered bool
	of       []int
}

// A Convention says which columns name learners, and which say what group they are in.
type Convention struct {
	// Learners are the ways to name one. The first that a frame has counts.
	Learners []Learner
	// Scopes are the columns within which an ID names one learner.
	Scopes []string
	// Labels and Settings tell groups apart, and a frame may lack any of the
	// Settings. Within are the columns that vary within a learner.
	Labels, Settings, Within []string
}

// A Learner is a column that names learners, if the frame also has any column given as Beside.
type Learner struct {
	Column, Beside string
	Also           []string // other spellings, in lower case and as one word
	Numbered       bool     // the numbers start again in every group
}

func (k Convention) namesLearners(column string) bool {
	return slices.ContainsFunc(k.Learners, func(l Learner) bool { return l.names(column) })
}

// names ignores case, spaces and punctuation.
func (l Learner) names(column string) bool {
	plain := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _.-", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, column)
	return plain == l.Column || slices.Contains(l.Also, plain)
}

// Units finds the learners of a frame.
func (k Convention) Units(df dataframe.DataFrame) Units {
	names, numbered := k.identifying(df.Names())
	if names == nil {
		return Units{}
	}
	keys, learners, _ := groupBy(df, names...)
	firsts := learners.firsts()
	own := unpackRows(keys[len(keys)-1], firsts)
	u := Units{Column: own.Name, numbered: numbered, of: memory.Make[int](df.Nrow())}
	for learner := range firsts {
		if own.Missing(learner) {
			firsts[learner] = -1
		}
	}
	for row, learner := range learners.of {
		if u.of[row] = firsts[learner]; u.of[row] < 0 {
			u.of[row] = row
		}
	}
	return u
}

// identifying returns the columns that together tell learners apart, ending with the one that names them.
func (k Convention) identifying(names []string) (found []string, numbered bool) {
	find := func(name string) int {
		return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	}
	if find(UnitColumn) >= 0 {
		return []string{names[find(UnitColumn)]}, false
	}
	for _, learner := range k.Learners {
		at := find(learner.Column)
		if at < 0 {
			at = slices.IndexFunc(names, learner.names)
		}
		if at < 0 || learner.Beside != "" && find(learner.Beside) < 0 {
			continue
		}
		for i, name := range names {
			// A group's labels include whatever was put in front of the number.
			label := slices.Contains(k.Labels, name) || slices.Contains(k.Settings, name) || i < at && !slices.Contains(k.Within, name)
			if i != at && (learner.Numbered && label || slices.Contains(k.Scopes, strings.ToLower(name))) {
				found = append(found, name)
			}
		}
		return append(found, names[at]), learner.Numbered
	}
	return nil, false
}

// keepApart serves a frame stacked from several, of the given sizes. If two of
// them describe run 1 under the same labels, as results that differ in a setting
// not shown do, those are two networks, and the frame gets a [UnitColumn] to say so.
func (k Convention) keepApart(df dataframe.DataFrame, sizes []int) dataframe.DataFrame {
	names, numbered := k.identifying(df.Names())
	if !numbered || !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(k.Labels, name) }) {
		return df
	}
	origin := repeated(sizes)
	labels, _ := Columns(df, df.Names()...)
	labels = slices.DeleteFunc(labels, func(c Column) bool {
		return c.Numeric() && !slices.Contains(names, c.Name) && !slices.Contains(k.Within, c.Name)
	})
	if !slices.ContainsFunc(Split(Rows(df.Nrow()), labels...), func(rows []int) bool { return origin[rows[0]] != origin[rows[len(rows)-1]] }) {
		return df
	}
	units, chosen := k.Units(df), make([]string, df.Nrow())
	for row := range chosen {
		chosen[row] = fmt.Sprint(origin[row]+1, "-", units.Of(row)+1)
	}
	return with(df, series.New(chosen, series.String, UnitColumn))
}

// Of numbers a row's learner.
func (u Units) Of(row int) int {
	if u.of == nil {
		return row
	}
	return u.of[row]
}

// several reports whether the rows come from more than one learner.
func (u Units) several(rows []int) bool {
	return slices.ContainsFunc(rows, func(row int) bool { return u.Of(row) != u.Of(rows[0]) })
}

// among returns the units to use for some rows. If those describe one learner, each row is evidence of its own.
func (u Units) among(rows []int) Units {
	if u.of == nil || u.several(rows) {
		return u
	}
	return Units{}
}

// Means returns the learners who have a value in the rows, and the mean of each.
func (u Units) Means(numbers []float64, rows []int) (learners []int, means []float64) {
	index := make(map[int]int, min(len(rows), 256))
	var counts []float64
	i := 0
	for _, row := range rows {
		if math.IsNaN(numbers[row]) {
			continue
		}
		if learner := u.Of(row); learners == nil || learner != learners[i] { // a learner's rows mostly come together
			var seen bool
			if i, seen = index[learner]; !seen {
				i, index[learner] = len(means), len(means)
				learners, means, counts = append(learners, learner), append(means, 0), append(counts, 0)
			}
		}
		means[i], counts[i] = means[i]+numbers[row], counts[i]+1
	}
	for i := range means {
		means[i] /= counts[i]
	}
	return learners, means
}

// Sample returns the independent values in the rows: a mean for each learner, or
// the rows themselves if they describe only one.
func (u Units) Sample(numbers []float64, rows []int) []float64 {
	if u.among(rows).of == nil {
		return At(numbers, rows)
	}
	_, means := u.Means(numbers, rows)
	return means
}
