package continual

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// Every shortcut in learn must give the step as it is published.
func TestOWMStepIsThePublishedOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		inputs, outputs, n := 1+rng.IntN(50), []int{1, 3, 40}[rng.IntN(3)], 1+rng.IntN(12)
		c := Config{
			Method: OWM, Rate: 0.2, FixedBias: rng.IntN(2) == 0, Momentum: 0.9 * float64(rng.IntN(2)),
			Clip: 10 * float64(rng.IntN(2)), Penalty: 0.1 * float64(rng.IntN(2)),
		}
		l := newLayer(inputs, outputs, n, &c, 0.9, 0.1, rng)
		w, p := dense(l.weights), identity(l.weights.Rows)
		velocity := times(0, w)
		for step := range 6 {
			fill(l.input.Corner(n, inputs), rng)
			x, progress := dense(l.input.Corner(n, l.weights.Rows)), float64(step)/6
			g := product(x.T(), dense(fill(l.delta, rng)))
			l.learn(n, progress)

			if size := mat.Norm(g, 2); c.Clip > 0 && size > c.Clip {
				g = times(c.Clip/size, g)
			}
			g = plus(g, c.Penalty/mat.Norm(w, 2), w)
			r := product(x.T(), mat.NewDense(n, 1, slices.Repeat([]float64{1 / float64(n)}, n)))
			k := product(p, r)
			p = plus(p, -1/(0.9*math.Pow(0.1, progress)+product(r.T(), k).At(0, 0)), product(k, k.T()))
			velocity = plus(product(p, g), c.Momentum, velocity)
			w = plus(w, -c.Rate, velocity)
		}
		wantClose(t, fmt.Sprintf("W of %d × %d, batch %d, %+v", inputs, outputs, n, c), dense(l.weights), w, 1e-4)
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	deep := Config{Benchmark: Disjoint, Method: SGD, Tasks: 1, Epochs: 1, Batch: 5, Rate: 1, Hidden: []int{7, 18}, Dropout: 0.25}
	gated := Config{Benchmark: Questions, Method: SGD, Epochs: 1, Batch: 5, Rate: 1, FixedBias: true, Rotator: 20, TrainEncoder: true, Context: Cued, Noise: 1}
	for _, c := range []Config{deep, gated} {
		tr, labels := mustTrainer(t, blobs(6, 4, 5), c), make([]int, 5)
		if c.Benchmark == Questions {
			fill(tr.net.last().weights, random(1, 0, 0))
		}
		tr.showBatch(labels, tr.order)
		loss := func() float64 {
			tr.net.rng = random(1, forDropout, 0)
			return tr.net.gradients(labels)
		}
		for depth, l := range tr.net.learners() {
			loss()
			x, delta := l.batch(5)
			gradient := product(dense(x).T(), dense(delta))
			numeric := times(0, gradient)
			numeric.Apply(func(i, j int, _ float64) float64 {
				const h = 5e-4
				w := &l.weights.Row(i)[j]
				defer func(old float32) { *w = old }(*w)
				*w += h
				above := loss()
				*w -= 2 * h
				return (above - loss()) / (2 * h)
			}, numeric)
			if gap := mat.Norm(plus(gradient, -1, numeric), 2) / mat.Norm(numeric, 2); !(gap < 0.01) {
				t.Errorf("%s, layer %d: the gradient is out by %.2g of its length", c.Benchmark, depth, gap)
			}
		}
	}
}

// For softmax regression the Fisher information of weight (i, j) is the mean of xᵢ²·pⱼ(1 − pⱼ).
func TestFisherInformationMatchesItsClosedForm(t *testing.T) {
	set := blobs(5, 3, 40)
	tr := mustTrainer(t, set, Config{Benchmark: Disjoint, Method: EWC, Tasks: 1, Epochs: 1, Batch: 1, Rate: 1, FixedBias: true})
	l, want, p := tr.net.last(), make([]float64, 15), make([]float32, 3)
	for row := range 120 {
		copy(tr.net.features(0), set.Row(set.Train, row))
		tr.net.forward(1, 0)
		softmax(p, tr.net.output.Row(0))
		for i := range want {
			x := set.Row(set.Train, row)[i/3]
			want[i] += float64(x*x*p[i%3]*(1-p[i%3])) / 120
		}
	}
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
		w := &l.weights.Data[0]
		for _, task := range [][2]float32{{1, 2}, {4, 1}} {
			*w, l.anchor.gathered[0] = task[0], task[1]
			l.anchor.afterTask()
		}
		for range 300 {
			l.input.Data[0], l.delta.Data[0] = 1, *w-10
			l.learn(1, 0)
		}
		if math.Abs(float64(*w)-want) > 1e-4 {
			t.Errorf("%s rests at %g, want %g", method, *w, want)
		}
	}
}

func TestSIPathIntegralAddsUpToTheFallInLoss(t *testing.T) {
	tr := mustTrainer(t, blobs(8, 4, 5), Config{Benchmark: Disjoint, Method: SI, Tasks: 1, Epochs: 1, Batch: 20, Rate: 0.02, Hidden: []int{20}})
	labels := make([]int, 20)
	tr.showBatch(labels, tr.order)
	before := tr.net.gradients(labels)
	for range 200 {
		tr.net.step(labels, 0)
	}
	fall, integral := before-tr.net.gradients(labels), 0.0
	for _, l := range tr.net.layers {
		for _, v := range l.anchor.gathered {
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
	tr, labels := mustTrainer(b, blobs(784, 10, 100), c), make([]int, c.Batch)
	for b.Loop() {
		tr.showBatch(labels, tr.order)
		tr.net.step(labels, 0.5)
	}
}
