package study_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/stats"
)

// testdata/make_similarity.py made the patterns, and the answers with SciPy.
func TestDistancesAndSimilaritiesAgreeWithSciPy(t *testing.T) {
	patterns, answers := hebbkit.ReadCSV("testdata/patterns.csv"), hebbkit.ReadCSV("testdata/similarity.csv")
	models := hebbkit.Distances(hebbkit.ReadCSV("testdata/models.csv"), "euclidean", "feature", "geometry")
	theirs := func(name string) []float64 { return hebbkit.Numbers(hebbkit.Where(answers, "name", name), "value") }
	for _, metric := range []string{"euclidean", "correlation", "crossvalidated"} {
		distances := hebbkit.Distances(patterns, metric, "voxel")
		want.Numbers(t, hebbkit.Where(distances, "participant", 1), "distance", 1e-9, theirs(metric)...)
		for _, method := range []string{"regression", "spearman", "kendall"} {
			compared := hebbkit.RSA(distances, models, method)
			for _, column := range []string{"coefficient", "ceiling_low", "ceiling_high"} {
				want.Numbers(t, compared, column, 1e-9, theirs(metric+" "+method+" "+column)...)
			}
		}
	}
}

// simulatedVoxels are noisy mixtures of the task and its relevant feature, which is the orthogonal geometry.
func simulatedVoxels(people int, signal float64) dataframe.DataFrame {
	const voxels = 40
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"participant", "run", "task", "x", "y"}
	for v := range voxels {
		names = append(names, fmt.Sprint("voxel", v))
	}
	table := hebbkit.NewTable(names...)
	for person := range people {
		var tuning [voxels][3]float64
		for v := range tuning {
			tuning[v] = [3]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		}
		for _, i := range random.Perm(150) {
			task, x, y := i/25%2, i/5%5-2, i%5-2
			row := []any{person, i / 50, task + 1, x, y}
			for _, own := range tuning {
				response := 6*float64(task)*own[2] + own[task]*float64([]int{x, y}[task])
				row = append(row, signal*response+3*random.NormFloat64())
			}
			table.Add(row...)
		}
	}
	return table.Frame()
}

func TestAKnownGeometryIsRecoveredFromNoisyVoxels(t *testing.T) {
	distances := hebbkit.Distances(simulatedVoxels(20, 1), "crossvalidated", "voxel")
	compared := hebbkit.RSA(distances, hebbkit.ModelRDMs(), "regression")
	means := hebbkit.Summarise(compared, "coefficient", "geometry")
	want.Text(t, means, "geometry", "grid", "orthogonal", "diagonal")
	want.Numbers(t, means, "mean", 0.06, 0, 1, 0)
	want.Text(t, hebbkit.Head(hebbkit.OneSample(compared, "coefficient", 0, "geometry"), 1),
		"counted", "20 participants")
	if r := hebbkit.Mean(compared, "r"); r < hebbkit.Mean(compared, "ceiling_low") {
		t.Errorf("the true model reaches %v, which is under the noise ceiling", r)
	}
	bars := hebbkit.PlotRSA(compared).Numbers()
	want.Text(t, bars, "geometry", "grid", "orthogonal", "diagonal", "all together", "lower ceiling", "upper ceiling")
	want.Numbers(t, bars, "n", 0, 20, 20, 20, 20, 20, 20)
}

func TestCrossValidatedDistancesOfNoiseAreZeroOnAverage(t *testing.T) {
	test := hebbkit.OneSample(hebbkit.Distances(simulatedVoxels(20, 0), "crossvalidated", "voxel"), "distance", 0)
	want.Numbers(t, test, "t", 3, 0)
}

func TestNetworksGetTheSameAnswerEitherWay(t *testing.T) {
	networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked,
		hebbkit.Runs(3), hebbkit.Trials(400), hebbkit.Hidden(10))
	named := hebbkit.Derive(networks.Activity(), "unit",
		func(r hebbkit.Row) string { return "hidden" + r.Text("unit") })
	distances := hebbkit.Distances(hebbkit.Spread(named, "unit", "activity"), "euclidean", "hidden", "run")
	want.Numbers(t, distances, "distance", 1e-9, hebbkit.Numbers(networks.RunRDMs(), "distance")...)
	compared := hebbkit.Where(hebbkit.RSA(distances, hebbkit.ModelRDMs(), "regression"), "geometry", "orthogonal")
	want.Numbers(t, compared, "coefficient", 1e-9, hebbkit.Numbers(networks.RSA(), "orthogonal")...)
	want.Numbers(t, hebbkit.RSA(networks.RDM(), networks.RDM(), "spearman"), "coefficient", 1e-12, 1)
}

