package continual

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/gemm"
)

// Every shortcut in learn must give the step as it is published.
func TestOWMStepIsThePublishedOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		inputs := 1 + rng.IntN(50)
		outputs := []int{1, 3, 40}[rng.IntN(3)]
		n := 1 + rng.IntN(12)
		c := Config{
			Method: OWM, Rate: 0.2, FixedBias: rng.IntN(2) == 0, Momentum: 0.9 * float64(rng.IntN(2)),
			Clip: 10 * float64(rng.IntN(2)), Penalty: 0.1 * float64(rng.IntN(2)),
		}
		l := newLayer(inputs, outputs, n, &c, 0.9, 0.1, rng)
		l.protect(&c)
		if rng.IntN(2) == 0 { // as if it were large
			l.projector.u = gemm.New(4, l.weights.Rows)
		}
		w, p := dense(l.weights), identity(l.weights.Rows)
		velocity := times(0, w)
		l.steps = penaltyEvery - 3
		for step := range 6 {
			fill(l.input.Corner(n, inputs), rng)
			x, progress := dense(l.input.Corner(n, l.weights.Rows)), float64(step)/6
			g := product(x.T(), dense(fill(l.delta, rng)))
			l.aim(n, progress)
			l.move(1)

			if size := mat.Norm(g, 2); c.Clip > 0 && size > c.Clip {
				g = times(c.Clip/size, g)
			}
			if outputs <= n {
				g = plus(g, c.Penalty/mat.Norm(w, 2), w)
			} else if step == 2 { // a wide layer takes the penalty of many steps in one
				g = plus(g, penaltyEvery*c.Penalty/mat.Norm(w, 2), w)
			}
			r := product(x.T(), mat.NewDense(n, 1, slices.Repeat([]float64{1 / float64(n)}, n)))
			k := product(p, r)
			p = plus(p, -1/(0.9*math.Pow(0.1, progress)+product(r.T(), k).At(0, 0)), product(k, k.T()))
			velocity = plus(product(p, g), c.Momentum, velocity)
			w = plus(w, -c.Rate, velocity)
		}
		wantClose(t, fmt.Sprintf("W of %d × %d, batch %d, %+v", inputs, outputs, n, c), dense(l.weights), w, 1e-4)
	}
}

// stacks has every kind of layer above every kind that may be below it. Eight channels make a patch that is gathered.
func stacks(method Method) []Config {
	plain := Config{
		Benchmark:        Disjoint,
		Method:           method,
		Tasks:            2,
		Epochs:           1,
		Batch:            5,
		Rate:             0.05,
		Seed:             1,
		Kernel:           2,
		ConvolutionGain:  2,
		ConvolutionDecay: 0.1,
		Alpha:            ByLayer{1, 1, 1}, Decay: ByLayer{1, 1, 1}, Aperture: 3, Strength: 100, Gamma: 1, Buffer: 8,
	}
	deep, convolved, wider, gated := plain, plain, plain, plain
	deep.Hidden, deep.Dropout = []int{7, 18}, 0.25
	convolved.Convolutions = []int{8, 17}
	convolved.ConvolutionDropout = 0.2
	convolved.Hidden = []int{6}
	convolved.Momentum = 0.5
	convolved.Clip = 1
	convolved.JointClip = true
	wider.Convolutions, wider.Kernel = []int{4, 5}, 3
	gated.Benchmark = Questions
	gated.FixedBias = true
	gated.Rotator = 20
	gated.TrainEncoder = method != NearestMean
	gated.Context = Cued
	gated.Noise = 1
	gated.Rate = 0.002
	all := gated
	all.Convolutions, all.Hidden, all.Dropout = []int{3}, []int{9}, 0.25
	return []Config{deep, convolved, wider, gated, all}
}

// pictures are 7 × 7 with two channels, so that pooling drops a row.
func pictures(perClass int) *features.Set {
	set := blobs(98, 4, perClass)
	set.Side, set.Channels = 7, 2
	return set
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for stack, c := range stacks(SGD) {
		tr, labels := mustTrainer(t, pictures(5), c), make([]int, 5)
		tr.gather(0)
		if c.Benchmark == Questions {
			fill(tr.net.last.weights, random(1, 0, 0))
		}
		tr.showBatch(labels, tr.order)
		loss := func() float64 {
			tr.sources[2].Seed([32]byte{})
			return tr.net.gradients(labels)
		}
		for depth, learner := range tr.net.learners {
			loss()
			l := learner.core()
			var gradient *mat.Dense
			if _, ok := learner.(*convolution); ok {
				gradient = dense(l.gradient)
			} else {
				x, delta := l.batch(5)
				gradient = product(dense(x).T(), dense(delta))
			}
			numeric, here, kinks := times(0, gradient), loss(), 0
			numeric.Apply(func(i, j int, _ float64) float64 {
				const h = 5e-4
				w := &l.weights.Row(i)[j]
				defer func(old float32) { *w = old }(*w)
				*w += h
				above := loss()
				*w -= 2 * h
				below := loss()
				// Where a unit switches on or off within h, the two sides differ and there is no slope to find.
				if math.Abs(above-2*here+below)/h > 0.01*mat.Max(gradient)+0.001 {
					kinks++
					return gradient.At(i, j)
				}
				return (above - below) / (2 * h)
			}, numeric)
			gap := mat.Norm(plus(gradient, -1, numeric), 2) / mat.Norm(numeric, 2)
			if !(gap < 0.01) || kinks > l.weights.Rows*l.weights.Cols/3 {
				t.Errorf("stack %d, %s: the gradient is out by %.2g of its length, with %d kinks",
					stack, tr.net.names[depth], gap, kinks)
			}
		}
	}
}

