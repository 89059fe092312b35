package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
)

// Units says which of a frame's rows come from the same learner, and so are not
// independent. In the zero value every row stands alone.
type Units struct {
	naming
	// of numbers each row's learner, of whom there are count.
	of    []int32
	count int
	// stated is true if the user chose them with [Unit], and source is then the last column that it was given.
	stated bool
	source string
}

// nobody is the learner of a row that has no ID.
const nobody = -1

// A Question says what is about to be computed from a frame.
type Question struct {
	// Measures are the values. A row that lacks one is not used.
	Measures []Column
	// By are the columns that split the frame, with an answer for each part.
	By []string
	// Compared are the columns whose levels are compared, or that predict the measures.
	Compared []string
	// Grouped are the columns that a mixed model gives random effects.
	Grouped []string
	// Uncertainty is true if the answer has a test or an interval.
	Uncertainty bool
}

// Units finds what is to be counted. That is the same for the whole answer: learners,
// unless no part has more than one. It refuses where to count rows could be a mistake.
func (k Convention) Units(df dataframe.DataFrame, q Question) (Units, error) {
	keys, err := find(df, q.By...)
	if err != nil {
		return Units{}, err
	}
	u, stated := chosen(df)
	if !stated {
		u = k.learners(df)
	}
	if err := u.checkNamed(q); err != nil {
		return Units{}, err
	}
	if !stated && q.Uncertainty && !u.sure {
		if err := k.checkNoOtherID(df, u, q); err != nil {
			return Units{}, err
		}
	}
	// A question that compares the learners themselves, or that is about one at a time, has their rows as its evidence.
	if u.of != nil && (!u.anyHasSeveral(keys) || len(q.Compared) == 1 && q.Compared[0] == cmp.Or(u.source, u.column)) {
		return Units{stated: stated}, nil
	}
	return u, nil
}

func (q Question) uses(row int) bool {
	return !slices.ContainsFunc(q.Measures, func(measure Column) bool { return measure.Missing(row) })
}

// checkNamed refuses rows that have values and belong to nobody.
func (u Units) checkNamed(q Question) error {
	first, unnamed := 0, 0
	for row, learner := range slices.Backward(u.of) {
		if learner == nobody && q.uses(row) {
			first, unnamed = row, unnamed+1
		}
	}
	if unnamed == 0 {
		return nil
	}
	return fmt.Errorf("%q is missing in %s, the first of them row %d, so it is not known whose they are. "+
		"Leave them out with Filter, name another unit with Unit(df, column), or count rows with Unit(df)",
		u.column, Counted(unnamed, "row"), first+1)
}

// eachHasOne reports whether no learner has two of some codes.
func (u Units) eachHasOne(c coding) bool {
	return !slices.Contains(u.of, nobody) && determines(coding{u.of, int(slices.Max(u.of)) + 1}, c)
}

// anyHasSeveral reports whether any combination of the keys has two learners.
func (u Units) anyHasSeveral(keys []series.Series) bool {
	// Mostly another learner soon starts as the first row does, and then the rows need not be grouped.
	const soon = 10_000
	for row := 1; row < min(soon, len(u.of)) && u.of[0] != nobody; row++ {
		differs := func(key series.Series) bool { return !key.Elem(row).Eq(key.Elem(0)) }
		if u.of[row] != u.of[0] && u.of[row] != nobody && !slices.ContainsFunc(keys, differs) {
			return true
		}
	}
	parts := combine(len(u.of), work.Each(keys, encodeSeries))
	first := slices.Repeat([]int32{nobody}, parts.count)
	for row, part := range parts.of {
		switch learner := u.of[row]; {
		case learner == nobody:
		case first[part] == nobody:
			first[part] = learner
		case first[part] != learner:
			return true
		}
	}
	return false
}

// Counted is such as "1 row" or "8 participants".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}

// Counted says what so many of the units are.
func (u Units) Counted(n int) string {
	switch {
	case u.of == nil:
		return Counted(n, "row")
	case NamesPeople(u.source):
		return Counted(n, "participant")
	case u.source != "":
		return Counted(n, "unit") + " by " + u.source
	}
	return Counted(n, u.noun)
}

// Unit adds the column that names the unit of analysis. Without columns, each row is one.
func Unit(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	keys, groups, err := groupBy(df, columns...)
	if err != nil {
		return Failed(err)
	}
	names := make([]string, groups.count)
	units := make([]element[string], df.Nrow())
	for i, key := range slices.Backward(gather(keys, groups.firsts())) {
		c := unpack(key)
		for group := range names {
			// The last column is the ID. Without it a row is nobody's.
			if i == len(keys)-1 && !c.Missing(group) || names[group] != "" {
				names[group] = strings.TrimSpace(names[group] + " " + c.Name + "=" + strconv.Quote(c.String(group)))
			}
		}
	}
	for row, group := range groups.of {
		units[row].value = names[group]
	}
	if len(columns) > 0 && df.Nrow() > 0 && slices.Max(names) == "" {
		return Failed(fmt.Errorf("column %q is empty, so it names nobody", columns[len(columns)-1]))
	}
	return with(df, newSeries(UnitColumn, series.String, units))
}

