package mixed

import "gonum.org/v1/gonum/floats"

// An inverse holds the parts of C that gradients need.
type inverse struct {
	rest matrix
	// For each level of the first grouping, own is its block of C.
	// across is its rows of C, in the columns of its coupling.
	own, across []matrix
}

// differentiate sets the groupings' slopes to the gradient of log|P|. For a covariance, that is the sum of its levels'
// blocks of A − ACA. P is taken without its last few rows and columns, which are those of the fixed effects or none.
func (s *system) differentiate(without int) inverse {
	kept := s.rest - without
	inner := newMatrix(s.rest, s.rest)
	for i := range kept {
		copy(inner.row(i)[:kept], s.factor.row(i))
	}
	inner.part(0, 0, kept, kept).invert()
	c := inverse{rest: s.sandwich(newMatrix(s.rest, s.rest), inner, unturned)}
	s.differentiateOthers(inner)
	s.differentiateFirst(&c)
	return c
}

// differentiateOthers uses that (A − ACA)·Λ is A·Λ·P⁻¹, whose blocks on the diagonal are cheap.
// So it leaves their slopes at 0, and sets the gradient with respect to Λ itself.
func (s *system) differentiateOthers(inner matrix) {
	half := s.timesLambda(newMatrix(s.rest, s.rest), inner, unturned)
	for _, g := range s.others {
		clear(g.slope.values)
		clear(g.lambdaSlope.values)
		for level := range g.levels {
			at := s.column(g, level)
			g.lambdaSlope.addProduct(2, s.reduced.part(at, 0, g.size, s.rest), half.part(0, at, s.rest, g.size))
		}
	}
}

func (s *system) differentiateFirst(c *inverse) {
	g, q := s.first, s.first.size
	passed, through, half, left := newMatrix(q, s.rest), newMatrix(q, q), newMatrix(q, q), newMatrix(q, q)
	clear(g.slope.values)
	for _, l := range s.levels {
		// through is coupling·C·couplingᵀ, the doubt about the other effects as it reaches this level.
		passed := l.pass(asMatrix(passed.values, q, l.coupling.columns), c.rest)
		through.product(passed, l.coupling.transposed())

		clear(left.values)
		left.addProduct(-1, l.own, l.spread).addToDiagonal(q)
		g.slope.addProduct(1, left, l.own)
		g.slope.addProduct(-1, half.product(left, through), left.transposed())

		own := newMatrix(q, q).addProduct(1, half.product(l.spread, through), l.spread)
		floats.Add(own.values, l.spread.values)
		c.own = append(c.own, own)
		c.across = append(c.across, newMatrix(q, passed.columns).addProduct(-1, l.spread, passed))
	}
}

// pass sets to the coupling times a matrix over the rest, in the coupling's columns.
func (l firstLevel) pass(to, rest matrix) matrix {
	clear(to.values)
	for _, down := range l.runs {
		by := l.coupling.part(0, down.place, to.rows, down.length)
		for _, across := range l.runs {
			block := rest.part(down.column, across.column, down.length, across.length)
			to.part(0, across.place, to.rows, across.length).addProduct(1, by, block)
		}
	}
	return to
}

// leverage is z·C·zᵀ for one row z of Z.
func (s *system) leverage(c *inverse, row int) float64 {
	level, z := s.first.level[row], s.first.z.row(row)
	sum := bilinear(c.own[level].values, len(z), z, z)
	for _, g := range s.others {
		own := g.z.row(row)
		sum += 2 * bilinear(c.across[level].values[g.place[row]:], c.across[level].rowStep, z, own)
		across := c.rest.values[s.column(g, g.level[row])*s.rest:]
		for _, h := range s.others {
			sum += bilinear(across[s.column(h, h.level[row]):], s.rest, own, h.z.row(row))
		}
	}
	return sum
}

// bilinear is aᵀ·m·b, for a matrix whose rows are a step apart.
func bilinear(m []float64, step int, a, b []float64) (sum float64) {
	for i, x := range a {
		row := m[i*step:][:len(b)]
		for j, y := range b {
			sum += x * row[j] * y
		}
	}
	return sum
}

// addSlopes adds to each grouping's the sum over its levels of scale·(a·bᵀ + b·aᵀ)/2.
func (s *system) addSlopes(scale float64, a, b []float64) {
	for _, g := range s.groupings() {
		for level := range g.levels {
			addOuter(g.slope.values, g.size, scale/2, g.of(a, level), g.of(b, level))
			addOuter(g.slope.values, g.size, scale/2, g.of(b, level), g.of(a, level))
		}
	}
}

// start returns the entries of Λ with which a search begins, those of the identity.
func (s *system) start() (theta []float64) {
	for _, g := range s.groupings() {
		for _, entry := range g.free {
			theta = append(theta, *identity(g.size).at(entry[0], entry[1]))
		}
	}
	return theta
}

// set puts the first of some values in Λ, and returns the others.
func (s *system) set(theta []float64) []float64 {
	for _, g := range s.groupings() {
		for _, entry := range g.free {
			*g.lambda.at(entry[0], entry[1]), theta = theta[0], theta[1:]
		}
	}
	return theta
}

// report puts the gradient with respect to the entries of Λ at the start of a slice, and returns the rest of it.
func (s *system) report(gradient []float64) []float64 {
	for _, g := range s.groupings() {
		slope := newMatrix(g.size, g.size).addProduct(2, g.slope, g.lambda)
		floats.Add(slope.values, g.lambdaSlope.values)
		for _, entry := range g.free {
			gradient[0], gradient = *slope.at(entry[0], entry[1]), gradient[1:]
		}
	}
	return gradient
}
