package frame

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// UnitColumn holds the unit of analysis that a user chose. An empty cell makes its row a unit of its own.
const UnitColumn = "unit_of_analysis"

// Units says which of a frame's rows come from the same learner, and so are not
// independent. In the zero value every row stands alone.
type Units struct {
	// Column names the learners.
	Column string
	of     []int
}

// UnitsOf finds the learners of a frame that has no error.
func UnitsOf(df dataframe.DataFrame) Units {
	names := identifying(df.Names())
	if names == nil {
		return Units{}
	}
	columns, _ := Columns(df, names...)
	own := columns[len(columns)-1]
	u := Units{Column: own.Name, of: make([]int, df.Nrow())}
	for _, rows := range Split(Rows(df.Nrow()), columns...) {
		for _, row := range rows {
			if u.of[row] = rows[0]; own.Missing(row) {
				u.of[row] = row
			}
		}
	}
	return u
}

// identifying returns the columns that together tell learners apart, ending with the one that names them.
func identifying(names []string) []string {
	find := func(name string) int {
		return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	}
	person := func(at int) []string {
		if experiment := max(find("experiment"), find("study")); experiment >= 0 {
			return []string{names[experiment], names[at]}
		}
		return []string{names[at]}
	}
	switch {
	case find(UnitColumn) >= 0:
		return []string{names[find(UnitColumn)]}
	case find("participant") >= 0:
		return person(find("participant"))
	case find("subject") >= 0:
		return person(find("subject"))
	case find("id") >= 0 && find("learner") < 0:
		return person(find("id"))
	case find("id") >= 0:
		return withGroupLabels(names, find("id"))
	case find("run") >= 0:
		return withGroupLabels(names, find("run"))
	case find("seed") >= 0 && find("method") >= 0:
		return withGroupLabels(names, find("seed"))
	}
	return nil
}

// withGroupLabels serves networks, whose numbers start again in every group. A
// group's labels are the kit's own, and whatever was put in front of the number.
func withGroupLabels(names []string, number int) (labels []string) {
	for i, name := range names {
		if i != number && (IsGroupLabel(name) || i < number && !withinLearner(name)) {
			labels = append(labels, name)
		}
	}
	return append(labels, names[number])
}

func withinLearner(name string) bool {
	return slices.Contains([]string{"phase", "trial", "task", "x", "y", "unit", "units", "source", "dimension", "level"}, name)
}

// KeepApart serves a frame stacked from several, with each row's origin. If two of
// them describe run 1 under the same labels, as results that differ in a setting
// not shown do, those are two networks, and the frame gets a [UnitColumn] to say so.
func KeepApart(df dataframe.DataFrame, origin []int) dataframe.DataFrame {
	names := identifying(df.Names())
	if len(names) < 2 || !slices.ContainsFunc(names, func(name string) bool { return name == "model" || name == "learner" }) {
		return df
	}
	labels, _ := Columns(df, df.Names()...)
	labels = slices.DeleteFunc(labels, func(c Column) bool {
		return c.Numeric() && !slices.Contains(names, c.Name) && !withinLearner(c.Name)
	})
	if !slices.ContainsFunc(Split(Rows(df.Nrow()), labels...), func(rows []int) bool { return origin[rows[0]] != origin[rows[len(rows)-1]] }) {
		return df
	}
	units, chosen := UnitsOf(df), make([]string, df.Nrow())
	for row := range chosen {
		chosen[row] = fmt.Sprint(origin[row]+1, "-", units.Of(row)+1)
	}
	return df.Mutate(series.New(chosen, series.String, UnitColumn))
}

// Settings are the columns in which groups of learners can differ, in the order shown.
func Settings() []string {
	return []string{
		"experiment", "runs", "seed", "trials", "angles", "hidden", "cue_scale", "centring", "cue_noise", "alpha", "rate", "eta",
		"penalty", "damping", "weight_sd", "readout_sd", "hidden_bias", "temperature", "checkpoints",
	}
}

// IsGroupLabel reports whether the kit uses a column's name to say which group a row belongs to.
func IsGroupLabel(name string) bool {
	return slices.Contains(append(Settings(), "learner", "model", "method", "group", "curriculum"), name)
}

// Of numbers a row's learner.
func (u Units) Of(row int) int {
	if u.of == nil {
		return row
	}
	return u.of[row]
}

// Several reports whether the rows come from more than one learner.
func (u Units) Several(rows []int) bool {
	return slices.ContainsFunc(rows, func(row int) bool { return u.Of(row) != u.Of(rows[0]) })
}

// Means returns the learners who have a value in the rows, and the mean of each.
func (u Units) Means(numbers []float64, rows []int) (learners []int, means []float64) {
	index := make(map[int]int, min(len(rows), 256))
	var counts []float64
	for _, row := range rows {
		if math.IsNaN(numbers[row]) {
			continue
		}
		i, seen := index[u.Of(row)]
		if !seen {
			i, index[u.Of(row)] = len(means), len(means)
			learners, means, counts = append(learners, u.Of(row)), append(means, 0), append(counts, 0)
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
	if u.of == nil || !u.Several(rows) {
		return Pick(numbers, rows)
	}
	_, means := u.Means(numbers, rows)
	return means
}
