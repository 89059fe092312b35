package stats

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/mixed"
	"hebbkit.local/hebbkit/internal/work"
)

// A Grouping gives each of its levels, such as people or items, their own effects.
type Grouping struct {
	Name string
	// Levels numbers each row's from 0.
	Levels []int
	// Effects are correlated within a block, and independent between blocks.
	Blocks []Block
}

// A Block has predictors whose effects vary from level to level.
type Block struct {
	Names      []string
	Predictors [][]float64
}

// A MixedFit is a [Fit] with random effects. Its LogLikelihood is that of maximum likelihood, so that models
// with other fixed terms can be compared by it. It has no R2.
type MixedFit struct {
	Fit
	// Blocks has those of each grouping.
	Blocks [][]RandomEffects
	// A linear model has the standard deviation of a row, and the criterion that its estimates minimise.
	Residual, REML float64
}

// RandomEffects are the estimates for one [Block].
type RandomEffects struct {
	Names      []string
	Covariance *mat.SymDense
	// ByLevel has each level's likeliest departure from the fixed effects.
	ByLevel [][]float64
	// Needless are the effects that do not vary, or only in step with earlier ones. They make the fit singular.
	Needless []string
}

// Limits on the size of a mixed model. The effects of the grouping that has the most are not counted in the first.
const (
	mostCrossedEffects = 4000
	mostEffectsOfLevel = 20
)

// LinearMixed fits the model with random effects by REML. Its tests have Satterthwaite's degrees of freedom.
func (m Model) LinearMixed(groupings []Grouping) (MixedFit, error) {
	p, err := m.newMixed(groupings)
	if err != nil {
		return MixedFit{}, err
	}
	for i, g := range p.groupings {
		if effects := g.Levels * len(slices.Concat(g.Blocks...)); effects >= len(m.Response) {
			return MixedFit{}, fmt.Errorf(
				"%s has %d random effects for %d rows, so they cannot be told from the residuals; "+
					"leave out a random slope, or use the single trials", groupings[i].Name, effects, len(m.Response),
			)
		}
	}
	// What least squares leaves is fitted, so that a large mean costs no precision.
	weights, residuals := p.fit.basis.project(m.Response)
	if floats.Dot(residuals, residuals) <= 1e-24*floats.Dot(m.Response, m.Response) {
		return MixedFit{}, errors.New("the fixed terms explain every row exactly, so there is no variance to share out")
	}
	found, err := mixed.Linear(residuals, p.fixed, p.groupings)
	if err != nil {
		return MixedFit{}, explain(err)
	}
	floats.AddScaled(weights, p.scale, found.Fixed)
	fit := p.conclude(found, weights)
	fit.Parameters++
	fit.Residual, fit.REML = found.Residual, found.Restricted
	for place := range weights { // the criterion depends on the units of the predictors
		fit.REML -= 2 * math.Log(p.scale*fit.basis.inverse.At(place, place))
	}
	return fit, nil
}

// LogisticMixed fits the model with random effects by Laplace's approximation. Its tests are Wald's.
func (m Model) LogisticMixed(groupings []Grouping) (MixedFit, error) {
	p, err := m.newMixed(groupings)
	if err != nil {
		return MixedFit{}, err
	}
	m.Clusters = nil
	plain := m.Logistic()
	for _, j := range plain.basis.kept {
		if c := plain.Coefficients[j]; math.IsNaN(c.Estimate) {
			return MixedFit{}, fmt.Errorf("%s. A mixed model needs them all: "+
				"leave those terms out, or merge rare levels", c.Note)
		}
	}
	floats.Scale(1/p.scale, plain.weights)
	found, err := mixed.Logistic(m.Response, p.fixed, plain.weights, p.groupings)
	if err != nil {
		return MixedFit{}, explain(err)
	}
	// Beyond this, the log odds of most levels are past any that a computer's numbers tell from certainty.
	const widest = 30
	for i, g := range found.Groupings {
		if g.Root.Norm(2) > widest {
			return MixedFit{}, fmt.Errorf(
				"%w: the effects of %s grow without bound, as they do when its levels' responses "+
					"can be predicted perfectly", mixed.ErrNoMinimum, groupings[i].Name,
			)
		}
	}
	floats.Scale(p.scale, found.Fixed)
	return p.conclude(found, found.Fixed), nil
}

func explain(err error) error {
	return fmt.Errorf("%w; try fewer random slopes, or write || to leave out their correlations", err)
}

// A mixedProblem has the predictors made orthogonal, which the search needs and which does not change the model.
type mixedProblem struct {
	given     []Grouping
	fit       Fit
	scale     float64 // the length of a predictor with a mean square of 1
	fixed     [][]float64
	groupings []mixed.Grouping
	bases     [][]*basis // of each grouping's blocks
}

