package mixed

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A Grouping gives each of its levels, such as people, their own effects.
type Grouping struct {
	// Level numbers each row's from 0, and there are Levels of them.
	Level  []int
	Levels int
	// Effects are correlated within each of the Blocks of predictors, and independent between them.
	// The predictors of a block should be orthogonal, with a mean square of 1.
	Blocks [][][]float64
}

// A grouping is a [Grouping] within a system.
type grouping struct {
	level  []int
	levels int
	size   int    // the number of effects that a level has
	z      matrix // a row for each row of the data
	lambda matrix
	free   [][2]int // the entries of lambda that are searched
	start  int      // of its effects, among all
	// place is where each row's level comes in its coupling to the first grouping.
	place []int32
	// The gradient of a fit is in two parts: with respect to the covariance, and with respect to lambda.
	slope, lambdaSlope matrix
}

func newGrouping(given Grouping) *grouping {
	predictors := slices.Concat(given.Blocks...)
	g := &grouping{level: given.Level, levels: given.Levels, size: len(predictors)}
	g.z = newMatrix(len(g.level), g.size)
	g.lambda = identity(g.size)
	g.slope, g.lambdaSlope = newMatrix(g.size, g.size), newMatrix(g.size, g.size)
	for j, predictor := range predictors {
		for row, value := range predictor {
			*g.z.at(row, j) = value
		}
	}
	first := 0
	for _, block := range given.Blocks {
		for i := range block {
			for j := range i + 1 {
				g.free = append(g.free, [2]int{first + i, first + j})
			}
		}
		first += len(block)
	}
	return g
}

// of returns a level's share of a vector that has an entry for every effect.
func (g *grouping) of(effects []float64, level int) []float64 {
	return effects[g.start+level*g.size:][:g.size]
}

// A firstLevel is one level of the first grouping.
type firstLevel struct {
	own matrix // its block of A
	// coupling is the rest of its rows of A. It has only the columns that its rows of data touch, in runs.
	coupling matrix
	runs     []run
	// spread is the covariance of its effects, if all the others were known: Λ(ΛᵀAΛ + I)⁻¹Λᵀ.
	spread matrix
}

// A run is some adjacent columns: from a place in a coupling, and from a column of the rest.
type run struct{ place, column, length int }

// A system holds A = ZᵀWZ for some weights W, and factorises P = ΛᵀAΛ + I. Then C = ΛP⁻¹Λᵀ is the
// covariance of the effects given the data. Fixed effects are a last grouping with one level, for which I is 0.
type system struct {
	first  *grouping
	levels []firstLevel
	others []*grouping
	// effects counts all of them. The last rest are those of the others, and the last fixed of these are not random.
	effects, rest, fixed int
	// Of the others, products is their part of A, and reduced is what is left of that without the first grouping.
	// factor is the Cholesky factor of what is left of P.
	products, reduced, factor matrix
	// logFirst is the first grouping's share of the logarithm of P's determinant.
	logFirst float64
}

// newSystem returns the groupings too, in the order in which they were given.
func newSystem(given []Grouping, fixed [][]float64) (*system, []*grouping) {
	var groupings []*grouping
	for _, g := range given {
		groupings = append(groupings, newGrouping(g))
	}
	all := slices.SortedStableFunc(slices.Values(groupings), func(a, b *grouping) int {
		return cmp.Compare(b.levels*b.size, a.levels*a.size)
	})
	if len(fixed) > 0 {
		g := newGrouping(Grouping{make([]int, len(fixed[0])), 1, [][][]float64{fixed}})
		g.free = nil
		all = append(all, g)
	}
	s := &system{first: all[0], others: all[1:], fixed: len(fixed)}
	for _, g := range all {
		g.start = s.effects
		s.effects += g.levels * g.size
	}
	s.rest = s.effects - s.first.levels*s.first.size
	s.products, s.reduced, s.factor = newMatrix(s.rest, s.rest), newMatrix(s.rest, s.rest), newMatrix(s.rest, s.rest)
	s.couple()
	return s, groupings
}

func (s *system) groupings() []*grouping { return append([]*grouping{s.first}, s.others...) }

// column is where a level of one of the others starts among the rest.
func (s *system) column(g *grouping, level int) int {
	return g.start + level*g.size - (s.effects - s.rest)
}

// couple finds the levels of the others that each level of the first meets.
func (s *system) couple() {
	rows := make([][]int, s.first.levels)
	for row, level := range s.first.level {
		rows[level] = append(rows[level], row)
	}
	for _, g := range s.others {
		g.place = make([]int32, len(g.level))
	}
	q := s.first.size
	for _, own := range rows {
		l, width := firstLevel{own: newMatrix(q, q), spread: newMatrix(q, q)}, 0
		for _, g := range s.others {
			met := g.levelsIn(own)
			for _, row := range own {
				at, _ := slices.BinarySearch(met, g.level[row])
				g.place[row] = int32(width + at*g.size)
			}
			for _, level := range met {
				l.extend(run{width, s.column(g, level), g.size})
				width += g.size
			}
		}
		l.coupling = newMatrix(q, width)
		s.levels = append(s.levels, l)
	}
}

// levelsIn returns those of some rows, in order. If they are many it returns all, since one long run is quicker.
func (g *grouping) levelsIn(rows []int) []int {
	met := make([]int, len(rows))
	for i, row := range rows {
		met[i] = g.level[row]
	}
	slices.Sort(met)
	met = slices.Compact(met)
	if 5*len(met) > g.levels {
		met = met[:0]
		for level := range g.levels {
			met = append(met, level)
		}
	}
	return met
}