// For softmax regression the Fisher information of weight (i, j) is the mean of xᵢ²·pⱼ(1 − pⱼ).
func TestFisherInformationMatchesItsClosedForm(t *testing.T) {
	set := blobs(5, 3, 40)
	tr := mustTrainer(t, set, Config{
		Benchmark: Disjoint,
		Method:    EWC,
		Tasks:     1,
		Epochs:    1,
		Batch:     1,
		Rate:      1,
		FixedBias: true,
	})
	l := tr.net.last
	want := make([]float64, 15)
	p := make([]float32, 3)
	for row := range 120 {
		copy(tr.net.features(0), set.Row(set.Train, row))
		tr.net.predict(1, false)
		softmax(p, tr.net.output.Row(0))
		for i := range want {
			x := set.Row(set.Train, row)[i/3]
			want[i] += float64(x*x*p[i%3]*(1-p[i%3])) / 120
		}
	}
	tr.gather(0)
	if err := tr.consolidate(t.Context()); err != nil {
		t.Fatal(err)
	}
	for i, got := range l.anchor.importance {
		if math.Abs(float64(got)/want[i]-1) > 0.12 { // the labels are sampled
			t.Errorf("weight %d has %g, want %g", i, got, want[i])
		}
	}
}

// One weight ends two tasks at 1 and 4, with Fisher information 2 and 1. A third
// task's loss ½(w − 10)² must then bring it to the minimum of the penalised loss.
func TestPenaltiesRestAtTheMinimumOfThePenalisedLoss(t *testing.T) {
	for method, want := range map[Method]float64{
		EWC:       (10 + 3*(2*1+1*4)) / (1 + 3*(2+1.0)),
		OnlineEWC: (10 + 3*(0.5*2+1)*4) / (1 + 3*(0.5*2+1)),
	} {
		c := Config{Method: method, Rate: 0.05, Momentum: 0.5, Strength: 3, Gamma: 0.5, FixedBias: true}
		l := newLayer(1, 1, 1, &c, 0, 0, random(1, 0, 0))
		l.protect(&c)
		w := &l.weights.Data[0]
		for _, task := range [][2]float32{{1, 2}, {4, 1}} {
			*w, l.anchor.gathered[0] = task[0], task[1]
			l.anchor.afterTask()
		}
		for range 300 {
			l.input.Data[0], l.delta.Data[0] = 1, *w-10
			l.aim(1, 0)
			l.move(1)
		}
		if math.Abs(float64(*w)-want) > 1e-4 {
			t.Errorf("%s rests at %g, want %g", method, *w, want)
		}
	}
}

func TestSIPathIntegralAddsUpToTheFallInLoss(t *testing.T) {
	tr := mustTrainer(t, blobs(8, 4, 5), Config{
		Benchmark: Disjoint,
		Method:    SI,
		Tasks:     1,
		Epochs:    1,
		Batch:     20,
		Rate:      0.02,
		Hidden:    []int{20},
	})
	labels := make([]int, 20)
	tr.showBatch(labels, tr.order)
	before := tr.net.gradients(labels)
	for range 200 {
		tr.net.step(labels, 0)
	}
	fall, integral := before-tr.net.gradients(labels), 0.0
	for _, l := range tr.net.learners {
		for _, v := range l.core().anchor.gathered {
			integral += float64(v)
		}
	}
	if fall < 0.5 || math.Abs(integral/fall-1) > 0.03 {
		t.Errorf("the integral is %g and the loss fell by %g", integral, fall)
	}
}

// BenchmarkOWMStep is the released step on 784-800-10, as in bench/owm_torch.py.
func BenchmarkOWMStep(b *testing.B) {
	c := Defaults(Disjoint, 1, OWM)
	tr := mustTrainer(b, blobs(784, 10, 100), c)
	labels := make([]int, c.Batch)
	for b.Loop() {
		tr.showBatch(labels, tr.order)
		tr.net.step(labels, 0.5)
	}
}
