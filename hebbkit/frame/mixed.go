package frame

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// gatherGroupings gathers the random terms by what they vary with. The column that names the learners
// stands for them, so people who share an ID in two experiments stay apart.
func (d design) gatherGroupings(units Units) (all []stats.Grouping, err error) {
	for _, r := range d.random {
		name := d.name(r.grouping)
		at := slices.IndexFunc(all, func(g stats.Grouping) bool { return g.Name == name })
		if at < 0 {
			levels := work.Each(d.variablesOf(r.grouping), func(c Column) coding {
				if units.of != nil && c.Name == cmp.Or(units.source, units.column) {
					return units.encode(d.rows)
				}
				return c.encode(d.rows)
			})
			at = len(all)
			all = append(all, stats.Grouping{Name: name, Levels: combine(len(d.rows), levels).numbers()})
		}
		columns, err := d.predictors(r.terms)
		if err != nil {
			return nil, err
		}
		size := len(columns)
		if r.uncorrelated {
			size = 1
		}
		for block := range slices.Chunk(columns, size) {
			names, values := namesAndValues(block)
			all[at].Blocks = append(all[at].Blocks, stats.Block{Names: names, Predictors: values})
		}
	}
	return all, nil
}

func levelsOf(g stats.Grouping) coding {
	return coding{work.Each(g.Levels, func(level int) int32 { return int32(level) }), slices.Max(g.Levels) + 1}
}

func sameSplit(a, b coding) bool { return a.count == b.count && determines(a, b) }

// ignoresLearners reports whether learners have several rows, and no random term is theirs.
func (p problem) ignoresLearners() bool {
	theirs := func(g stats.Grouping) bool { return sameSplit(levelsOf(g), p.learners) }
	return p.Clusters != nil && p.learners.count > 1 && !slices.ContainsFunc(p.groupings, theirs)
}

// caveats are what a reader of a mixed model's tests must know.
func (f fitted) caveats(units Units) string {
	notes := []string{f.Singular(f.groupings)}
	if f.ignoresLearners() {
		notes = append(notes, fmt.Sprintf("no random term is for the %s, so the tests may overstate the evidence",
			units.Counted(f.learners.count)))
	}
	const few = 30
	if logistic := math.IsNaN(f.REML); logistic && f.Clusters != nil && f.learners.count < few {
		notes = append(notes,
			"Wald's test is too eager with so few learners; without random terms it is corrected for that")
	}
	return strings.Join(work.Without(notes, ""), "; ")
}

func (f fitted) countLevels() string {
	return strings.Join(work.Each(f.groupings, func(g stats.Grouping) string {
		if NamesPeople(g.Name) {
			return Counted(levelsOf(g).count, "participant")
		}
		return Counted(levelsOf(g).count, "level") + " of " + g.Name
	}), ", ")
}

var criteriaColumns = []string{"log_likelihood", "aic", "bic"}

func (f fitted) criteria() []any {
	deviance, parameters := -2*f.LogLikelihood, float64(f.Parameters)
	return []any{f.LogLikelihood, deviance + 2*parameters, deviance + math.Log(float64(len(f.rows)))*parameters}
}

func (r regression) tabulateMixed(df dataframe.DataFrame, by []string) dataframe.DataFrame {
	linear := r.link.name == linearLink.name
	columns := slices.Concat(coefficientColumns, []string{r.effect, "kind"}, criteriaColumns)
	if linear {
		columns = append(columns, "reml")
	}
	return byGroup(df, by, append(columns, "n", "note", countedColumn), func(rows []int, add func(...any)) error {
		f, err := r.fit(r.complete(rows))
		if err != nil {
			return err
		}
		addRow := func(kind, term string, c stats.Coefficient, size float64) {
			values := slices.Concat(coefficientValues(term, c), []any{size, kind}, f.criteria())
			if linear {
				values = append(values, f.REML)
			}
			add(append(values, len(f.rows), cmp.Or(c.Note, f.note), f.counted)...)
		}
		for j, c := range f.Coefficients {
			addRow("fixed", f.Names[j], c, r.size(f.Model, j, c.Estimate))
		}
		f.eachSpread(func(kind, term string, estimate float64) {
			addRow(kind, term, onlyEstimate(estimate), math.NaN())
		})
		if linear {
			addRow("sd", "sd(residual)", onlyEstimate(f.Residual), math.NaN())
		}
		return nil
	})
}

// eachSpread visits the standard deviations and correlations of the random effects.
func (f fitted) eachSpread(visit func(kind, term string, estimate float64)) {
	for i, blocks := range f.Blocks {
		of := " | " + f.groupings[i].Name + ")"
		for _, block := range blocks {
			sd := func(j int) float64 { return math.Sqrt(block.Covariance.At(j, j)) }
			for j, name := range block.Names {
				visit("sd", "sd("+name+of, sd(j))
			}
			for j, first := range block.Names {
				for k := j + 1; k < len(block.Names); k++ {
					visit("correlation", "cor("+first+", "+block.Names[k]+of, block.Covariance.At(j, k)/(sd(j)*sd(k)))
				}
			}
		}
	}
}

