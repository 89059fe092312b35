package frame

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// A cell gives some of a model's factors a level each.
type cell map[int]int

// MarginalMeans gives a model's mean at each level of a factor, and the differences between them.
// The details are at hebbkit.MarginalMeans.
func (k Convention) MarginalMeans(df dataframe.DataFrame, model, factor string, at ...string) dataframe.DataFrame {
	const mostMeans = 200
	r, err := k.regression(df, model, nil)
	if err != nil {
		return Failed(err)
	}
	compared, errCompared := r.factorsNamed(strings.Split(factor, ":"))
	apart, errApart := r.factorsNamed(at)
	if err := cmp.Or(errCompared, errApart, checkNames(append(strings.Split(factor, ":"), at...))); err != nil {
		return Failed(err)
	}
	f, err := r.fit(r.complete(Rows(df.Nrow())))
	if err != nil {
		return Failed(err)
	}
	means := 1.0
	for _, v := range slices.Concat(compared, apart) {
		means *= float64(f.factors[v].count)
	}
	if means > mostMeans {
		return Failed(fmt.Errorf("there would be %.0f means, and the limit is %d", means, mostMeans))
	}
	table := NewTable(slices.Concat(at, coefficientColumns,
		[]string{"p_tukey", "kind", "model", "note", countedColumn})...)
	for _, stratum := range f.cells(cell{}, apart) {
		labels := work.Each(apart, func(v int) any { return f.factors[v].levels[stratum[v]] })
		f.compareMeans(
			f.cells(stratum, compared), compared, func(kind, term string, c stats.Coefficient, tukey float64) {
				about := []any{tukey, kind, r.link.name, cmp.Or(c.Note, f.note), f.counted}
				table.Add(slices.Concat(labels, coefficientValues(term, c), about)...)
			},
		)
	}
	return table.Frame()
}

// factorsNamed finds variables among the fixed terms. The factor of factor(level) is called level too.
func (f formula) factorsNamed(names []string) (variables []int, err error) {
	for _, name := range names {
		name = strings.TrimSpace(name)
		v := slices.IndexFunc(f.variables, func(c Column) bool {
			return !c.Numeric() && (c.Name == name || strings.HasSuffix(c.Name, "("+name+")"))
		})
		if v < 0 || !slices.ContainsFunc(f.terms, func(t term) bool { return t.has(v) }) {
			return nil, fmt.Errorf("the formula's fixed terms have no factor %q. "+
				"Add it to them, as factor(%[1]s) if it holds numbers, or split the frame with Apply", name)
		}
		variables = append(variables, v)
	}
	return variables, nil
}

// cells adds to one every combination of the levels of more factors. The first changes fastest.
func (d design) cells(within cell, variables []int) []cell {
	cells := []cell{within}
	for _, v := range variables {
		var next []cell
		for level := range d.factors[v].count {
			for _, c := range cells {
				c = maps.Clone(c)
				c[v] = level
				next = append(next, c)
			}
		}
		cells = next
	}
	return cells
}

// multipliers give a cell's mean from the coefficients. The levels of the other factors
// count equally, and numbers are at their means.
func (p problem) multipliers(c cell) []float64 {
	return work.Each(p.fixed, func(column designColumn) float64 {
		product := 1.0
		for _, v := range slices.Sorted(maps.Keys(column.parts)) {
			if level, chosen := c[v]; chosen {
				product *= column.parts[v][level]
			} else {
				product *= stats.Mean(column.parts[v])
			}
		}
		return product
	})
}

func (f fitted) compareMeans(
	cells []cell, named []int, add func(kind, term string, c stats.Coefficient, tukey float64),
) {
	multipliers := work.Each(cells, f.multipliers)
	names := work.Each(cells, func(c cell) string {
		return strings.Join(work.Each(named, func(v int) string { return f.factors[v].levels[c[v]] }), ":")
	})
	for i, name := range names {
		mean := f.Combination(multipliers[i])
		if math.IsNaN(mean.Estimate) {
			mean.Note = "the model cannot estimate it, as when it averages over a cell with no rows: " + mean.Note
		}
		mean.T, mean.P = math.NaN(), math.NaN() // that a mean is not 0 is seldom the question
		add("mean", name, mean, math.NaN())
	}
	for i, first := range names {
		for j := i + 1; j < len(names); j++ {
			difference := f.Combination(floats.SubTo(make([]float64, len(f.fixed)), multipliers[i], multipliers[j]))
			add("contrast", first+" - "+names[j], difference, stats.Tukey(difference.T, len(cells), difference.DF))
		}
	}
}
