package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// A link says how a model's predictors bear on its response.
type link struct {
	name  string
	plain func(stats.Model) stats.Fit
	mixed func(stats.Model, []stats.Grouping) (stats.MixedFit, error)
	// effect names the column for the size of an estimate.
	effect string
	size   func(m stats.Model, predictor int, estimate float64) float64
}

var (
	linearLink   = link{"linear", stats.Model.Linear, stats.Model.LinearMixed, "beta", standardised}
	logisticLink = link{"logistic", stats.Model.Logistic, stats.Model.LogisticMixed, "odds_ratio", oddsRatio}
)

func standardised(m stats.Model, predictor int, estimate float64) float64 {
	if sd := stat.StdDev(m.Predictors[predictor], nil); sd > 0 {
		return estimate * sd / stat.StdDev(m.Response, nil)
	}
	return math.NaN()
}

func oddsRatio(_ stats.Model, _ int, estimate float64) float64 { return math.Exp(estimate) }

// A regression is a formula that is ready to be fitted to any rows of its frame.
type regression struct {
	formula
	link
	text  string
	units Units
}

// Regress fits one of R's formulas by least squares, or with random terms by REML.
// The details are at hebbkit.Regress.
func (k Convention) Regress(df dataframe.DataFrame, model string, by ...string) dataframe.DataFrame {
	r, err := k.regression(df, model, by)
	if err != nil {
		return Failed(err)
	}
	r.link = linearLink
	return r.tabulate(df, by)
}

// Logistic is [Convention.Regress] for the log odds of a response of 0 and 1.
func (k Convention) Logistic(df dataframe.DataFrame, model string, by ...string) dataframe.DataFrame {
	r, err := readRegression(df, model)
	if err != nil {
		return Failed(err)
	}
	if r.link.name != logisticLink.name {
		return Failed(fmt.Errorf("%s must be 0 or 1, or true or false, but has %s; say which value is 1 with Recode",
			r.response.Name, listValues(r.response, "")))
	}
	r, err = k.prepare(r, df, by)
	if err != nil {
		return Failed(err)
	}
	return r.tabulate(df, by)
}

// measured returns a response that must be numbers or booleans.
func (f formula) measured() ([]float64, error) {
	if f.response.Numeric() {
		return f.response.Numbers, nil
	}
	return Numbers(From(f.response), f.response.Name)
}

func (f formula) isBinary() bool {
	values, err := f.measured()
	return err == nil && !slices.ContainsFunc(values, func(v float64) bool {
		return v != 0 && v != 1 && !math.IsNaN(v)
	})
}

// readRegression makes it logistic if the response is only ever 0 or 1, and otherwise linear.
func readRegression(df dataframe.DataFrame, model string) (r regression, err error) {
	r.text, r.link = model, linearLink
	r.formula, err = parseFormula(df, model)
	if err == nil && r.isBinary() {
		r.link = logisticLink
	}
	return r, err
}

func (k Convention) regression(df dataframe.DataFrame, model string, by []string) (regression, error) {
	r, err := readRegression(df, model)
	if err != nil {
		return r, err
	}
	return k.prepare(r, df, by)
}

// prepare gives a regression its response as numbers, and its units.
func (k Convention) prepare(r regression, df dataframe.DataFrame, by []string) (_ regression, err error) {
	r.response.Numbers, err = r.measured()
	if err != nil {
		return r, err
	}
	q := r.question(by)
	r.units, err = k.Units(df, q)
	if err != nil || r.random == nil {
		return r, err
	}
	return r, k.checkGroupsAreApart(df, q.Compared, r.units)
}

// A problem is a regression in some rows, which have all its variables.
type problem struct {
	design
	stats.Model
	fixed     []designColumn
	learners  coding
	groupings []stats.Grouping
}

func (r regression) pose(rows []int) (p problem, err error) {
	p.design, p.learners = r.design(rows), r.units.encode(rows)
	p.fixed, err = p.predictors(r.terms)
	if err != nil {
		return p, err
	}
	p.Response = At(r.response.Numbers, rows)
	p.Names, p.Predictors = namesAndValues(p.fixed)
	if r.units.of != nil && p.learners.count < len(rows) {
		p.Clusters = p.learners.numbers()
	}
	p.groupings, err = p.gatherGroupings(r.units)
	return p, err
}

func (c coding) numbers() []int { return work.Each(c.of, func(code int32) int { return int(code) }) }

// A fitted is a problem with its solution.
type fitted struct {
	problem
	stats.MixedFit
	// note is true of the whole fit.
	note, counted string
}

func (r regression) fit(rows []int) (f fitted, err error) {
	if len(rows) == 0 {
		return f, fmt.Errorf("%s: %s", r.text, noRows)
	}
	f.problem, err = r.pose(rows)
	if err != nil {
		return f, err
	}
	if r.random == nil {
		f.Fit = r.plain(f.Model)
		f.counted = r.units.Counted(f.learners.count)
		return f, nil
	}
	f.MixedFit, err = r.mixed(f.Model, f.groupings)
	if err != nil {
		return f, fmt.Errorf("%s: %w", r.text, err)
	}
	f.note, f.counted = f.caveats(r.units), f.countLevels()
	return f, nil
}

const noRows = "no row has all the variables"

func (r regression) tabulate(df dataframe.DataFrame, by []string) dataframe.DataFrame {
	if r.random != nil {
		return r.tabulateMixed(df, by)
	}
	columns := slices.Concat(coefficientColumns, []string{r.effect, "r2", "n", "learners", "note", countedColumn})
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		rows = r.complete(rows)
		if len(rows) == 0 {
			nan := math.NaN()
			add(append(coefficientValues("", onlyEstimate(nan)), nan, nan, 0, 0, noRows, r.units.Counted(0))...)
			return nil
		}
		f, err := r.fit(rows)
		for j, c := range f.Coefficients {
			add(append(coefficientValues(f.Names[j], c),
				r.size(f.Model, j, c.Estimate), f.R2, len(rows),
				f.learners.count, cmp.Or(c.Note, f.note), f.counted)...)
		}
		return err
	})
}

var coefficientColumns = []string{"term", "estimate", "se", "ci_low", "ci_high", "t", "df", "p"}

func coefficientValues(term string, c stats.Coefficient) []any {
	return []any{term, c.Estimate, c.SE, c.Low, c.High, c.T, c.DF, c.P}
}

func onlyEstimate(estimate float64) stats.Coefficient {
	nan := math.NaN()
	return stats.Coefficient{Estimate: estimate, SE: nan, Low: nan, High: nan, T: nan, DF: nan, P: nan}
}
