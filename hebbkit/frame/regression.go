package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Regress fits one of R's formulas, such as "rt ~ level * group", by least
// squares, in each combination of the by columns.
// The details are at hebbkit.Regress.
func (k Convention) Regress(df dataframe.DataFrame, model string, by ...string) dataframe.DataFrame {
	f, err := parseFormula(df, model)
	if err == nil {
		f.response.Numbers, err = f.measured()
	}
	if err != nil {
		return Failed(err)
	}
	return k.regress(df, f, by, stats.Model.Linear, "beta", func(m stats.Model, j int, estimate float64) float64 {
		if sd := stat.StdDev(m.Predictors[j], nil); sd > 0 {
			return estimate * sd / stat.StdDev(m.Response, nil)
		}
		return math.NaN()
	})
}

// measured returns a response that must be numbers or booleans.
func (f formula) measured() ([]float64, error) {
	if f.response.Numeric() {
		return f.response.Numbers, nil
	}
	return Numbers(From(f.response), f.response.Name)
}

// Logistic is [Regress] for the log odds of a response of 0 and 1, with odds_ratio for beta and McFadden's r2.
// The details are at hebbkit.Logistic.
func (k Convention) Logistic(df dataframe.DataFrame, model string, by ...string) dataframe.DataFrame {
	f, err := parseFormula(df, model)
	if err != nil {
		return Failed(err)
	}
	f.response.Numbers, err = f.measured()
	if err != nil || slices.ContainsFunc(f.response.Numbers, func(v float64) bool {
		return v != 0 && v != 1 && !math.IsNaN(v)
	}) {
		return Failed(fmt.Errorf("%s must be 0 or 1, or true or false, but has %s; say which value is 1 with Recode",
			f.response.Name, listValues(f.response, "")))
	}
	return k.regress(df, f, by, stats.Model.Logistic, "odds_ratio",
		func(_ stats.Model, _ int, estimate float64) float64 { return math.Exp(estimate) })
}

func (k Convention) regress(df dataframe.DataFrame, f formula, by []string, solve func(stats.Model) stats.Fit,
	effect string, size func(m stats.Model, j int, estimate float64) float64,
) dataframe.DataFrame {
	units, err := k.Units(df, f.question(by))
	if err != nil {
		return Failed(err)
	}
	columns := []string{
		"term", "estimate", "se", "ci_low", "ci_high", "t", "df", "p",
		effect, "r2", "n", "learners", "note", countedColumn,
	}
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		rows = f.complete(rows)
		if len(rows) == 0 {
			add(slices.Concat([]any{""}, slices.Repeat([]any{math.NaN()}, 9),
				[]any{0, 0, "no row has all the variables", units.Counted(0)})...)
			return nil
		}
		m, err := f.model(rows)
		if err != nil {
			return err
		}
		learners := units.encode(rows)
		if units.of != nil && learners.count < len(rows) {
			m.Clusters = work.Each(learners.of, func(code int32) int { return int(code) })
		}
		fit := solve(m)
		for j, c := range fit.Coefficients {
			if m.Clusters != nil && learners.count <= len(m.Names) {
				c.Note = cmp.Or(c.Note, "there are no more learners than terms, so the standard error is unreliable")
			}
			add(m.Names[j], c.Estimate, c.SE, c.Low, c.High, c.T, fit.DF, c.P, size(m, j, c.Estimate),
				fit.R2, len(rows), learners.count, c.Note, units.Counted(learners.count))
		}
		return nil
	})
}

// complete keeps the rows in which nothing that the terms use is missing.
func (f formula) complete(rows []int) []int {
	rows = slices.DeleteFunc(rows, func(row int) bool { return math.IsNaN(f.response.Numbers[row]) })
	for v, c := range f.variables {
		if f.uses(v) && (slices.ContainsFunc(c.Numbers, math.IsNaN) || slices.Contains(c.Text, "")) {
			rows = slices.DeleteFunc(rows, c.Missing)
		}
	}
	return rows
}

