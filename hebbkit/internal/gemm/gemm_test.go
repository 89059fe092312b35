package gemm

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// random returns a matrix with an odd stride, whose padding is random too.
func random(rng *rand.Rand, rows, cols int) Matrix {
	stride := cols + rng.IntN(3)
	return Matrix{rows, cols, stride, randomVector(rng, (rows-1)*stride+cols)}
}

func randomVector(rng *rand.Rand, n int) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(rng.Int32()-1<<30) / (1 << 30)
	}
	return v
}

func randomFactor(rng *rand.Rand, rows, cols int) Factor {
	if rng.IntN(2) == 0 {
		return random(rng, cols, rows).T()
	}
	return random(rng, rows, cols).N()
}

func randomProduct(rng *rand.Rand, m, n, k int) product {
	return product{
		a: randomFactor(rng, m, k), b: randomFactor(rng, k, n), c: random(rng, m, n).N(),
		alpha: []float32{1, -0.3}[rng.IntN(2)], beta: []float32{0, 1, 0.9}[rng.IntN(3)],
	}
}

// with returns the memory of c after the product, and leaves p as it was.
func (p product) with(k kernel, workers int) []float32 {
	p.kernel, p.c.data = &k, slices.Clone(p.c.data)
	p.run(workers)
	return p.c.data
}

func (f Factor) at(i, j int) float64 { return float64(f.data[i*f.rowStep+j*f.colStep]) }

func TestProductsMatchTheDefinitionAtOddSizes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 150 {
		size := [3]int{1 + rng.IntN(35), 1 + rng.IntN(70), 1 + rng.IntN(35)}
		size[trial%3] += rng.IntN(2) * rng.IntN(550)
		p := randomProduct(rng, size[0], size[1], size[2])
		want := slices.Clone(p.c.data) // the padding must stay as it is
		for i := range size[0] {
			for j := range size[1] {
				sum := 0.0
				for k := range size[2] {
					sum += p.a.at(i, k) * p.b.at(k, j)
				}
				want[i*p.c.rowStep+j] = float32(float64(p.alpha)*sum + float64(p.beta)*p.c.at(i, j))
			}
		}
		for _, k := range kernels() {
			for i, got := range p.with(k, 1) {
				if !(math.Abs(float64(got-want[i])) <= 2e-7*float64(size[2]+2)) {
					t.Fatalf("%s, size %v: element %d is %g, want %g", k.name, size, i, got, want[i])
				}
			}
		}
	}
}

func TestBitsDependOnNeitherCoresNorInstructionSet(t *testing.T) {
	p := randomProduct(rand.New(rand.NewPCG(3, 4)), 213, 277, 301)
	p.alpha, p.beta = -0.3, 0.9
	for _, k := range kernels() {
		alone := p.with(k, 1)
		for _, workers := range []int{2, 7} {
			if !slices.Equal(alone, p.with(k, workers)) {
				t.Errorf("%s: %d workers give other bits than one", k.name, workers)
			}
		}
		// A recorded hash lets one architecture be compared with another.
		hash := fnv.New64a()
		_, _ = fmt.Fprint(hash, alone)
		if got := hash.Sum64(); k.name != "portable" && got != 0xf53601a2ac456355 {
			t.Errorf("%s: hash %#x differs from the other instruction sets'", k.name, got)
		}
	}
}

func TestSkippingZerosLeavesTheBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 20 {
		p := randomProduct(rng, 1+rng.IntN(50), 256+rng.IntN(200), 1+rng.IntN(600))
		p.a = random(rng, p.a.rows, p.a.cols).N()
		kept := rng.Float64() / 2
		for i := range p.a.data {
			if rng.Float64() > kept || i < p.a.cols { // the first row is empty
				p.a.data[i] = 0
			}
		}
		for _, k := range kernels() {
			dense := k
			dense.strip = nil
			if !slices.Equal(p.with(k, 2), p.with(dense, 1)) {
				t.Fatalf("%s differs on %d × %d with a share of %.2f kept", k.name, p.a.rows, p.a.cols, kept)
			}
		}
	}
}