func (l *firstLevel) extend(r run) {
	if last := len(l.runs) - 1; last >= 0 && l.runs[last].column+l.runs[last].length == r.column {
		l.runs[last].length += r.length
		return
	}
	l.runs = append(l.runs, r)
}

// weigh computes A.
func (s *system) weigh(weights []float64) {
	clear(s.products.values)
	for _, l := range s.levels {
		clear(l.own.values)
		clear(l.coupling.values)
	}
	for row, weight := range weights {
		l, z := &s.levels[s.first.level[row]], s.first.z.row(row)
		addOuter(l.own.values, l.own.rowStep, weight, z, z)
		for i, g := range s.others {
			own := g.z.row(row)
			addOuter(l.coupling.values[g.place[row]:], l.coupling.rowStep, weight, z, own)
			across := s.products.values[s.column(g, g.level[row])*s.rest:]
			for _, h := range s.others[i:] {
				addOuter(across[s.column(h, h.level[row]):], s.rest, weight, own, h.z.row(row))
			}
		}
	}
}

// addOuter adds weight·a·bᵀ to a matrix whose rows are a step apart.
func addOuter(to []float64, step int, weight float64, a, b []float64) {
	for i, x := range a {
		row := to[i*step:][:len(b)]
		for j, y := range b {
			row[j] += weight * x * y
		}
	}
}

// factorise takes in the groupings' present Λ, and reports whether P is positive definite within rounding.
func (s *system) factorise() bool {
	lambda, q := s.first.lambda, s.first.size
	half, block, spread := newMatrix(q, q), newMatrix(q, q), newMatrix(q, s.rest)
	s.logFirst = 0
	copy(s.reduced.values, s.products.values)
	for _, l := range s.levels {
		block.product(lambda.transposed(), half.product(l.own, lambda)).addToDiagonal(q)
		if !block.factorise() {
			return false
		}
		s.logFirst += block.logDeterminant(q)
		block.invert()
		l.spread.product(half.product(lambda, block), lambda.transposed())
		l.eliminate(s.reduced, asMatrix(spread.values, q, l.coupling.columns).product(l.spread, l.coupling))
	}
	s.reduced.mirror()
	s.sandwich(s.factor, s.reduced, matrix.transposed)
	s.factor.addToDiagonal(s.rest - s.fixed)
	return s.factor.factorise()
}

// eliminate subtracts couplingᵀ·spread from the upper triangle of the rest.
func (l firstLevel) eliminate(rest, spread matrix) {
	for i, down := range l.runs {
		for k := range down.length {
			by := l.coupling.part(0, down.place+k, spread.rows, 1).transposed()
			for j, across := range l.runs[i:] {
				if j == 0 {
					across = run{across.place + k, across.column + k, across.length - k}
				}
				to := rest.part(down.column+k, across.column, 1, across.length)
				to.addProduct(-1, by, spread.part(0, across.place, spread.rows, across.length))
			}
		}
	}
}

// timesLambda sets to, which has a row for each of the rest, to turn(Λ)·from.
func (s *system) timesLambda(to, from matrix, turn func(matrix) matrix) matrix {
	clear(to.values)
	for _, g := range s.others {
		for level := range g.levels {
			at := s.column(g, level)
			to.part(at, 0, g.size, to.columns).addProduct(1, turn(g.lambda), from.part(at, 0, g.size, to.columns))
		}
	}
	return to
}

func unturned(m matrix) matrix { return m }

// sandwich sets to turn(Λ)·middle·turn(Λ)ᵀ, for a symmetric middle.
func (s *system) sandwich(to, middle matrix, turn func(matrix) matrix) matrix {
	half := s.timesLambda(newMatrix(s.rest, s.rest), middle, turn)
	return s.timesLambda(to, half.transposed(), turn)
}

// solve returns C times a vector with an entry for each effect.
func (s *system) solve(given []float64) []float64 {
	effects, q := make([]float64, s.effects), s.first.size
	rest := slices.Clone(given[s.effects-s.rest:])
	own := make([]float64, q)
	for level, l := range s.levels {
		column(own).product(l.spread, column(s.first.of(given, level)))
		for _, r := range l.runs {
			for i, by := range own {
				floats.AddScaled(rest[r.column:][:r.length], -by, l.coupling.row(i)[r.place:][:r.length])
			}
		}
	}
	turned := s.timesLambda(newMatrix(s.rest, 1), column(rest), matrix.transposed)
	lapack64.Potrs(s.factor.upper(), blas64.General{Rows: s.rest, Cols: 1, Stride: 1, Data: turned.values})
	rest = s.timesLambda(column(effects[s.effects-s.rest:]), turned, unturned).values
	for level, l := range s.levels {
		copy(own, s.first.of(given, level))
		for _, r := range l.runs {
			for i := range own {
				own[i] -= floats.Dot(l.coupling.row(i)[r.place:][:r.length], rest[r.column:][:r.length])
			}
		}
		column(s.first.of(effects, level)).product(l.spread, column(own))
	}
	return effects
}

// predict sets a value for each row to Z times the effects.
func (s *system) predict(to, effects []float64) []float64 {
	clear(to)
	for _, g := range s.groupings() {
		for row, level := range g.level {
			own := g.of(effects, level)
			for j, z := range g.z.row(row) {
				to[row] += z * own[j]
			}
		}
	}
	return to
}

// gather returns Zᵀ times a value for each row.
func (s *system) gather(values []float64) []float64 {
	sums := make([]float64, s.effects)
	for _, g := range s.groupings() {
		for row, level := range g.level {
			own := g.of(sums, level)
			for j, z := range g.z.row(row) {
				own[j] += z * values[row]
			}
		}
	}
	return sums
}