func (f formula) uses(variable int) bool {
	return slices.ContainsFunc(f.terms, func(t term) bool { return t.has(variable) })
}

// A factor is a variable's levels in some rows, in R's order: numbers by size, and text by the alphabet.
type factor struct {
	coding
	levels []string
}

func newFactor(c Column, rows []int) factor {
	f := factor{coding: c.encode(rows)}
	firsts := At(rows, f.firsts())
	order, place := Rows(f.count), make([]int32, f.count)
	slices.SortFunc(order, func(a, b int) int {
		a, b = firsts[a], firsts[b]
		if c.Numbers != nil {
			return cmp.Compare(c.Numbers[a], c.Numbers[b])
		}
		return cmp.Or(strings.Compare(strings.ToLower(c.Text[a]), strings.ToLower(c.Text[b])),
			strings.Compare(c.Text[b], c.Text[a]))
	})
	for rank, code := range order {
		place[code], f.levels = int32(rank), append(f.levels, c.Text[firsts[code]])
	}
	for i, code := range f.of {
		f.of[i] = place[code]
	}
	return f
}

// model codes each factor against its first level. As in R, it has a column for
// that level too wherever the model lacks the term that would stand for it.
func (f formula) model(rows []int) (m stats.Model, err error) {
	m.Response = At(f.response.Numbers, rows)
	factors := map[int]factor{}
	for v, c := range f.variables {
		if !c.Numeric() && f.uses(v) {
			factors[v] = newFactor(c, rows)
		}
	}
	ones := slices.Repeat([]float64{1}, len(rows))
	spanned := slices.Contains(f.terms, 0) // the constant, by the columns so far
	for at, t := range f.terms {
		names, columns := []string{""}, [][]float64{ones}
		for v, c := range f.variables {
			if !t.has(v) {
				continue
			}
			levels, first := factors[v], 0
			if rest := t &^ (1 << v); c.Numeric() {
				levels.count = 1
			} else if rest == 0 && spanned || rest != 0 &&
				slices.ContainsFunc(f.terms[:at], func(earlier term) bool { return earlier&rest == rest }) {
				first = min(1, levels.count-1) // a lone level stays, to be named as collinear
			} else if rest == 0 {
				spanned = true
			}
			if err := checkModelSize(len(m.Names)+len(names)*(levels.count-first), len(rows), c.Name); err != nil {
				return m, err
			}
			var nextNames []string
			var next [][]float64
			for level := first; level < levels.count; level++ {
				label, values := c.Name, []float64(nil)
				if c.Numeric() {
					values = At(c.Numbers, rows)
				} else {
					label = fmt.Sprintf("%s[%s]", c.Name, levels.levels[level])
					values = levels.column(func(own int) float64 { return indicator(own == level) })
				}
				for i, name := range names {
					nextNames = append(nextNames, strings.TrimPrefix(name+":"+label, ":"))
					next = append(next, values)
					if name != "" {
						next[len(next)-1] = floats.MulTo(make([]float64, len(rows)), columns[i], values)
					}
				}
			}
			names, columns = nextNames, next
		}
		names[0] = cmp.Or(names[0], "(Intercept)")
		m.Names, m.Predictors = append(m.Names, names...), append(m.Predictors, columns...)
	}
	return m, nil
}

func indicator(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

func (c coding) column(value func(level int) float64) []float64 {
	values := work.Each(Rows(c.count), value)
	return work.Each(c.of, func(code int32) float64 { return values[code] })
}

func checkModelSize(columns, rows int, last string) error {
	if columns > mostColumns {
		return fmt.Errorf("with the levels of %s the model has %d columns, and the limit is %d",
			last, columns, mostColumns)
	}
	return memory.Check("the model", 16*float64(columns)*float64(rows), "use fewer terms or rows")
}
