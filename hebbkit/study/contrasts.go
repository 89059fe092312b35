package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Tests compares each pair of groups, or curricula, of the same learner. If no
// learner has two, it compares the values of a swept setting, or else the
// learners. The measures are columns of [Study.Behaviour], by default all of
// them, or of [Study.Psychophysics].
//
// The test is Student's, as in the paper. Networks with the same curriculum and
// Seed share their random draws, so their runs are paired instead, as are
// people who are in both groups. The note says so, and names any other setting in which two groups differ.
func (s *Study) Tests(measures ...string) dataframe.DataFrame {
	r, err := s.learners()
	if err != nil {
		return frame.Failed(err)
	}
	candidates := slices.Concat([]string{r.group}, r.settings, work.Without([]string{r.learner}, ""))
	at := slices.IndexFunc(candidates, r.comparable)
	if at < 0 {
		return frame.Failed(
			errors.New("there are no two groups to compare that differ in just their curriculum, " +
				"their learner or one setting; use Student on a frame"),
		)
	}
	if len(measures) == 0 {
		measures = behaviourMeasures()
	}
	var groupOf []*group // by row
	for i, g := range r.groups {
		groupOf = append(groupOf, slices.Repeat([]*group{&r.groups[i]}, len(g.Members))...)
	}
	frames := s.measurements()
	var tests []dataframe.DataFrame
	for _, measure := range measures {
		tests = append(
			tests,
			Theme.Between(frames(measure), measure, candidates[at], work.Without(r.labelColumns(), candidates[at]),
				func(numbers []float64, a, b []int) (stats.Test, bool, string) {
					test, paired, note := between(*groupOf[a[0]], *groupOf[b[0]],
						frame.At(numbers, a), frame.At(numbers, b), candidates[at])
					test.Undefined = cmp.Or(groupOf[a[0]].unsupported[measure],
						groupOf[b[0]].unsupported[measure], test.Undefined)
					return test, paired, note
				}),
		)
	}
	return Theme.Concat(tests...)
}

// comparable reports whether two groups differ in one label column alone.
func (r *roster) comparable(column string) bool {
	at := slices.Index(r.labelColumns(), column)
	seen := map[string]bool{}
	for _, g := range r.groups {
		seen[fmt.Sprintf("%#v", slices.Delete(r.labels(g), at, at+1))] = true
	}
	return len(seen) < len(r.groups)
}

// between tests two groups' values, which differ by design in one column.
func between(a, b group, x, y []float64, column string) (test stats.Test, paired bool, note string) {
	test = stats.Student(x, y)
	var notes []string
	if a.draws != "" && a.draws == b.draws {
		both := min(len(x), len(y))
		test = stats.Paired(x[:both], y[:both])
		notes = []string{"paired by run"}
	}
	if first, second := shared(a, b); first != nil {
		test = stats.Paired(frame.At(x, first), frame.At(y, second))
		notes = []string{"paired by participant"}
		if alone := len(x) + len(y) - 2*len(first); alone > 0 {
			notes[0] += fmt.Sprintf(", without the %d who are in only one group", alone)
		}
	}
	paired = notes != nil
	for _, name := range differing([]group{a, b}, work.Without(decisive(a, b), column)) {
		notes = append(notes, fmt.Sprint(name, " ", a.setting(name), " against ", b.setting(name)))
	}
	return test, paired, strings.Join(notes, "; ")
}

// shared returns the places in each group of the people who are in both.
func shared(a, b group) (first, second []int) {
	if a.experiment == "" || a.experiment != b.experiment {
		return nil, nil
	}
	places := map[any]int{}
	for i, id := range a.Members {
		places[id] = i
	}
	for j, id := range b.Members {
		if i, both := places[id]; both {
			first, second = append(first, i), append(second, j)
		}
	}
	return first, second
}
