package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// An ID can be called anything. So where no name says who the learners are, the columns are judged
// by their values. One that looks like an ID is never used as one: it only stops a test on rows.

// A suspect is a column that has the shape of IDs, in the rows that a question uses.
type suspect struct {
	coding
	values Column // one for each code
	// nested is true if the compared groups share none of its values.
	nested bool
	// likeness is F, the factor by which its rows would overstate the evidence, or 0 if that may be chance.
	likeness float64
}

// checkNoOtherID refuses a frame in which a column looks as if it named the learners.
// They may have been named in a doubtful way, by a column such as id or run.
func (k Convention) checkNoOtherID(df dataframe.DataFrame, u Units, q Question) error {
	rows := slices.DeleteFunc(Rows(df.Nrow()), func(row int) bool { return !q.uses(row) })
	learners := u.encode(rows)
	if learners.count < len(rows) && !u.numbered {
		return nil // a column called id has several rows for a value, so it is no row number
	}
	parts, compared := q.codings(df, rows)
	if parts.count == len(rows) {
		return nil
	}
	var found []suspect
	for _, s := range stored(df) {
		if k.hasARole(s.Name, u, q) {
			continue
		}
		candidate, ok := newSuspect(s, rows)
		if !ok || determines(parts, candidate.coding) ||
			learners.count < len(rows) && determines(learners, candidate.coding) {
			continue
		}
		candidate.nested = compared.count > 1 && candidate.count > compared.count &&
			determines(candidate.coding, compared)
		groups := parts.refine(coding{slices.Clone(compared.of), compared.count})
		for _, measure := range q.measuresOrAll(df, s.Name) {
			candidate.likeness = max(candidate.likeness, candidate.howAlike(At(measure, rows), groups))
		}
		if candidate.nested && candidate.couldBeNames(true) || candidate.likeness > 0 && candidate.couldBeNames(false) {
			found = append(found, candidate)
		}
	}
	if q.Grouped != nil {
		found = q.overlooked(df, rows, found)
	}
	if len(found) == 0 {
		return nil
	}
	return slices.MinFunc(found, func(a, b suspect) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), b.count-a.count,
			strings.Compare(a.values.Name, b.values.Name))
	}).refusal(len(rows))
}

// checkOneSession refuses to take trials for one person's if a column cuts them into stretches, as an ID would.
func (k Convention) checkOneSession(df dataframe.DataFrame) error {
	for _, s := range stored(df) {
		candidate, ok := newSuspect(s, Rows(df.Nrow()))
		if ok && !k.hasARole(s.Name, Units{}, Question{}) &&
			slices.IsSorted(candidate.of) && candidate.couldBeNames(true) {
			return fmt.Errorf("column %q looks like an ID: it cuts the %d rows into %d stretches. "+
				"If each is a person, pass Unit(df, %[1]q). If all the rows are one person's, pass Unit(df)",
				s.Name, df.Nrow(), candidate.count)
		}
	}
	return nil
}

// overlooked keeps the suspects that would mislead a mixed model: those between which something is compared,
// unless one such has its random term.
func (q Question) overlooked(df dataframe.DataFrame, rows []int, suspects []suspect) []suspect {
	compared, _ := Columns(df, q.Compared...) // the formula has read them
	suspects = slices.DeleteFunc(suspects, func(s suspect) bool {
		return !slices.ContainsFunc(compared, func(c Column) bool { return determines(s.coding, c.encode(rows)) })
	})
	if slices.ContainsFunc(suspects, func(s suspect) bool { return slices.Contains(q.Grouped, s.values.Name) }) {
		return nil
	}
	return suspects
}

func (s suspect) refusal(rows int) error {
	sign := "the rows of one value are alike"
	if s.nested {
		sign = "the groups share none of them"
	}
	return fmt.Errorf("column %q looks like an ID: it has %d values in %d rows, and %s. "+
		"To count each of them once, pass Unit(df, %[1]q). If the rows are independent, pass Unit(df)",
		s.values.Name, s.count, rows, sign)
}

func (k Convention) hasARole(column string, u Units, q Question) bool {
	measured := slices.ContainsFunc(q.Measures, func(measure Column) bool { return measure.Name == column })
	return measured || column == u.column ||
		slices.Contains(slices.Concat(q.By, q.Compared, k.Labels, k.Settings, k.Within), column)
}

// codings returns the parts of the answer, and the compared groups. A column of fractions makes no groups.
func (q Question) codings(df dataframe.DataFrame, rows []int) (parts, compared coding) {
	of := func(names []string, fractions bool) coding {
		var all []coding
		for _, s := range stored(df) {
			if !slices.Contains(names, s.Name) {
				continue
			}
			if c := unpack(s); fractions || isDiscrete(c) {
				all = append(all, c.encode(rows))
			}
		}
		return combine(len(rows), all)
	}
	return of(q.By, true), of(q.Compared, false)
}

