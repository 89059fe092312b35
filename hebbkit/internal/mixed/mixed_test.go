package mixed

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

type design struct {
	fixed     [][]float64
	groupings []Grouping
	response  []float64
}

// crossed simulates an unbalanced design with up to three groupings. The second is met sparsely.
func crossed(seed uint64, groupings int) design {
	const rows = 150
	random := rand.New(rand.NewPCG(seed, 1))
	normal := func() (values []float64) {
		for range rows {
			values = append(values, random.NormFloat64())
		}
		return values
	}
	levels := func(count int, blocks ...[][]float64) Grouping {
		g := Grouping{Levels: count, Blocks: blocks}
		for row := range rows {
			g.Level = append(g.Level, min(row, random.IntN(count)))
		}
		return g
	}
	ones := slices.Repeat([]float64{1}, rows)
	x := normal()
	w := normal()
	all := []Grouping{
		levels(25, [][]float64{ones, x}, [][]float64{w}),
		levels(35, [][]float64{ones, w}),
		levels(4, [][]float64{ones}),
	}
	return design{[][]float64{ones, x}, all[:groupings], normal()}
}

// somewhere returns parameters near some others.
func somewhere(x []float64) []float64 {
	random := rand.New(rand.NewPCG(7, 7))
	for i := range x {
		x[i] += 0.4 * random.NormFloat64()
	}
	return x
}

func checkGradient(t *testing.T, f deviance, x []float64) {
	t.Helper()
	got, unused := make([]float64, len(x)), make([]float64, len(x))
	f(x, got)
	value := func(x []float64) float64 { return f(x, unused) }
	want := fd.Gradient(nil, value, x, &fd.Settings{Formula: fd.Central, Step: 1e-4})
	if !floats.EqualApprox(got, want, 1e-4) {
		t.Errorf("the gradient is %.5f, and finite differences give %.5f", got, want)
	}
}

func (d design) linear() (*linear, []*grouping) {
	s, groupings := newSystem(d.groupings, d.fixed)
	s.weigh(d.fixed[0])
	residuals := make([]float64, len(d.response))
	return &linear{system: s, response: d.response, gathered: s.gather(d.response), residuals: residuals}, groupings
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	for groupings := 1; groupings <= 3; groupings++ {
		d := crossed(1, groupings)
		for _, restricted := range []bool{true, false} {
			m, _ := d.linear()
			checkGradient(t, m.deviance(restricted), somewhere(m.start()))
		}
		for row, v := range d.response {
			d.response[row] = 0.5 + math.Copysign(0.5, v)
		}
		m, _ := newLogistic(d.response, d.fixed, d.groupings)
		checkGradient(t, m.deviance, somewhere(append(m.start(), 0, 0)))
	}
}

// The textbook's likelihood uses the covariance of all the rows, which the system never builds.
func TestTheDevianceIsThatOfAMultivariateNormal(t *testing.T) {
	d := crossed(2, 3)
	m, groupings := d.linear()
	theta := somewhere(m.start())
	got := m.deviance(false)(theta, make([]float64, len(theta)))

	n := len(d.response)
	covariance := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			sum := *identity(2).at(0, min(1, j-i))
			for _, g := range groupings {
				if g.level[i] == g.level[j] {
					sigma := newMatrix(g.size, g.size).product(g.lambda, g.lambda.transposed())
					sum += bilinear(sigma.values, g.size, g.z.row(i), g.z.row(j))
				}
			}
			covariance.SetSym(i, j, sum)
		}
	}
	var root mat.Cholesky
	var weighted, information, beta, left, weightedLeft mat.Dense
	x := mat.NewDense(2, n, slices.Concat(d.fixed...)).T()
	y := mat.NewDense(n, 1, d.response)
	root.Factorize(covariance)
	mustSolve(t, root.SolveTo(&weighted, x))
	information.Mul(weighted.T(), x)
	beta.Mul(weighted.T(), y)
	mustSolve(t, beta.Solve(&information, &beta))
	left.Mul(x, &beta)
	left.Sub(y, &left)
	mustSolve(t, root.SolveTo(&weightedLeft, &left))
	squares := mat.Dot(left.ColView(0), weightedLeft.ColView(0))
	if want := root.LogDet() + float64(n)*(1+math.Log(2*math.Pi*squares/float64(n))); math.Abs(got-want) > 1e-8 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func mustSolve(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestASaddleIsLeftAndASlopeIsNoMinimum(t *testing.T) {
	valley := deviance(func(x, gradient []float64) float64 {
		gradient[0] = 4 * x[0] * (x[0]*x[0] - 1)
		return (x[0]*x[0] - 1) * (x[0]*x[0] - 1)
	})
	x := []float64{0}
	if _, err := valley.minimise(x); err != nil || math.Abs(math.Abs(x[0])-1) > 1e-6 {
		t.Errorf("from the saddle it reached %v: %v", x, err)
	}
	slope := deviance(func(x, gradient []float64) float64 {
		gradient[0] = 1
		return x[0]
	})
	if _, err := slope.minimise(x); err == nil {
		t.Errorf("a slope has a minimum at %v", x)
	}
}
