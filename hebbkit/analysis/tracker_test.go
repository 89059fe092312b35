package analysis

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func exampleTracker() Tracker {
	return Tracker{
		Terms: []Term{
			{Mean: 2.5, Spread: 1, Drift: 0.05, Growth: WhollyGrowing},
			{Mean: 0.4, Spread: 0.4, Drift: 0.04, Growth: GrowingMean},
			{Mean: 0.3, Spread: 0.5, Drift: 0.08},
		},
		Half: 20, Lapse: 0.02, Correlation: 0.5,
	}
}

// drifting simulates a person as a tracker imagines them, and returns their true weights on each trial.
func drifting(t Tracker, tasks, trials int, random *rand.Rand) (person History, truth [][]float64) {
	departures, practice := make([]float64, tasks*len(t.Terms)), make([]float64, tasks)
	move := func(size func(Term) float64) {
		for i, term := range t.Terms {
			shared := math.Sqrt(t.Correlation) * random.NormFloat64()
			for task := range tasks {
				departures[task*len(t.Terms)+i] += size(term) *
					(shared + math.Sqrt(1-t.Correlation)*random.NormFloat64())
			}
		}
	}
	move(func(term Term) float64 { return term.Spread })
	person.Tasks = tasks
	for trial := range trials {
		o := Observation{Task: random.IntN(tasks), Trains: trial < trials*2/3, Sign: -1}
		o.Values = []float64{float64(random.IntN(5) - 2), float64(random.IntN(5) - 2), 1}
		weights := make([]float64, len(departures))
		for i, departure := range departures {
			n := practice[i/len(t.Terms)]
			term := t.Terms[i%len(t.Terms)]
			weights[i] = map[Growth]float64{
				Steady:        term.Mean + departure,
				GrowingMean:   n/(n+t.Half)*term.Mean + departure,
				WhollyGrowing: n / (n + t.Half) * (term.Mean + departure),
			}[term.Growth]
		}
		z := floats.Dot(weights[o.Task*len(t.Terms):][:len(t.Terms)], o.Values)
		if random.Float64() < t.Lapse+(1-2*t.Lapse)/(1+math.Exp(-z)) {
			o.Sign = 1
		}
		if trial%37 == 5 {
			o.Sign = 0
		}
		if o.Trains {
			practice[o.Task]++
		}
		person.Trials, truth = append(person.Trials, o), append(truth, weights)
		move(func(term Term) float64 { return term.Drift })
	}
	return person, truth
}

func TestTheTrackersGradientMatchesFiniteDifferences(t *testing.T) {
	for _, tasks := range []int{1, 2, 3} {
		tracker := exampleTracker()
		person, _ := drifting(tracker, tasks, 150, rand.New(rand.NewPCG(1, uint64(tasks))))
		tracker.Terms = append(tracker.Terms, Term{Mean: 0.2, Growth: WhollyGrowing})
		for i := range person.Trials {
			person.Trials[i].Values = append(person.Trials[i].Values, float64(i%3-1))
		}
		likelihood := func(t Tracker) (sum float64) {
			for i, accept := range t.Predict(person) {
				sum += math.Log((&forecast{accept: accept}).chance(&person.Trials[i]))
			}
			return sum
		}
		units := []float64{1, 2, 0.5, 1}
		value, by := new(tape).gradient(tracker, person)
		if math.Abs(value-likelihood(tracker)) > 1e-9 {
			t.Errorf("%d tasks: the log-likelihood is %g, and by the predictions %g", tasks, value, likelihood(tracker))
		}
		for i, got := range tracker.slopes(by, units) {
			const nudge = 1e-5
			up, down := tracker.free(units), tracker.free(units)
			up[i], down[i] = up[i]+nudge, down[i]-nudge
			want := (likelihood(tracker.at(up, units)) - likelihood(tracker.at(down, units))) / (2 * nudge)
			if math.Abs(got-want) > 1e-6*max(1, math.Abs(want)) {
				t.Errorf("%d tasks, number %d: the slope is %g, want %g", tasks, i, got, want)
			}
		}
	}
}

func TestALaterChoiceMovesNoEarlierPrediction(t *testing.T) {
	const flipped = 100
	tracker := exampleTracker()
	person, _ := drifting(tracker, 2, 200, rand.New(rand.NewPCG(2, 2)))
	accept := tracker.Predict(person)
	weights := tracker.Weights(person)
	for i := flipped; i < len(person.Trials); i++ {
		person.Trials[i].Sign *= -1
	}
	acceptAfter := tracker.Predict(person)
	weightsAfter := tracker.Weights(person)
	for i := range person.Trials {
		same := accept[i] == acceptAfter[i] && weights[i][2].Known == weightsAfter[i][2].Known
		if same != (i <= flipped) || weights[i][2].Smoothed == weightsAfter[i][2].Smoothed {
			t.Fatalf("trial %d: the prediction went from %g to %g", i, accept[i], acceptAfter[i])
		}
	}
}

