package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// ANOVA tests the factors of a formula such as "accuracy ~ group * stimulus", on each learner's mean in each cell.
// The details are at hebbkit.ANOVA.
func (k Convention) ANOVA(df dataframe.DataFrame, model string, by ...string) dataframe.DataFrame {
	f, err := parseFormula(df, model)
	if err == nil {
		f.response.Numbers, err = f.measured()
	}
	err = cmp.Or(err, f.checkHierarchy())
	if err != nil {
		return Failed(err)
	}
	for v, c := range f.variables {
		if !f.styles[v].covariate {
			f.variables[v] = c.asFactor()
		}
	}
	units, err := k.Units(df, f.question(by))
	if err == nil {
		err = k.checkGroupsAreApart(df, f.columns, units)
	}
	if err != nil {
		return Failed(err)
	}
	columns := []string{
		"term", "kind", "F", "df", "df_error", "epsilon", "p", "p_uncorrected",
		"partial_eta2", "ci_low", "ci_high", "n", "note", countedColumn,
	}
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		if err := f.analyseVariance(f.complete(rows), units, add); err != nil {
			return fmt.Errorf("ANOVA of %q: %w", model, err)
		}
		return nil
	})
}

// checkGroupsAreApart refuses IDs that are in several groups, as [Convention.Student] does. A column such as group
// usually holds different people, so they would be taken for a repeated measure only if the user had said who is who.
func (k Convention) checkGroupsAreApart(df dataframe.DataFrame, factors []string, u Units) error {
	if u.stated || u.of == nil {
		return nil
	}
	for _, name := range among(factors, k.Labels) {
		stored, _ := find(df, name) // the formula has read it
		if u.eachHasOne(encodeSeries(stored[0])) {
			continue
		}
		levels, _ := Columns(df, name)
		shared := 0
		for _, rows := range u.encode(Rows(df.Nrow())).groups() {
			rows = slices.DeleteFunc(rows, levels[0].Missing)
			if len(rows) > 0 && u.Of(rows[0]) != nobody && levels[0].encode(rows).count > 1 {
				shared++
			}
		}
		if shared > 0 {
			return u.errShared(name, shared,
				fmt.Sprintf("for repeated measures, say that they are the same with Unit(df, %q)", u.column))
		}
	}
	return nil
}

func (f formula) checkHierarchy() error {
	for _, t := range f.terms {
		for v := range f.variables {
			if lower := t &^ (1 << v); !slices.Contains(f.terms, lower) {
				return fmt.Errorf("an ANOVA with %s needs %s too; cross factors with *",
					f.name(t), cmp.Or(f.name(lower), "the intercept"))
			}
		}
	}
	if f.random != nil {
		return errors.New("an ANOVA takes no random terms, since rows are grouped by learner anyway; " +
			"Regress takes them")
	}
	if len(f.terms) == 1 {
		return errors.New("an ANOVA needs a factor")
	}
	return nil
}

// A layout is each learner's mean in each cell of the factors that vary within learners.
type layout struct {
	factors    map[int]factor
	covariates map[int][]float64 // by row, about the mean of the learners who are kept
	repeated   term              // the factors that vary within a learner
	means      [][]float64       // by learner, for those who have every cell
	learners   []int             // the place of a row of each of those
	cells      []int             // and of each cell
	lacking    int
}

