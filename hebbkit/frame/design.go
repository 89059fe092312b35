package frame

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// This file turns a formula's terms into predictors.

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
	all := slices.Clone(f.terms)
	for _, r := range f.random {
		all = append(append(all, r.terms...), r.grouping)
	}
	return slices.ContainsFunc(all, func(t term) bool { return t.has(variable) })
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

// A designColumn is a predictor. It is the product of one part for each variable of its term.
type designColumn struct {
	name   string
	values []float64
	// parts has a factor's value at each of its levels, and a number's mean.
	parts map[int][]float64
}

// times crosses the column with one of a single variable.
func (c designColumn) times(other designColumn) designColumn {
	if c.name == "" {
		return other
	}
	parts := maps.Clone(c.parts)
	maps.Copy(parts, other.parts)
	values := floats.MulTo(make([]float64, len(c.values)), c.values, other.values)
	return designColumn{c.name + ":" + other.name, values, parts}
}

// A design turns terms into predictors, in some rows.
type design struct {
	formula
	rows    []int
	factors map[int]factor
}

func (f formula) design(rows []int) design {
	d := design{f, rows, map[int]factor{}}
	for v, c := range f.variables {
		if !c.Numeric() && f.uses(v) {
			d.factors[v] = newFactor(c, rows)
		}
	}
	return d
}

// predictors codes each factor by its contrasts. As in R, a factor has a column for every level
// wherever the model lacks the term that would stand for their mean.
func (d design) predictors(terms []term) (all []designColumn, err error) {
	spanned := slices.Contains(terms, 0) // the constant, by the columns so far
	for at, t := range terms {
		if t == 0 {
			all = append(all, designColumn{name: "(Intercept)", values: slices.Repeat([]float64{1}, len(d.rows))})
			continue
		}
		columns := []designColumn{{}}
		for v, c := range d.variables {
			if !t.has(v) {
				continue
			}
			rest := t &^ (1 << v)
			contrasts := slices.ContainsFunc(terms[:at], func(earlier term) bool { return earlier&rest == rest })
			if rest == 0 {
				contrasts, spanned = spanned, spanned || !c.Numeric()
			}
			count := max(1, d.factors[v].count-int(indicator(contrasts)))
			if err := checkModelSize(len(all)+len(columns)*count, len(d.rows), c.Name); err != nil {
				return nil, err
			}
			own, err := d.code(v, contrasts)
			if err != nil {
				return nil, err
			}
			var crossed []designColumn
			for _, level := range own {
				crossed = append(crossed,
					work.Each(columns, func(c designColumn) designColumn { return c.times(level) })...)
			}
			columns = crossed
		}
		all = append(all, columns...)
	}
	return all, nil
}

// code returns the columns of one variable.
func (d design) code(v int, contrasts bool) (columns []designColumn, err error) {
	c, f, s := d.variables[v], d.factors[v], d.styles[v]
	if c.Numeric() {
		values := At(c.Numbers, d.rows)
		return []designColumn{{c.Name, values, map[int][]float64{v: {stat.Mean(values, nil)}}}}, nil
	}
	omitted, suffix := 0, ""
	switch {
	case s.reference != "" && !slices.Contains(f.levels, s.reference):
		return nil, fmt.Errorf("%s has no level %q in these rows; it has %s", c.Name, s.reference, table.List(f.levels))
	case !contrasts || f.count == 1: // a lone level stays, to be named as collinear
		omitted = -1
	case s.sum:
		omitted, suffix = f.count-1, " - mean"
	case s.reference != "":
		omitted = slices.Index(f.levels, s.reference)
	}
	for level, name := range f.levels {
		if level == omitted {
			continue
		}
		part := make([]float64, f.count)
		part[level] = 1
		if suffix != "" {
			part[omitted] = -1
		}
		values := f.column(func(own int) float64 { return part[own] })
		columns = append(columns, designColumn{c.Name + "[" + name + suffix + "]", values, map[int][]float64{v: part}})
	}
	return columns, nil
}

func namesAndValues(columns []designColumn) (names []string, values [][]float64) {
	for _, c := range columns {
		names, values = append(names, c.name), append(values, c.values)
	}
	return names, values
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