// keepApart serves a frame stacked from several, of the given sizes. If two of
// them describe run 1 under the same labels, as results that differ in a setting
// not shown do, those are two networks, and the frame gets a [UnitColumn] to say so.
func (k Convention) keepApart(df dataframe.DataFrame, sizes []int) dataframe.DataFrame {
	namings := k.namings(df.Names())
	if slices.Contains(df.Names(), UnitColumn) || len(namings) == 0 || !namings[0].numbered || !namings[0].sure {
		return df
	}
	n, origin := namings[0], repeated(sizes)
	labels, _ := Columns(df, df.Names()...)
	labels = slices.DeleteFunc(labels, func(c Column) bool {
		describes := c.Name == n.column || slices.Contains(n.within, c.Name) || slices.Contains(k.Within, c.Name)
		return c.Numeric() && !describes
	})
	crosses := func(rows []int) bool { return origin[rows[0]] != origin[rows[len(rows)-1]] }
	if !slices.ContainsFunc(Split(Rows(df.Nrow()), labels...), crosses) {
		return df
	}
	units, names := n.units(df), make([]string, df.Nrow())
	for row := range names {
		names[row] = fmt.Sprint(origin[row]+1, "-", units.Of(row)+1)
	}
	return with(df, series.New(names, series.String, UnitColumn))
}

// Learners returns each learner's rows, and a frame with a row for each learner: the columns in which
// none of them varies. If the frame names no learners, all its rows are one's, and that frame may have no columns.
func (k Convention) Learners(df dataframe.DataFrame) (rows [][]int, labels dataframe.DataFrame, err error) {
	u, err := k.Units(df, Question{})
	if err == nil && u.of == nil && !u.stated {
		err = k.checkOneSession(df)
	}
	if err != nil {
		return nil, labels, err
	}
	learners := combine(df.Nrow(), nil)
	if u.of != nil {
		learners = u.encode(Rows(df.Nrow()))
	}
	steady := slices.DeleteFunc(slices.Clone(stored(df)), func(s series.Series) bool {
		return s.Name != u.column && !determines(learners, encodeSeries(s))
	})
	if len(steady) > 0 {
		labels = assemble(gather(steady, learners.firsts()))
	}
	return learners.groups(), labels, nil
}

// Of numbers a row's learner.
func (u *Units) Of(row int) int {
	if u.of == nil {
		return row
	}
	return int(u.of[row])
}

// encode numbers the learners of some rows from 0.
func (u Units) encode(rows []int) coding {
	e := newEncoder[int](len(rows))
	codes := memory.Make[int32](len(rows))
	before, code := nobody-1, int32(0)
	for i, row := range rows {
		if learner := u.Of(row); learner != before { // a learner's rows mostly come together
			before, code = learner, e.code(learner, uint64(learner))
		}
		codes[i] = code
	}
	return coding{codes, len(e.seen)}
}

// Means returns the learners who have a value in the rows, and the mean of each.
func (u Units) Means(numbers []float64, rows []int) (learners []int, means []float64) {
	room := min(len(rows), u.count)
	met := roll{learners: make([]int, 0, room)}
	means, counts := make([]float64, 0, room), make([]float64, 0, room)
	i := 0
	for _, row := range rows {
		if math.IsNaN(numbers[row]) {
			continue
		}
		// A learner's rows mostly come together.
		if learner := u.Of(row); len(means) == 0 || learner != met.learners[i] {
			i = met.place(learner)
		}
		if i == len(means) {
			means, counts = append(means, 0), append(counts, 0)
		}
		means[i] += numbers[row]
		counts[i]++
	}
	for i := range means {
		means[i] /= counts[i]
	}
	return met.learners, means
}

// A roll lists learners as they are met. Mostly that is in the order of their numbers, and then it needs no index.
type roll struct {
	learners []int
	index    map[int]int
}

// place adds a learner who is new.
func (r *roll) place(learner int) int {
	next := len(r.learners)
	if r.index == nil && (next == 0 || learner > r.learners[next-1]) {
		r.learners = append(r.learners, learner)
		return next
	}
	if r.index == nil {
		r.index = make(map[int]int, cap(r.learners))
		for i, earlier := range r.learners {
			r.index[earlier] = i
		}
	}
	if i, met := r.index[learner]; met {
		return i
	}
	r.index[learner], r.learners = next, append(r.learners, learner)
	return next
}

// Sample returns the independent values in the rows: a mean for each learner, or else the rows' own.
func (u Units) Sample(numbers []float64, rows []int) []float64 {
	if u.of == nil || u.count == len(u.of) {
		return At(numbers, rows)
	}
	_, means := u.Means(numbers, rows)
	return means
}

// errShared refuses to take learners who are at several levels of a column for different ones, or for the same.
func (u Units) errShared(column string, shared int, ifSame string) error {
	return fmt.Errorf("the levels of %q share %d of the learners in %q, so they are not independent samples: %s. "+
		"If they are different learners with the same names, say so with Unit(df, %[1]q, %[3]q)",
		column, shared, u.column, ifSame)
}
