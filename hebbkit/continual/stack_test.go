package continual

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"hebbkit.local/hebbkit/internal/gemm"
)

// patchAt reads a picture of 7 × 7 × 2 that is padded by repeating its edge.
func patchAt(picture []float64, y, x, kernel int) *mat.Dense {
	var patch []float64
	for i := range kernel * kernel {
		row, column := min(6, max(0, y+i/kernel-1)), min(6, max(0, x+i%kernel-1))
		patch = append(patch, picture[2*(7*row+column):][:2]...)
	}
	return mat.NewDense(len(patch), 1, patch)
}

func TestConvolutionMatchesItsDefinition(t *testing.T) {
	for _, c := range stacks(SGD)[1:3] {
		net := mustTrainer(t, pictures(5), c).net
		v := net.stack[0].(*convolution)
		inputs := dense(fill(v.pictures.Corner(9, 98), random(1, 0, 0)))
		net.predict(9, false)
		side, filters := (10-c.Kernel)/2, c.Convolutions[0]
		want := mat.NewDense(9, side*side*filters, nil)
		want.Apply(func(e, i int, largest float64) float64 {
			for place := range 4 {
				patch := patchAt(inputs.RawRowView(e), i/filters/side*2+place/2, i/filters%side*2+place%2, c.Kernel)
				largest = max(largest, product(patch.T(), dense(v.weights)).At(0, i%filters))
			}
			return largest
		}, want)
		wantClose(t, "the pooled output", dense(net.stack[1].inputs().Corner(9, side*side*filters)), want, 1e-5)
	}
}

func TestPoolingDropsTheStatedShare(t *testing.T) {
	const n = 100_000
	ones, out := gemm.New(4, n), make([]float32, n)
	copy(ones.Data, slices.Repeat([]float32{1}, len(ones.Data)))
	pool(out, make([]uint8, n), ones, 0.5, 12345)
	if lost := 1 - float64(gemm.Dot(out, out))/n; math.Abs(lost-1.0/16) > 0.003 {
		t.Errorf("all four were dropped in %g of the windows, want 1/16", lost)
	}
}

// The published update takes the mean picture's patches one by one. α falls until P is tiny.
func TestConvolutionalProjectorIsThePublishedOne(t *testing.T) {
	c := stacks(OWM)[1]
	c.ConvolutionDecay = 1e-5
	tr := mustTrainer(t, pictures(20), c)
	labels := make([]int, 5)
	v, p := tr.net.stack[0].(*convolution), identity(8)
	const steps = 200
	for step := range steps {
		tr.showBatch(labels, tr.order)
		tr.net.gradients(labels)
		v.aim(5, float64(step)/steps)

		mean := product(mat.NewDense(1, 5, slices.Repeat([]float64{0.2}, 5)), dense(v.pictures.Corner(5, 98))).
			RawRowView(0)
		for place := range 16 {
			r := patchAt(mean, place/4*2, place%4*2, 2)
			k := product(p, r)
			p = plus(p, -1/(math.Pow(1e-5, float64(step)/steps)+product(r.T(), k).At(0, 0)), product(k, k.T()))
		}
		want := product(p, dense(v.gradient))
		wantClose(t, "the projected gradient", dense(v.aimed.full), want, 1e-5*mat.Norm(want, 2))
	}
	if room := mat.Trace(p) / 8; room > 1e-6 || math.Abs(v.room()/room-1) > 1e-6 {
		t.Errorf("the room is %g, want %g", v.room(), room)
	}
}

func TestJointClippingLimitsTheWholeProjectedStep(t *testing.T) {
	c := stacks(OWM)[1]
	c.Clip, c.Rate = 0.01, 1
	tr, labels := mustTrainer(t, pictures(5), c), make([]int, 5)
	var before []*mat.Dense
	for _, l := range tr.net.learners {
		before = append(before, dense(l.core().weights))
	}
	tr.showBatch(labels, tr.order)
	tr.net.step(labels, 0)
	length := 0.0
	for i, l := range tr.net.learners {
		length = math.Hypot(length, mat.Norm(plus(dense(l.core().weights), -1, before[i]), 2))
	}
	if math.Abs(length-0.01) > 1e-5 {
		t.Errorf("the step is %g long", length)
	}
}

func TestConvolutionalFisherSumsEachExamplesSquares(t *testing.T) {
	tr := mustTrainer(t, pictures(5), stacks(EWC)[2])
	labels := make([]int, 5)
	v := tr.net.stack[0].(*convolution)
	tr.showBatch(labels, tr.order)
	tr.net.gradients(labels)
	v.gatherFisher(5, 5) // each example's deltas have a factor of 1/5
	got, want := v.weights, times(0, dense(v.weights))
	got.Data = v.anchor.gathered
	for i := range labels {
		copy(tr.net.features(0), tr.net.features(i))
		tr.net.gradients(labels[i : i+1])
		g := dense(v.gradient)
		g.MulElem(g, g)
		want = plus(want, 0.2, g)
	}
	wantClose(t, "the mean squared gradient", dense(got), want, 1e-5*mat.Max(want))
}