// OwnCoefficients gives each level of a mixed model's grouping its own coefficients.
// The details are at hebbkit.OwnCoefficients.
func (k Convention) OwnCoefficients(df dataframe.DataFrame, model, of string) dataframe.DataFrame {
	r, err := k.regression(df, model, nil)
	if err != nil {
		return Failed(err)
	}
	at := slices.IndexFunc(r.random, func(t randomTerm) bool { return r.formula.name(t.grouping) == of })
	if at < 0 {
		known := work.Each(r.random, func(t randomTerm) string { return r.formula.name(t.grouping) })
		return Failed(fmt.Errorf("%s has no random term for %q; it has them for %q", model, of, known))
	}
	f, err := r.fit(r.complete(Rows(df.Nrow())))
	if err != nil {
		return Failed(err)
	}
	own := slices.IndexFunc(f.groupings, func(g stats.Grouping) bool { return g.Name == of })
	keys := r.variablesOf(r.random[at].grouping)
	names := work.Each(keys, func(c Column) string { return c.Name })
	table := NewTable(append(names, "term", "estimate", "deviation", "model", "note")...)
	levels := levelsOf(f.groupings[own])
	var terms []designColumn
	for _, t := range r.random {
		if r.formula.name(t.grouping) == of {
			columns, _ := f.predictors(t.terms) // the fit has made them once
			terms = append(terms, columns...)
		}
	}
	between := f.constantWithin(levels)
	for level, place := range levels.firsts() {
		labels := work.Each(keys, func(c Column) any { return c.Value(f.rows[place]) })
		var deviations []float64
		for _, block := range f.Blocks[own] {
			deviations = append(deviations, block.ByLevel[level]...)
		}
		for j, t := range terms {
			estimate := f.fixedShare(t, between, place) + deviations[j]
			table.Add(slices.Concat(labels, []any{t.name, estimate, deviations[j], r.link.name, f.note})...)
		}
	}
	return table.Frame()
}

// constantWithin returns the variables that have one value in each of some levels, as a person has one group.
func (d design) constantWithin(levels coding) (constant term) {
	for v, c := range d.variables {
		if d.uses(v) && determines(levels, c.encode(d.rows)) {
			constant |= 1 << v
		}
	}
	return constant
}

// fixedShare is what the fixed terms give one level for a random effect: the term itself,
// and its interactions with what is constant in that level. The level has the row at a place.
func (f fitted) fixedShare(effect designColumn, constant term, place int) (sum float64) {
	for j, column := range f.fixed {
		multiplier, shared := 1.0, 0
		for _, v := range slices.Sorted(maps.Keys(column.parts)) {
			switch part := column.parts[v]; {
			case slices.Equal(part, effect.parts[v]):
				shared++
			case !constant.has(v):
				multiplier = 0
			case f.variables[v].Numeric():
				multiplier *= f.variables[v].Numbers[f.rows[place]]
			default:
				multiplier *= part[f.factors[v].of[place]]
			}
		}
		if estimate := f.Coefficients[j].Estimate; shared == len(effect.parts) && !math.IsNaN(estimate) {
			sum += multiplier * estimate
		}
	}
	return sum
}

// LikelihoodRatio tests a model against a smaller one that it contains.
// The details are at hebbkit.LikelihoodRatio.
func (k Convention) LikelihoodRatio(df dataframe.DataFrame, smaller, larger string, by ...string) dataframe.DataFrame {
	large, errLarge := k.regression(df, larger, by)
	if large.random != nil { // its random terms have said which rows belong together
		df = withUnitsOf(df, large.units)
	}
	small, errSmall := k.regression(df, smaller, by)
	if err := cmp.Or(errLarge, errSmall); err != nil {
		return Failed(err)
	}
	if small.response.Name != large.response.Name {
		return Failed(fmt.Errorf("the two models have different responses, %s and %s",
			small.response.Name, large.response.Name))
	}
	columns := slices.Concat([]string{"formula", "parameters"}, criteriaColumns,
		[]string{"chi2", "df", "p", "model", "n", "note", countedColumn})
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		rows = small.complete(large.complete(rows))
		a, errA := small.fit(rows)
		b, errB := large.fit(rows)
		if err := cmp.Or(errA, errB); err != nil {
			return err
		}
		if err := checkNested(a, b); err != nil {
			return err
		}
		addRow := func(text string, f fitted, test ...any) {
			about := []any{large.link.name, len(rows), f.note, f.counted}
			add(slices.Concat([]any{text, f.Parameters}, f.criteria(), test, about)...)
		}
		chi2, free := max(0, 2*(b.LogLikelihood-a.LogLikelihood)), b.Parameters-a.Parameters
		addRow(smaller, a, nil, nil, nil)
		addRow(larger, b, chi2, free, distuv.ChiSquared{K: float64(free)}.Survival(chi2))
		return nil
	})
}

// withUnitsOf says that each row is a unit, unless the frame has learners.
func withUnitsOf(df dataframe.DataFrame, u Units) dataframe.DataFrame {
	if u.of != nil {
		return df
	}
	return Unit(df)
}

func checkNested(small, large fitted) error {
	if large.random == nil && large.ignoresLearners() {
		return errors.New("a likelihood ratio takes the rows for independent, and learners have several: " +
			"add a random term such as (1 | participant) to both models")
	}
	for _, f := range []fitted{small, large} {
		for _, c := range f.Coefficients {
			if strings.HasPrefix(c.Note, "separation") {
				return errors.New(c.Note)
			}
		}
	}
	nested := small.Parameters < large.Parameters && stats.Spans(large.Predictors, small.Predictors)
	for _, g := range small.groupings {
		for _, block := range g.Blocks {
			nested = nested && slices.ContainsFunc(large.groupings, func(other stats.Grouping) bool {
				return sameSplit(levelsOf(g), levelsOf(other)) &&
					slices.ContainsFunc(other.Blocks, func(b stats.Block) bool {
						return stats.Spans(b.Predictors, block.Predictors)
					})
			})
		}
	}
	if !nested {
		return errors.New("the second model must have all the terms of the first, and more")
	}
	return nil
}