func TestKendallsTauACountsTiesAsNeither(t *testing.T) {
	if got := stats.KendallA([]float64{1, 1, 2, 3}, []float64{1, 2, 4, 3}); math.Abs(got-3.0/6) > 1e-15 {
		t.Errorf("got %v", got)
	}
}

func TestGivenMatricesAreTakenAsTheyAre(t *testing.T) {
	read := func(content string) dataframe.DataFrame { return hebbkit.ReadCSV(want.File(t, "a.csv", content)) }
	given := hebbkit.Distances(read("condition,cat,dog,car\ncat,0,1,4\ndog,1,0,3\ncar,4,3,0\n"), "given", "")
	want.Numbers(t, hebbkit.Where(given, "condition", "car"), "distance", 0, 4, 3, 0)
	own := read("condition,other,distance\ncar,cat,9\ndog,car,8\ncat,dog,2\n")
	want.Numbers(t, hebbkit.RSA(given, own, "kendall"), "coefficient", 0, 1)
	want.Error(t, hebbkit.Distances(read("condition,a,b\n1,0,1\n2,5,0\n"), "given", "").Err, "and back it is")
}

func TestPatternsThatCannotBeComparedAreRefused(t *testing.T) {
	voxels := simulatedVoxels(2, 1)
	regions := hebbkit.Concat(hebbkit.Label(voxels, "region", "front"), hebbkit.Label(voxels, "region", "back"))
	apart := hebbkit.Distances(regions, "euclidean", "voxel", "region")
	models := hebbkit.ModelRDMs()
	bars := hebbkit.PlotRSA(hebbkit.RSA(apart, models, "kendall", "region")).Numbers()
	want.Numbers(t, hebbkit.Count(bars, "region"), "n", 0, 5, 5)
	want.NoError(
		t,
		hebbkit.Distances(hebbkit.Unit(hebbkit.Rename(voxels, "participant", "ppn"), "ppn"), "euclidean", "voxel").Err,
	)
	for mention, result := range map[string]dataframe.DataFrame{
		`column "region" differs`: hebbkit.Distances(regions, "euclidean", "voxel"),
		"several matrices":        hebbkit.RSA(apart, models, "kendall"),
		`column "ppn" differs`: hebbkit.Distances(hebbkit.Rename(voxels, "participant", "ppn"),
			"euclidean", "voxel"),
		"has no number":   hebbkit.Distances(hebbkit.Label(voxels, "voxel_count", 40), "correlation", "voxel"),
		"no metric":       hebbkit.Distances(voxels, "cosine", "voxel"),
		"no method":       hebbkit.RSA(apart, models, "cosine"),
		"starts with":     hebbkit.Distances(voxels, "euclidean", "sensor"),
		"only one run":    hebbkit.Distances(hebbkit.Where(voxels, "run", 0), "crossvalidated", "voxel"),
		"is absent":       hebbkit.Distances(hebbkit.Head(voxels, 299), "crossvalidated", "voxel"),
		"need the column": hebbkit.Distances(voxels.Drop("task"), "euclidean", "voxel"),
		"do not have both": hebbkit.RSA(apart,
			hebbkit.ModelRDMs(hebbkit.Angles(0, 60, 120)), "kendall", "region"),
		"lacks a distance": hebbkit.RSA(apart, hebbkit.Head(models, 100), "kendall", "region"),
	} {
		want.Error(t, result.Err, mention)
	}
}

func TestArraysAreReadByTheirAxes(t *testing.T) {
	axes := []string{"participant", "run", "condition", "voxel"}
	expected := hebbkit.Numbers(hebbkit.Distances(hebbkit.ReadCSV("testdata/patterns.csv"), "crossvalidated", "voxel"),
		"distance")
	for file, name := range map[string]string{"patterns.npy": "", "patterns.mat": "betas"} {
		patterns := hebbkit.ReadCSV("testdata/"+file, hebbkit.Format{Axes: axes, Sheet: name})
		want.Numbers(t, hebbkit.Distances(patterns, "crossvalidated", "voxel"), "distance", 1e-12, expected...)
	}
	want.Error(t, hebbkit.ReadCSV("testdata/patterns.mat", hebbkit.Format{Axes: axes}).Err, "Format.Sheet")
	want.Error(t, hebbkit.ReadCSV("testdata/patterns.npy", hebbkit.Format{Axes: axes[1:]}).Err, "[4 3 6 5]")
	want.Error(t, hebbkit.ReadCSV("testdata/patterns.npy").Err, "Format.Axes")

	each := hebbkit.ReadCSV("testdata/pattern*.npy", hebbkit.Format{Axes: axes})
	want.Numbers(t, hebbkit.Distances(each, "crossvalidated", "voxel", "file"), "distance", 1e-12, expected...)
}