func TestTheRLSGainEndsAtTheRidgeRegression(t *testing.T) {
	set := blobs(30, 7, 9)
	for _, method := range []Method{OWM, Joint} {
		c := Defaults(Disjoint, 7, method).WithRLSGain()
		c.Hidden, c.Batch = nil, 4
		tr := mustTrainer(t, set, c)
		for i := range 7 {
			if err := tr.learnTask(t.Context(), i); err != nil {
				t.Fatal(err)
			}
		}
		x, y := mat.NewDense(63, 31, slices.Repeat([]float64{1}, 63*31)), mat.NewDense(63, 7, nil)
		x.Copy(dense(gemm.Matrix{Rows: 63, Cols: 30, Stride: 30, Data: set.Train.Values}))
		for row, label := range set.Train.Labels {
			y.Set(row, label, 1)
		}
		want := product(inverse(t, plus(product(x.T(), x), c.Alpha.Last, identity(31))), x.T(), y)
		wantClose(t, string(method), dense(tr.net.last.weights), want, 1e-5)
	}
}

func TestNearestMeanMatchesItsDefinition(t *testing.T) {
	set := blobs(4, 6, 40)
	means := mat.NewDense(6, 4, nil)
	for row, label := range set.Train.Labels {
		for j, v := range set.Row(set.Train, row) {
			means.Set(label, j, means.At(label, j)+float64(v)/40)
		}
	}
	right := 0.0
	for row, label := range set.Test.Labels {
		distances := make([]float64, 6)
		for class := range distances {
			for j, v := range set.Row(set.Test, row) {
				distances[class] += (float64(v) - means.At(class, j)) * (float64(v) - means.At(class, j))
			}
		}
		if distances[label] == slices.Min(distances) {
			right++
		}
	}
	if got := mustTrain(t, set, Defaults(Disjoint, 3, NearestMean)).Accuracy(); got != right/240 || got == 1 {
		t.Errorf("accuracy %g, want %g", got, right/240)
	}
}

func TestEveryMethodRunsOnEveryStackAndResumesExactly(t *testing.T) {
	set := pictures(10)
	weights := func(e *Extractor) string { return fmt.Sprint(e.Weights) }
	plain := map[int]string{}
	for _, method := range append([]Method{SGD}, Methods()...) {
		for stack, c := range stacks(method) {
			c.Tasks, c.Epochs = map[Benchmark]int{Disjoint: 4, Questions: 2}[c.Benchmark], 3
			var saved bytes.Buffer
			whole, want, err := Resume(t.Context(), set, c, nil, nil, func(state func() *State) {
				if s := state(); len(s.Run.Fresh) == c.Tasks/2 {
					if err := gob.NewEncoder(&saved).Encode(s); err != nil {
						t.Fatal(err)
					}
				}
			})
			var state State
			err = cmp.Or(err, gob.NewDecoder(&saved).Decode(&state))
			if err != nil {
				t.Fatalf("%s on stack %d: %v", method, stack, err)
			}
			first, before := 0, state.Done
			resumed, got, err := Resume(t.Context(), set, c,
				func(done, _ int) { first = cmp.Or(first, done) }, &state, nil)
			if err != nil || first != before+1 || fmt.Sprint(resumed) != fmt.Sprint(whole) ||
				weights(got) != weights(want) {
				t.Errorf("%s on stack %d differs when it goes on from step %d: %v", method, stack, first, err)
			}
			outcome := weights(want) + fmt.Sprint(whole.Answers)
			if method == SGD {
				plain[stack] = outcome
			} else if outcome == plain[stack] {
				t.Errorf("%s on stack %d is no different from SGD", method, stack)
			}
		}
	}
}

func TestManyTasksShareTheChecks(t *testing.T) {
	c := Defaults(Disjoint, 0, NearestMean)
	c.Checks = 4
	some := mustTrain(t, blobs(8, 30, 5), c)
	c.Checks = 30
	all := mustTrain(t, blobs(8, 30, 5), c)
	if len(some.Checks) != 4 || len(all.Checks) != 30 || some.Accuracy() != all.Accuracy() ||
		some.Forgetting() != all.Forgetting() || all.Forgetting() == 0 {
		t.Errorf("%d checks give %g and %g, and %d give %g and %g",
			len(some.Checks), some.Accuracy(), some.Forgetting(), len(all.Checks), all.Accuracy(), all.Forgetting())
	}
}

// BenchmarkCIFARStep is the released step, as in bench/peers/cifar_torch.py.
func BenchmarkCIFARStep(b *testing.B) {
	set := blobs(3072, 10, 20)
	set.Side, set.Channels = 32, 3
	tr := mustTrainer(b, set, Defaults(Disjoint, 1, OWM).OnPictures())
	labels := make([]int, 64)
	for b.Loop() {
		tr.showBatch(labels, tr.order)
		tr.net.step(labels, 0.5)
	}
}

// BenchmarkShuffledStep is the released step on 784-800-800-10, with its weight penalty.
func BenchmarkShuffledStep(b *testing.B) {
	c := Defaults(Shuffled, 1, OWM)
	c.Hidden, c.Dropout, c.Rate = []int{800, 800}, 0.2, 0.1
	tr := mustTrainer(b, blobs(784, 10, 100), c)
	labels := make([]int, c.Batch)
	for b.Loop() {
		tr.showBatch(labels, tr.order)
		tr.net.step(labels, 0.5)
	}
}
