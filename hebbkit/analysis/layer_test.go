package analysis_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/task"
)

func TestDistances(t *testing.T) {
	for _, units := range []int{1, 2, 7, 60} {
		layer := irregularLayer(units)
		for i, row := range analysis.Square(analysis.Distances(layer)) {
			for j, got := range row {
				near(t, "distance", got, floats.Distance(layer[i], layer[j], 2), 1e-12)
			}
		}
	}
}

func TestRSAAgreesWithSciPy(t *testing.T) {
	grid, orthogonal, diagonal := analysis.RSA(task.Cardinal(), analysis.Distances(irregularLayer(60)))
	near(t, "grid", grid, 0.787939880341546, 1e-9)
	near(t, "orthogonal", orthogonal, 0.20751047303806117, 1e-9)
	near(t, "diagonal", diagonal, 0.0035850785807310936, 1e-9)
}

func TestRSARecognisesEachModel(t *testing.T) {
	for _, tasks := range []task.Design{task.Diagonal(), task.Grid(0, 40, 100)} {
		for k, rdm := range [][]float64{
			analysis.GridRDM(tasks), analysis.OrthogonalRDM(tasks), analysis.DiagonalRDM(tasks),
		} {
			var got, want [3]float64
			got[0], got[1], got[2] = analysis.RSA(tasks, rdm)
			want[k] = 1
			if !floats.EqualApprox(got[:], want[:], 1e-10) {
				t.Errorf("%v: %v, want %v", tasks, got, want)
			}
		}
	}
}

func TestMDSRestoresTheModelGeometries(t *testing.T) {
	tasks := task.Cardinal()
	grid, orthogonal := analysis.MDS(tasks, analysis.GridRDM(tasks)), analysis.MDS(tasks, analysis.OrthogonalRDM(tasks))
	diagonal := analysis.MDS(tasks, analysis.DiagonalRDM(tasks))
	for i := range tasks.Conditions() {
		c := task.Cardinal().At(i)
		side, x, y := float64(6*c.Task-9), float64(c.X), float64(c.Y)
		for k := range 3 {
			near(t, "grid", grid[i][k], [3]float64{side, x, y}[k], 1e-8)
			near(t, "orthogonal", orthogonal[i][k],
				[3]float64{side, x * float64(2-c.Task), y * float64(c.Task-1)}[k], 1e-8)
			near(t, "diagonal", diagonal[i][k], [3]float64{side, (x + y) / 2, (x + y) / 2}[k], 1e-8)
		}
	}
}

func TestPCA(t *testing.T) {
	// Around (10, 20): ±5 along (0.6, 0.8) and ±1 along (0.8, -0.6).
	c := analysis.PCA([][]float64{{13, 24}, {7, 16}, {10.8, 19.4}, {9.2, 20.6}})
	got := slices.Concat(c.Variances, c.Explained(), c.Axes[0], c.Axes[1], c.Scores[0], c.Scores[3])
	want := []float64{50.0 / 3, 2.0 / 3, 50.0 / 52, 2.0 / 52, 0.6, 0.8, 0.8, -0.6, 5, 0, 0, -1}
	if !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSelectivityAgreesWithSciPy(t *testing.T) {
	digits := func(units []int) (s string) {
		for _, unit := range units {
			s += string(rune('0' + unit))
		}
		return s
	}
	layer := irregularLayer(60)
	got := digits(analysis.Selectivity(task.Cardinal(), layer))
	if got != "000000000000000100000000000000000000000000000000000000000000" {
		t.Errorf("written rule: %s", got)
	}
	got = digits(analysis.ReleasedSelectivity(layer))
	if got != "012001020101020100210020010000100010000100000000001000002001" {
		t.Errorf("released rule: %s", got)
	}
}

func TestSelectivityAgreesWithExplicitRegression(t *testing.T) {
	random := seeded()
	tasks := task.Grid(0, 60, 135)
	selective := 0
	critical := distuv.StudentsT{Sigma: 1, Nu: 22}.Quantile(0.975)
	for trial := range 600 {
		own := trial%3 + 1
		dx, dy := tasks.Direction(own)
		a, b := random.NormFloat64()/2, random.NormFloat64()/4
		var h, along, across []float64
		layer := each(tasks, func(_ int, c task.Condition, x, y float64) []float64 {
			if c.Task != own {
				return []float64{0}
			}
			value := max(0, 1+a*(dx*x+dy*y)+b*(dx*y-dy*x)+random.NormFloat64())
			h, along, across = append(h, value), append(along, dx*x+dy*y), append(across, dx*y-dy*x)
			return []float64{value}
		})
		intercept, relevant := stat.LinearRegression(along, h, nil, false)
		_, irrelevant := stat.LinearRegression(across, h, nil, false)
		squares := 0.0
		for i := range h {
			residual := h[i] - intercept - relevant*along[i] - irrelevant*across[i]
			squares += residual * residual
		}
		limit, want := critical*math.Sqrt(squares/22/floats.Dot(along, along)), 0
		if math.Abs(relevant) > limit && math.Abs(irrelevant) <= limit {
			want = own
			selective++
		}
		if got := analysis.Selectivity(tasks, layer)[0]; got != want {
			t.Fatalf("unit %d: task %d, want %d", trial, got, want)
		}
	}
	if selective < 100 || selective > 500 {
		t.Errorf("%d of 600 selective units do not exercise both outcomes", selective)
	}
}

func TestSelectivityOfExactUnits(t *testing.T) {
	layer := each(task.Cardinal(), func(_ int, c task.Condition, x, y float64) []float64 {
		first, second := float64(2-c.Task), float64(c.Task-1)
		return []float64{
			first * (0.7 + 0.1*x), second * (0.7 - 0.3*y), first * (3 + y), 3 + x,
			first * 0.1, 0, first*(3+x) + 1e-6, nan,
		}
	})
	got := analysis.Selectivity(task.Cardinal(), layer)
	want := []int{1, 2, 0, 0, 0, 0, 0, 0}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadLayers(t *testing.T) {
	tasks := task.Cardinal()
	ragged := irregularLayer(3)
	broken := irregularLayer(3)
	ragged[7], broken[7][1] = nil, nan
	for _, layer := range [][][]float64{nil, ragged} {
		if analysis.Distances(layer) != nil || analysis.Selectivity(tasks, layer) != nil ||
			analysis.ReleasedSelectivity(layer) != nil || analysis.PCA(layer).Axes != nil {
			t.Error("a layer of the wrong shape gave a result")
		}
	}
	if analysis.MDS(tasks, []float64{1}) != nil || analysis.Square([]float64{1, 2}) != nil ||
		analysis.PCA(broken).Axes != nil {
		t.Error("bad input gave a result")
	}
	for _, distances := range [][]float64{nil, make([]float64, 1225), analysis.Distances(broken)} {
		grid, _, _ := analysis.RSA(tasks, distances)
		near(t, "RSA", grid, nan, 0)
	}
	near(t, "MDS of NaN", analysis.MDS(tasks, analysis.Distances(broken))[0][0], nan, 0)
	near(t, "MDS of a dead layer", analysis.MDS(tasks, make([]float64, 1225))[0][0], 0, 0)
}

func BenchmarkRSA(b *testing.B) {
	layer := irregularLayer(100)
	for b.Loop() {
		analysis.RSA(task.Cardinal(), analysis.Distances(layer))
	}
}