func (m Model) newMixed(groupings []Grouping) (*mixedProblem, error) {
	b, fit := m.start()
	if len(b.q) == 0 || len(b.q) >= len(m.Response) {
		return nil, errors.New("a mixed model needs a fixed term, and more rows than fixed terms")
	}
	p := &mixedProblem{given: groupings, fit: fit, scale: math.Sqrt(float64(len(m.Response)))}
	p.fixed = p.scaled(b)
	var sizes []float64
	for _, g := range groupings {
		own := mixed.Grouping{Level: g.Levels, Levels: slices.Max(g.Levels) + 1}
		if err := g.check(own.Levels); err != nil {
			return nil, err
		}
		bases := work.Each(g.Blocks, func(block Block) *basis { return newBasis(block.Predictors) })
		own.Blocks = work.Each(bases, p.scaled)
		p.groupings, p.bases = append(p.groupings, own), append(p.bases, bases)
		sizes = append(sizes, float64(own.Levels*len(slices.Concat(own.Blocks...))))
	}
	crossed := floats.Sum(sizes) - floats.Max(sizes)
	if crossed > mostCrossedEffects {
		return nil, fmt.Errorf("beside the largest grouping there are %.0f random effects, and the limit is %d",
			crossed, mostCrossedEffects)
	}
	rest := crossed + float64(len(b.q))
	coupled := min(floats.Max(sizes)*rest, 5*mostEffectsOfLevel*mostEffectsOfLevel*float64(len(m.Response)))
	return p, memory.Check("the mixed model", 8*(9*rest*rest+2*coupled), "use fewer random terms")
}

func (p *mixedProblem) scaled(b *basis) [][]float64 {
	return work.Each(b.q, func(q []float64) []float64 { return floats.ScaleTo(make([]float64, len(q)), p.scale, q) })
}

func (g Grouping) check(levels int) error {
	var all Block
	for _, block := range g.Blocks {
		all.Names, all.Predictors = append(all.Names, block.Names...), append(all.Predictors, block.Predictors...)
	}
	if levels < 2 {
		return fmt.Errorf("%s has only one level in these rows, so nothing can vary with it", g.Name)
	}
	if len(all.Names) > mostEffectsOfLevel {
		return fmt.Errorf("%s has %d random effects, and the limit is %d", g.Name, len(all.Names), mostEffectsOfLevel)
	}
	b := newBasis(all.Predictors)
	for j, name := range all.Names {
		if b.partners[j] != nil {
			return fmt.Errorf("the random effect %s of %s repeats the others; leave it out", name, g.Name)
		}
		if j > 0 && len(all.Names) > 1 && !g.variesWithinALevel(all.Predictors[j], levels) &&
			isConstant(all.Predictors[0]) {
			return fmt.Errorf("%s never varies within one %s, so it can have no random slope there", name, g.Name)
		}
	}
	return nil
}

func isConstant(values []float64) bool { return floats.Min(values) == floats.Max(values) }

func (g Grouping) variesWithinALevel(values []float64, levels int) bool {
	seen := slices.Repeat([]float64{math.NaN()}, levels)
	for row, level := range g.Levels {
		if !math.IsNaN(seen[level]) && seen[level] != values[row] {
			return true
		}
		seen[level] = values[row]
	}
	return false
}

type mixedErrors struct {
	found mixed.Fit
	scale float64
}

func (e mixedErrors) of(direction []float64) (se, df float64, why string) {
	along := mat.NewVecDense(len(direction), direction)
	return e.scale * math.Sqrt(mat.Inner(along, e.found.Covariance, along)), e.found.DF(direction), ""
}

func (p *mixedProblem) conclude(found mixed.Fit, weights []float64) MixedFit {
	fit := MixedFit{Fit: p.fit, Residual: math.NaN(), REML: math.NaN()}
	fit.LogLikelihood, fit.Parameters = -found.Deviance/2, len(weights)
	fit.conclude(weights, mixedErrors{found, p.scale})
	for i, g := range p.given {
		var blocks []RandomEffects
		first := 0
		for j, block := range g.Blocks {
			size := len(block.Names)
			blocks = append(blocks, p.restore(block, p.bases[i][j], found.Groupings[i], first, 1e-4*found.Residual))
			fit.Parameters += size * (size + 1) / 2
			first += size
		}
		fit.Blocks = append(fit.Blocks, blocks)
	}
	return fit
}

// restore gives a block's estimates the units of its own predictors. They start at a place in the grouping's.
// An effect is needless if what it adds to the earlier ones moves a typical row by less than is negligible.
func (p *mixedProblem) restore(
	block Block, b *basis, found mixed.Effects, first int, negligible float64,
) RandomEffects {
	size := len(block.Names)
	var back, root mat.Dense
	back.Scale(p.scale, b.inverse)
	root.Mul(&back, found.Root.Slice(first, first+size, first, first+size))
	r := RandomEffects{Names: block.Names, Covariance: mat.NewSymDense(size, nil)}
	r.Covariance.SymOuterK(1, &root)
	for _, effects := range found.ByLevel {
		own := mat.NewVecDense(size, nil)
		own.MulVec(&back, mat.NewVecDense(size, effects[first:first+size]))
		r.ByLevel = append(r.ByLevel, own.RawVector().Data)
	}
	var earlier [][]float64
	for j, name := range block.Names {
		_, added := newBasis(earlier).project(root.RawRowView(j))
		if norm(added)*b.lengths[j]/p.scale < negligible {
			r.Needless = append(r.Needless, name)
		} else {
			earlier = append(earlier, root.RawRowView(j))
		}
	}
	return r
}

// Singular says which random effects to leave out, and is empty if all are needed.
func (f MixedFit) Singular(groupings []Grouping) string {
	var needless []string
	for i, blocks := range f.Blocks {
		for _, block := range blocks {
			for _, name := range block.Needless {
				needless = append(needless, name+" | "+groupings[i].Name)
			}
		}
	}
	if needless == nil {
		return ""
	}
	return "singular fit: leave out the random effect " + strings.Join(needless, " and ") +
		", which has no variance of its own"
}