// measuresOrAll has every column of fractions, if the question does not say what it measures.
func (q Question) measuresOrAll(df dataframe.DataFrame, except string) (measures [][]float64) {
	for _, measure := range q.Measures {
		measures = append(measures, measure.Numbers)
	}
	for _, s := range stored(df) {
		if q.Measures == nil && s.Name != except && s.Type() != series.String {
			measures = append(measures, numbersOf(s))
		}
	}
	return measures
}

func isDiscrete(c Column) bool {
	return !slices.ContainsFunc(c.Numbers, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) })
}

// determines reports whether the rows with one code in a have one code in b.
func determines(a, b coding) bool {
	seen := slices.Repeat([]int32{-1}, a.count)
	for i, code := range a.of {
		if seen[code] >= 0 && seen[code] != b.of[i] {
			return false
		}
		seen[code] = b.of[i]
	}
	return true
}

// newSuspect asks for several values, nearly all with several rows. Those rows must also come together, or be about
// equally many, as a person's trials do. The rows that happen to have one age or one weight do neither.
func newSuspect(s series.Series, rows []int) (_ suspect, ok bool) {
	const fewestValues = 4
	c := unpack(s)
	if !isDiscrete(c) {
		return suspect{}, false
	}
	codes := c.encode(rows)
	if codes.count < fewestValues {
		return suspect{}, false
	}
	sizes, runs := make([]float64, codes.count), 0
	for i, code := range codes.of {
		sizes[code]++
		if i == 0 || code != codes.of[i-1] {
			runs++
		}
	}
	mean, variance := stat.MeanVariance(sizes, nil)
	together, even := runs <= max(codes.count, len(rows)/4), variance < mean/4 || variance < mean*mean/50
	ok = stats.Quantiles(sizes, 0.25)[0] >= 2 && (together || even)
	return suspect{coding: codes, values: c.Pick(At(rows, codes.firsts()))}, ok
}

// couldBeNames is false of a few plain words, such as the names of species or of treatments.
func (s suspect) couldBeNames(nested bool) bool {
	fewest := 8
	if nested {
		fewest = 6
	}
	hasDigit := func(text string) bool { return strings.ContainsAny(text, "0123456789") }
	return s.count >= fewest || s.values.Numeric() || slices.ContainsFunc(s.values.Text, hasDigit)
}

// howAlike is the F of a measure between the values, beyond the groups, if that is both large and beyond doubt.
// Numbers must differ by more than a smooth trend, which a dose or a trial number would explain.
func (s suspect) howAlike(measure []float64, groups coding) float64 {
	const least, doubt = 2, 0.001
	if slices.ContainsFunc(measure, math.IsNaN) {
		return 0
	}
	groupMeans, _ := groups.means(measure)
	for i, group := range groups.of {
		measure[i] -= groupMeans[group]
	}
	means, sizes := s.means(measure)
	within := 0.0
	for i, code := range s.of {
		within += (measure[i] - means[code]) * (measure[i] - means[code])
	}
	between, df := s.spreadOf(means, sizes)
	dfWithin := float64(len(measure) - s.count)
	f := between / df / (within / dfWithin)
	if !(f > least) || between < 1e-20 || !math.IsInf(f, 1) && (distuv.F{D1: df, D2: dfWithin}).Survival(f) > doubt {
		return 0
	}
	return f
}

// spreadOf is the sum of squares of some means about their own mean, or for numbers about a parabola.
func (s suspect) spreadOf(means, sizes []float64) (squares, df float64) {
	roots := work.Each(sizes, math.Sqrt)
	weighted := func(value func(code int) float64) []float64 {
		return work.Each(Rows(s.count), func(code int) float64 { return roots[code] * value(code) })
	}
	predictors := [][]float64{roots}
	if s.values.Numeric() && !slices.ContainsFunc(s.values.Numbers, math.IsNaN) {
		ranks := stats.Ranks(s.values.Numbers)
		predictors = append(predictors,
			weighted(func(code int) float64 { return ranks[code] }),
			weighted(func(code int) float64 { return ranks[code] * ranks[code] }))
	}
	_, left := stats.NewLeastSquares(predictors...).Fit(weighted(func(code int) float64 { return means[code] }))
	return floats.Dot(left, left), float64(s.count - len(predictors))
}

// means returns that of each code, and how many values it has.
func (c coding) means(values []float64) (means, sizes []float64) {
	means, sizes = make([]float64, c.count), make([]float64, c.count)
	for i, code := range c.of {
		means[code] += values[i]
		sizes[code]++
	}
	for code := range means {
		means[code] /= sizes[code]
	}
	return means, sizes
}
