package continual

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/gemm"
)

func TestProjectorIsTheClosedFormAndTheScaledRLSMatrix(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		size := 1 + rng.IntN(70)
		count := 1 + rng.IntN(90)
		alpha := 0.01 + rng.ExpFloat64()
		inputs := fill(gemm.New(count, size), rng)
		p := NewProjector(size)
		for i := range count {
			p.Absorb(inputs.Row(i), alpha)
		}
		a := dense(inputs).T()
		got := mat.NewDense(size, size, p.Values())
		closed := plus(identity(size), -1,
			product(a, inverse(t, plus(product(a.T(), a), alpha, identity(count))), a.T()))
		wantClose(t, "the closed form", got, closed, 2e-5)
		wantClose(t, "α times RLS", got, times(alpha, inverse(t, plus(product(a, a.T()), alpha, identity(size)))), 2e-5)
		wantClose(t, "symmetry", got, got.T(), 1e-6)
	}
}

// The released disjoint run: 30,000 batch means, with α falling to 0.0009 in each task.
// Pixels are pooled in fours, at about the same length, to make it quick.
func TestProjectorStaysSymmetricAndAccurateOverAFullRun(t *testing.T) {
	c := Defaults(Disjoint, 2, OWM)
	c.Hidden = []int{1}
	const size = 14*14 + 1
	set := mnist(t)
	for _, part := range []*features.Examples{&set.Train, &set.Test} {
		pooled := make([]float32, len(part.Values)/4)
		for i, v := range part.Values {
			pooled[i/56*14+i%28/2] += v / 2
		}
		part.Values = pooled
	}
	set.Width = size - 1
	tr := mustTrainer(t, set, c)
	l, labels := tr.net.learners[0].core(), make([]int, c.Batch)
	x := l.input.Corner(c.Batch, size)
	z := gemm.New(c.Batch, size)
	scaled := mat.NewDense(tr.total, size, nil) // P⁻¹ = I + Σ r·rᵀ/α
	for task, row := 0, 0; task < 2; task++ {
		tr.pool = tr.appendTraining(nil, tr.task(task))
		tr.next = len(tr.pool)
		for step := range tr.steps[task] {
			tr.showBatch(labels, tr.order)
			alpha := l.alphaAt(float64(step) / float64(tr.steps[task]))
			l.projector.absorbBatch(z, x, alpha)
			for j, v := range l.projector.mean {
				scaled.Set(row, j, float64(v)/math.Sqrt(alpha))
			}
			row++
		}
	}
	var sum mat.SymDense
	sum.SymOuterK(1, scaled.T())
	got := mat.NewDense(size, size, l.projector.Values())
	wantClose(t, "symmetry", got, got.T(), 1e-6)
	wantClose(t, "the closed form", got, inverse(t, plus(&sum, 1, identity(size))), 1e-3)

	var eigen mat.EigenSym
	eigen.Factorize(mat.NewSymDense(size, got.RawMatrix().Data), false)
	values := eigen.Values(nil)
	if values[0] < -1e-6 || values[size-1] > 1+1e-3 {
		t.Errorf("the eigenvalues run from %g to %g, outside 0 to 1", values[0], values[size-1])
	}
}

func TestCABIsTheComplementOfTheORedConceptors(t *testing.T) {
	const size, count, aperture = 9, 30, 3.0
	rng := rand.New(rand.NewPCG(2, 2))
	l := newLayer(size, 2, count, &Config{Method: CAB, FixedBias: true}, 0, 0, rng)
	eye := identity(size)
	var free []*mat.Dense // I − C of each task
	for range 2 {
		x := dense(fill(l.input.Corner(count, size), rng))
		l.gatherConceptor(count, count, aperture)
		r := times(1.0/count, product(x.T(), x))
		free = append(free, plus(eye, -1, product(r, inverse(t, plus(r, 1/(aperture*aperture), eye)))))
	}
	// Jaeger: NOT(A OR B) = NOT A AND NOT B, and A AND B = (A⁻¹ + B⁻¹ − I)⁻¹.
	want := inverse(t, plus(plus(inverse(t, free[0]), 1, inverse(t, free[1])), -1, eye))
	wantClose(t, "I − C", mat.NewDense(size, size, l.projector.Values()), want, 1e-5)
}
