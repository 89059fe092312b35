package stats_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"hebbkit.local/hebbkit/stats"
)

// Student's (1908) extra hours of sleep under two drugs.
func sleep() (a, b []float64) {
	return []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}, []float64{
		1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4,
	}
}

func TestTTestsAgreeWithSciPy(t *testing.T) {
	const sdA, sdB, gap = 1.7890096577591623, 2.1709115925935683, 0.75 - 13.7/7
	a, b := sleep()
	a, b = append(a, nan), append(b, 9)
	seven := append(b[:7:7], nan)
	for name, c := range map[string]struct {
		got  stats.Test
		want [8]float64
	}{
		"Student": {stats.Student(a, seven), [8]float64{
			-1.25567926762, 15, 0.228440423778, -3.25620439748, 0.841918683196,
			gap / math.Sqrt((9*sdA*sdA+6*sdB*sdB)/15), 10, 7}},
		"Welch": {stats.Welch(a, seven), [8]float64{
			-1.21119450166, 11.3504298916, 0.250435375786, -3.39253068914, 0.978244974854,
			gap / math.Sqrt((sdA*sdA+sdB*sdB)/2), 10, 7}},
		"paired": {stats.Paired(a, b), [8]float64{
			-4.06212768338, 9, 0.00283289019738, -2.45988576328, -0.700114236723,
			-4.06212768338 / math.Sqrt(10), 10, 10}},
		"one sample": {stats.OneSample(a, 2), [8]float64{
			-2.20951690119, 9, 0.054488167441, -0.529780413526 - 2, 2.02978041353 - 2, -1.25 / sdA, 10, 0}},
	} {
		got := [8]float64{
			c.got.T, c.got.DF, c.got.P, c.got.Low, c.got.High, c.got.D, float64(c.got.NA), float64(c.got.NB),
		}
		for i, field := range []string{"T", "DF", "P", "Low", "High", "D", "NA", "NB"} {
			near(t, name+" "+field, got[i], c.want[i], 1e-9)
		}
	}
	near(t, "a tiny p", stats.OneSample(a, -100).P, 2.822769383818776e-17, 1e-26)
	if a[0] != 0.7 || b[0] != 1.9 {
		t.Error("a test changed its input")
	}
}

func TestUndefinedTests(t *testing.T) {
	for _, c := range []struct {
		got    stats.Test
		reason string
	}{
		{stats.Student(nil, []float64{1, 2}), "no observations"},
		{stats.OneSample([]float64{nan, nan}, 0), "no observations"},
		{stats.Welch([]float64{1, nan}, []float64{1, 2}), "only one observation"},
		{stats.Student([]float64{1, 1}, []float64{2, 2}), "no variance"},
		{stats.Student([]float64{0, 1e-17, 0}, []float64{2e-16, 0}), "no variance"},
		{stats.Paired([]float64{0.1, 0.2, 0.7}, []float64{0.4, 0.5, 1}), "no variance"},
		{stats.Welch([]float64{1, math.Inf(1)}, []float64{1, 2}), "a value is not finite"},
		{
			stats.Paired([]float64{1, 2}, []float64{1, 2, 3}),
			"the two samples differ in length, so they cannot be paired",
		},
	} {
		if c.got.Undefined != c.reason {
			t.Errorf("reason %q, want %q", c.got.Undefined, c.reason)
		}
		for _, v := range []float64{c.got.T, c.got.DF, c.got.P, c.got.Low, c.got.High, c.got.D} {
			near(t, c.reason, v, nan, 0)
		}
	}
	near(t, "one constant group", stats.Welch([]float64{1, 1}, []float64{2, 4}).T, -2, 1e-12)
}

func TestDescribe(t *testing.T) {
	a, _ := sleep()
	for _, c := range []struct{ values, want []float64 }{
		{
			append(a, nan),
			[]float64{
				10, 0.75, 1.7890096577591623, 0.5657345274557276,
				-0.5297804135262318, 2.0297804135262316, 0.35, -1.6, 3.7,
			},
		},
		{[]float64{3}, []float64{1, 3, nan, nan, nan, nan, 3, 3, 3}},
		{nil, []float64{0, nan, nan, nan, nan, nan, nan, nan, nan}},
	} {
		d := stats.Describe(c.values)
		for i, got := range []float64{float64(d.N), d.Mean, d.SD, d.SEM, d.Low, d.High, d.Median, d.Min, d.Max} {
			near(t, "description", got, c.want[i], 1e-10)
		}
	}
}

func TestBootstrap(t *testing.T) {
	// Resampled sums are binomial(100, 0.5), whose central 95% runs from 40 to 60.
	coins := make([]int, 100)
	for i := range coins {
		coins[i] = i
	}
	heads := func(drawn []int) (share float64) {
		for _, coin := range drawn {
			share += float64(coin%2) / float64(len(drawn))
		}
		return share
	}
	got := stats.Bootstrap([][]int{coins}, slices.Clone[[]int], heads)
	near(t, "low", got.Low, 0.4, 0.011)
	near(t, "high", got.High, 0.6, 0.011)
	near(t, "standard error", got.SE, 0.05, 0.003)
	if again := stats.Bootstrap([][]int{coins}, slices.Clone[[]int], heads); again != got {
		t.Errorf("the same units gave %v and then %v", got, again)
	}
	alike := stats.Bootstrap([][]int{{0, 2}, {1, 3}}, slices.Clone[[]int], heads)
	near(t, "within strata that are alike", alike.SE, 0, 0)
	near(t, "one unit", stats.Bootstrap([][]int{{0}}, slices.Clone[[]int], heads).Low, nan, 0)
}

var nan = math.NaN()

// near fails unless got is within tolerance of want, or both are NaN.
func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > tolerance {
		t.Errorf("%s = %.12g, want %.12g ± %g", name, got, want, tolerance)
	}
}

func ExampleStudent() {
	test := stats.Student([]float64{4, 5, 6}, []float64{1, 2, 3})
	fmt.Printf("t(%.0f) = %.2f, p = %.3f, d = %.1f\n", test.DF, test.T, test.P, test.D)
	fmt.Println(stats.Student([]float64{1, 1}, []float64{0, 0}).Undefined)
	// Output:
	// t(4) = 3.67, p = 0.021, d = 3.0
	// no variance
}

// The plain interval is that of statsmodels, and the clustered one is that of clubSandwich.
func TestLine(t *testing.T) {
	var x, y []float64
	var alone, inFours []int
	for i := range 20 {
		x, alone, inFours = append(x, float64(i%7)), append(alone, i), append(inFours, i/4)
		y = append(y, x[i]/2+math.Sin(float64(i*i))+math.Cos(float64(i/4)))
	}
	fit, low, _ := stats.Line(x, y, alone)(5.5)
	_, _, high := stats.Line(x, y, inFours)(5.5)
	near(t, "fit", fit, 2.12246556, 1e-8)
	near(t, "low", low, 1.2890469559091482, 1e-9)
	near(t, "clustered, high", high, 3.58604932897451, 1e-9)
}