func (f formula) layOut(rows []int, units Units) (l layout, err error) {
	learners := units.encode(rows)
	cells := combine(len(rows), nil)
	firsts, size := learners.firsts(), 1.0
	l.factors = map[int]factor{}
	l.covariates = map[int][]float64{}
	for v, c := range f.variables {
		if !f.uses(v) {
			continue
		}
		if f.styles[v].covariate {
			if !determines(learners, c.encode(rows)) {
				return l, fmt.Errorf("the covariate %s varies within a learner; average it first, or use Regress",
					c.Name)
			}
			l.covariates[v] = At(c.Numbers, rows)
			continue
		}
		own := newFactor(c, rows)
		l.factors[v] = own
		if own.count < 2 {
			return l, fmt.Errorf("%s has fewer than two levels in the rows with all the variables", c.Name)
		}
		if own.count > 100 {
			return l, fmt.Errorf("%s has %d levels; for a continuous predictor, write covariate(%[1]s)",
				c.Name, own.count)
		}
		for i, learner := range learners.of {
			if own.of[i] != own.of[firsts[learner]] {
				l.repeated |= 1 << v
				cells = cells.refine(coding{slices.Clone(own.of), own.count})
				size *= float64(own.count)
				break
			}
		}
	}
	if err := checkModelSize(int(min(size, 1e9)), learners.count, f.name(l.repeated)); err != nil {
		return l, err
	}
	for learner, own := range learners.groups() {
		sums, counts := make([]float64, int(size)), make([]float64, int(size))
		for _, i := range own {
			sums[cells.of[i]] += f.response.Numbers[rows[i]]
			counts[cells.of[i]]++
		}
		if slices.Contains(counts, 0) {
			l.lacking++
			continue
		}
		l.means, l.learners = append(l.means, floats.DivTo(sums, sums, counts)), append(l.learners, firsts[learner])
	}
	l.cells = cells.firsts()
	if l.means == nil {
		return l, fmt.Errorf("%s varies within a %s, but none has every combination of levels. "+
			"If IDs start again in each group, say so with Unit", f.name(l.repeated), units.column)
	}
	for _, values := range l.covariates {
		floats.AddConst(-stats.Mean(At(values, l.learners)), values)
	}
	return l, nil
}

// contrasts returns orthonormal contrasts among a term's cells, at some places in the rows.
func (l layout) contrasts(t term, places []int) [][]float64 {
	columns := [][]float64{slices.Repeat([]float64{1}, len(places))}
	for v := range 64 {
		if !t.has(v) {
			continue
		}
		if covariate, found := l.covariates[v]; found {
			for _, column := range columns {
				floats.Mul(column, At(covariate, places))
			}
			continue
		}
		own := coding{At(l.factors[v].of, places), l.factors[v].count}
		var next [][]float64
		for last := 1; last < own.count; last++ { // Helmert's: each level against those before it
			contrast := own.column(func(level int) float64 {
				return (indicator(level < last) - float64(last)*indicator(level == last)) /
					math.Sqrt(float64(last*(last+1)))
			})
			for _, column := range columns {
				next = append(next, floats.MulTo(make([]float64, len(places)), column, contrast))
			}
		}
		columns = next
	}
	return columns
}

func (f formula) analyseVariance(rows []int, units Units, add func(...any)) error {
	l, err := f.layOut(rows, units)
	if err != nil {
		return err
	}
	between := slices.DeleteFunc(slices.Clone(f.terms), func(t term) bool { return t&l.repeated != 0 })
	var design [][][]float64
	width := 0.0
	for _, t := range between {
		columns := 1.0
		for v, own := range l.factors {
			columns *= 1 + float64(own.count-2)*indicator(t.has(v))
		}
		width += columns
		if width > mostColumns || checkModelSize(int(width), len(l.learners), "") != nil {
			return fmt.Errorf("%s has too many cells; write a continuous predictor as covariate(age)", f.name(t))
		}
		design = append(design, l.contrasts(t, l.learners))
	}
	effects := map[term][]stats.Effect{} // by the part of a term that is within learners
	for _, t := range f.terms[1:] {
		repeated := t & l.repeated
		if effects[repeated] == nil {
			responses := work.Each(l.contrasts(repeated, l.cells), func(contrast []float64) []float64 {
				return work.Each(l.means, func(means []float64) float64 { return floats.Dot(contrast, means) })
			})
			effects[repeated], err = stats.ANOVA(responses, design)
			if err != nil {
				return fmt.Errorf("%w. Numbers are taken as levels; write a continuous predictor as covariate(age)",
					err)
			}
		}
		e, kind, note := effects[repeated][slices.Index(between, t&^repeated)], "mixed", ""
		switch repeated {
		case 0:
			kind = "between"
		case t:
			kind = "within"
		}
		if math.IsNaN(e.F) {
			note = "no variance"
		} else if l.lacking > 0 {
			note = fmt.Sprintf("%d of %d learners lack a cell, and are left out", l.lacking, l.lacking+len(l.learners))
		}
		add(f.name(t), kind, e.F, e.DF, e.DFError, e.Epsilon, e.P, e.Uncorrected,
			e.Eta2, e.Low, e.High, len(l.learners), note, units.Counted(len(l.learners)))
	}
	return nil
}
