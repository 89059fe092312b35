package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// operands are random arguments for any kernel. Each slice starts at an odd
// address and ends well before its array does, so a stray write shows.
type operands struct {
	memory           []float32
	a, b, c          []float32
	coef, rows       []float32
	scalar, returned float32
}

func newOperands(units, count int) *operands {
	const gap = 3*lanes + 1
	n := Padded(units)
	rng := rand.New(rand.NewPCG(uint64(units), uint64(count)))
	o := &operands{memory: make([]float32, (3+count)*n+count+6*gap), scalar: rng.Float32()}
	for i := range o.memory {
		if rng.IntN(8) > 0 {
			o.memory[i] = rng.Float32() - 0.5
		}
	}
	rest := o.memory
	take := func(length int) []float32 {
		taken := rest[gap:][:length]
		rest = rest[gap+length:]
		return taken
	}
	o.a, o.b, o.c, o.coef, o.rows = take(n), take(n), take(n), take(count), take(count*n)
	return o
}

func TestKernelsMatchThePortablePath(t *testing.T) {
	t.Log("path:", Path())
	kernels := map[string][2]func(o *operands){
		"Combine": {
			func(o *operands) { Combine(o.a, o.b, o.coef, o.rows) },
			func(o *operands) { combineGo(o.a, o.b, o.coef, o.rows) },
		},
		"Combine in place": {
			func(o *operands) { Combine(o.a, o.a, o.coef, o.rows) },
			func(o *operands) { combineGo(o.a, slices.Clone(o.a), o.coef, o.rows) },
		},
		"Forward": {
			func(o *operands) { o.returned = Forward(o.a, o.b, o.coef, o.rows, o.c) },
			func(o *operands) { o.returned = forwardGo(o.a, o.b, o.coef, o.rows, o.c) },
		},
		"Backward": {
			func(o *operands) { Backward(o.scalar, o.a, o.b, o.c, o.coef, o.rows) },
			func(o *operands) { backwardGo(o.scalar, o.a, o.b, o.c, o.coef, o.rows) },
		},
		"Outer": {
			func(o *operands) { Outer(o.rows, o.coef, o.a) },
			func(o *operands) { outerGo(o.rows, o.coef, o.a) },
		},
		"Oja": {
			func(o *operands) { Oja(len(o.a), o.rows, o.coef, o.scalar) },
			func(o *operands) { ojaGo(len(o.a), o.rows, o.coef, o.scalar) },
		},
		"Squares": {
			func(o *operands) { Squares(o.a, o.rows) },
			func(o *operands) { squaresGo(o.a, o.rows) },
		},
		"Pull": {
			func(o *operands) { Pull(o.a, o.b, o.c) },
			func(o *operands) { pullGo(o.a, o.b, o.c) },
		},
		"Divide": {
			func(o *operands) { Divide(o.a, o.b, o.c, 1+o.scalar) },
			func(o *operands) { divideGo(o.a, o.b, o.c, 1+o.scalar) },
		},
		"Divide in place": {
			func(o *operands) { Divide(o.a, o.a, o.a, 1+o.scalar) },
			func(o *operands) { divideGo(o.a, slices.Clone(o.a), slices.Clone(o.a), 1+o.scalar) },
		},
	}
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
	for name, kernel := range kernels {
		for units := 1; units < 350; units += 7 { // every mix of block widths
			for _, count := range []int{0, 1, 2, 3, 28, 31} {
				got, want := newOperands(units, count), newOperands(units, count)
				kernel[0](got)
				kernel[1](want)
				if !near(got.returned, want.returned) || !slices.EqualFunc(got.memory, want.memory, near) {
					t.Fatalf("%s differs at %d units and %d rows", name, units, count)
				}
			}
		}
	}
}

func TestForwardKeepsNaN(t *testing.T) {
	o := newOperands(100, 3)
	o.b[41] = float32(math.NaN())
	if z := Forward(o.a, o.b, o.coef, o.rows, o.c); !math.IsNaN(float64(z)) {
		t.Errorf("got %g, which would hide divergence", z)
	}
}

func TestMismatchedLengthsNeverReachTheAssembly(t *testing.T) {
	v, short := make([]float32, 2*lanes), make([]float32, lanes)
	for name, call := range map[string]func(){
		"unpadded": func() { Pull(v[:lanes+1], v, v) },
		"Combine":  func() { Combine(v, v, short, v) },
		"Forward":  func() { Forward(v, v, nil, nil, short) },
		"Backward": func() { Backward(1, v, v, short, nil, nil) },
		"Outer":    func() { Outer(v, short, v) },
		"Oja":      func() { Oja(len(v), v, short, 1) },
		"Squares":  func() { Squares(v, short) },
		"Pull":     func() { Pull(v, v, short) },
		"Divide":   func() { Divide(v, short, v, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("accepted")
				}
			}()
			call()
		})
	}
}