func TestZeroBetaIgnoresWhatWasThere(t *testing.T) {
	p := randomProduct(rand.New(rand.NewPCG(5, 6)), 23, 37, 5)
	p.c = Matrix{23, 37, 37, slices.Repeat([]float32{float32(math.NaN())}, 23*37)}.N()
	p.beta = 0
	for _, k := range kernels() {
		if slices.ContainsFunc(p.with(k, 1), func(v float32) bool { return v != v }) {
			t.Errorf("%s read c", k.name)
		}
	}
}

func TestDecayEndsAtZeroWithoutDenormals(t *testing.T) {
	for _, k := range kernels() {
		c := random(rand.New(rand.NewPCG(7, 8)), 11, 33).Corner(1, 33)
		for range 64 {
			product{kernel: &k, a: New(1, 1).N(), b: New(1, 33).N(), c: c.N(), alpha: 1, beta: 0.5}.run(1)
		}
		if !slices.Equal(c.Row(0), make([]float32, 33)) {
			t.Errorf("%s left %v", k.name, c.Row(0))
		}
	}
	tiny := slices.Repeat([]float32{-1e-15}, 33)
	y := make([]float32, 33)
	Axpy(y, 1e-15, tiny)
	MulAdd(tiny, tiny, tiny, y)
	if !slices.Equal(y, make([]float32, 33)) || !slices.Equal(tiny, y) {
		t.Errorf("vector operations left %v and %v", y, tiny)
	}
}

func TestVectorOperationsMatchTheirDefinitions(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for n := range 140 {
		x, y, z := randomVector(rng, n), randomVector(rng, n), randomVector(rng, n)
		sum, fused, dot := slices.Clone(y), make([]float32, n), 0.0
		Axpy(sum, -0.7, x)
		MulAdd(fused, x, y, z)
		for i := range n {
			dot += float64(x[i]) * float64(y[i])
			if math.Abs(float64(sum[i]-(y[i]-0.7*x[i])))+math.Abs(float64(fused[i]-(x[i]*y[i]+z[i]))) > 1e-6 {
				t.Fatalf("length %d, element %d: Axpy %g, MulAdd %g", n, i, sum[i], fused[i])
			}
		}
		if got := Dot(x, y); math.Abs(float64(got)-dot) > 1e-5 {
			t.Fatalf("length %d: Dot is %g, want %g", n, got, dot)
		}
	}
}

func BenchmarkMul(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	filled := func(rows, cols int) Matrix {
		m := New(rows, cols)
		copy(m.Data, randomVector(rng, len(m.Data)))
		return m
	}
	for _, shape := range []struct {
		name string
		a, b Factor
	}{
		{"forward", filled(40, 785).N(), filled(785, 800).N()},
		{"gradient", filled(40, 785).T(), filled(40, 800).N()},
		{"backward", filled(100, 800).N(), filled(800, 800).T()},
		{"narrow", filled(784, 784).N(), filled(784, 100).N()},
		{"square", filled(800, 800).N(), filled(800, 800).N()},
	} {
		b.Run(shape.name, func(b *testing.B) {
			c := New(shape.a.rows, shape.b.cols)
			for b.Loop() {
				Mul(c, 1, shape.a, shape.b, 0.5)
			}
			b.ReportMetric(float64(2*c.Rows*c.Cols*shape.a.cols*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
		})
	}
}

func TestGatherAndTransposeMatchPlainLoops(t *testing.T) {
	for _, cols := range []int{1, 32, 70, 96, 131} {
		m := New(7, cols)
		turned := New(cols, 7)
		got := make([]float32, cols)
		for i := range 7 * cols {
			m.Row(i / cols)[i%cols] = float32(i)
		}
		got[0] = 100
		Transpose(turned, m)
		Gather(got, m, []Term{{6, 2}, {0, -1}, {6, 0.5}})
		got[0] -= 100
		for j, v := range got {
			if want := 2.5*float32(6*cols+j) - float32(j); v != want || turned.Row(j)[5] != float32(5*cols+j) {
				t.Fatalf("column %d of %d: gathered %g, want %g; transposed %v", j, cols, v, want, turned.Row(j))
			}
		}
	}
}