// The reference is Rauch, Tung and Striebel's smoother, which inverts each trial's covariance.
func TestSmoothingAgreesWithAnotherMethod(t *testing.T) {
	tracker := exampleTracker()
	for i := range tracker.Terms {
		tracker.Terms[i].Growth, tracker.Terms[i].Mean = Steady, 0
	}
	person, _ := drifting(tracker, 2, 60, rand.New(rand.NewPCG(3, 3)))
	f := tracker.newFilter(person)
	var predicted, updated []*mat.Dense
	var means []*mat.VecDense // each is both updated by one trial and predicted for the next
	for i := range person.Trials {
		var s forecast
		f.predict(&person.Trials[i], &s)
		px := mat.NewVecDense(f.size, f.px)
		after := mat.DenseCopyOf(mat.NewDense(f.size, f.size, f.p))
		after.RankOne(after, -s.h, px, px)
		f.learn(&person.Trials[i], &s)
		updated = append(updated, after)
		predicted = append(predicted, mat.DenseCopyOf(mat.NewDense(f.size, f.size, f.p)))
		means = append(means, mat.VecDenseCopyOf(mat.NewVecDense(f.size, f.m)))
	}
	last := len(person.Trials) - 1
	m := mat.VecDenseCopyOf(means[last])
	p := mat.DenseCopyOf(updated[last])
	weights := tracker.Weights(person)
	for trial := last - 1; trial >= 0; trial-- {
		var gain, change mat.Dense
		var shift mat.VecDense
		if err := gain.Solve(predicted[trial], updated[trial]); err != nil {
			t.Fatal(err)
		}
		m.SubVec(m, means[trial])
		shift.MulVec(gain.T(), m)
		m.AddVec(means[trial], &shift)
		p.Sub(p, predicted[trial])
		change.Product(gain.T(), p, &gain)
		p.Add(updated[trial], &change)
		for i, w := range weights[trial] {
			if math.Abs(w.Smoothed-m.AtVec(i))+math.Abs(w.SmoothedSE-math.Sqrt(p.At(i, i))) > 1e-9 {
				t.Fatalf("trial %d, weight %d: got %+v, want %g ± %g", trial, i, w, m.AtVec(i), math.Sqrt(p.At(i, i)))
			}
		}
	}
}

func TestDriftingWeightsAreRecoveredWithIntervalsThatCover(t *testing.T) {
	truth := exampleTracker()
	random := rand.New(rand.NewPCG(4, 4))
	var people []History
	var weights [][][]float64
	for range 150 {
		person, own := drifting(truth, 3, 450, random)
		people, weights = append(people, person), append(weights, own)
	}
	fitted, _ := NewTracker(people, 3, WhollyGrowing, GrowingMean, Steady).Fit(people)
	for i, term := range fitted.Terms {
		want := truth.Terms[i]
		if math.Abs(term.Mean-want.Mean) > 0.3*want.Spread+0.1*want.Mean ||
			math.Abs(math.Log(term.Spread/want.Spread)) > 0.3 || math.Abs(math.Log(term.Drift/want.Drift)) > 0.3 {
			t.Errorf("term %d is %+v, want %+v", i, term, want)
		}
	}
	var n, known, smoothed, knownError, smoothedError float64
	for p, person := range people {
		for trial, own := range fitted.Weights(person) {
			for i, w := range own {
				n++
				a, b := w.Known-weights[p][trial][i], w.Smoothed-weights[p][trial][i]
				knownError, smoothedError = knownError+a*a, smoothedError+b*b
				if math.Abs(a) <= 1.96*w.KnownSE {
					known++
				}
				if math.Abs(b) <= 1.96*w.SmoothedSE {
					smoothed++
				}
			}
		}
	}
	t.Logf("the intervals cover %.3f and %.3f", known/n, smoothed/n)
	if math.Abs(known/n-0.95) > 0.025 || math.Abs(smoothed/n-0.95) > 0.025 || smoothedError > 0.8*knownError {
		t.Errorf("95%% intervals cover %.3f and %.3f, and smoothing leaves %.2f of the squared error",
			known/n, smoothed/n, smoothedError/knownError)
	}
}

func TestAProductNeverUnderflows(t *testing.T) {
	var p Product
	want := 0.0
	for i := range 5000 {
		factor := []float64{0.3, 1e-99, 1, 1e-250, 0.9}[i%5]
		p.Times(factor)
		want += math.Log(factor)
	}
	if math.Abs(p.Log()/want-1) > 1e-12 {
		t.Errorf("got %g, want %g", p.Log(), want)
	}
}
