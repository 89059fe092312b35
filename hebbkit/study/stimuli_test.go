package study_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/task"
)

// exemplars has some of each of 3 × 3 stimuli, whose two inputs are their levels plus noise.
func exemplars(count func(x, y int) int, change func(exemplar int, v float64) float64) dataframe.DataFrame {
	table := hebbkit.NewTable("x", "y", "exemplar", "a", "b")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 9 {
		x, y := i/3+1, i%3+1
		for e := range count(x, y) {
			table.Add(x, y, e, change(e, float64(x)+0.05*random.NormFloat64()),
				change(e, float64(y)+0.05*random.NormFloat64()))
		}
	}
	return table.Frame()
}

func four(int, int) int               { return 4 }
func asItIs(_ int, v float64) float64 { return v }

func onVectors(df dataframe.DataFrame, settings ...hebbkit.Setting) *hebbkit.Result {
	return hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked,
		append(settings, hebbkit.Vectors("mine", df), hebbkit.Runs(3))...)
}

func TestTheBlobsAsVectorsGiveTheSameNetworks(t *testing.T) {
	names := []string{"X", "Y"}
	for p := range task.Pixels {
		names = append(names, fmt.Sprint("p", p))
	}
	table := hebbkit.NewTable(names...)
	for index := 24; index >= 0; index-- {
		c := task.Cardinal().At(index)
		row := []any{10 * (c.X + 3), c.Y}
		for _, v := range task.Cardinal().Image(c) {
			row = append(row, v)
		}
		table.Add(row...)
	}
	if asCSV(t, onVectors(table.Frame()).Choices()) != asCSV(t,
		hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(3)).Choices()) {
		t.Error("the choices differ")
	}
}

func TestTheUnitOfOwnStimuliDoesNotMatter(t *testing.T) {
	for _, unit := range []float64{1e-4, 1, 255} {
		summary := onVectors(exemplars(four, func(_ int, v float64) float64 { return unit * (v + 40) })).Summary()
		want.Numbers(t, summary, "accuracy_task1", 0, 1, 1, 1)
		want.Numbers(t, summary, "accuracy_task2", 0, 1, 1, 1)
	}
}

func TestHeldOutExemplarsAreTestedAndNeverTrainedOn(t *testing.T) {
	honest, mirrored := onVectors(exemplars(four, asItIs)), onVectors(exemplars(four, func(e int, v float64) float64 {
		if e == 3 {
			return 4 - v
		}
		return v
	}))
	if asCSV(t, honest.Weights()) != asCSV(t, mirrored.Weights()) {
		t.Error("the held-out exemplars changed the weights")
	}
	want.Numbers(t, mirrored.Summary(), "accuracy_task1", 0, 0, 0, 0)
}

func TestAccuracyCountsEachTestExemplar(t *testing.T) {
	// Where x is 1 there are two to test, of which the second is mirrored; elsewhere there is one.
	df := exemplars(func(x, _ int) int { return 3 + 1/x }, func(e int, v float64) float64 {
		if e == 3 {
			return 4 - v
		}
		return v
	})
	df = hebbkit.Derive(hebbkit.Label(df, "Reward", 1e9), "split", func(r hebbkit.Row) string {
		return []string{"Training", "Training", "TEST", "test"}[int(r.Number("exemplar"))]
	})
	networks := onVectors(df, hebbkit.Checkpoints(2))
	want.Numbers(t, networks.Summary(), "accuracy_task1", 1e-12, 0.75, 0.75, 0.75)
	want.Numbers(t, hebbkit.Where(hebbkit.Where(networks.LearningCurves(), "trial", 10000), "task", 1),
		"accuracy", 1e-12, 0.75, 0.75, 0.75)
}

// drawn saves pictures that get redder with x and greener with y.
func drawn(t *testing.T, name func(x, y, exemplar int) string) string {
	folder := filepath.Join(t.TempDir(), "set 7")
	for i := range 18 {
		x, y, exemplar := i/6-1, i/2%3-1, i%2
		picture := image.NewNRGBA(image.Rect(0, 0, 20+exemplar, 31))
		for p := range 20 * 31 {
			picture.Set(p%20, p/20, color.NRGBA{R: uint8(128 + 100*x), G: uint8(128 + 100*y), A: 255})
		}
		var content bytes.Buffer
		want.NoError(t, png.Encode(&content, picture))
		file := filepath.Join(folder, name(x, y, exemplar))
		want.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
		want.NoError(t, os.WriteFile(file, content.Bytes(), 0o600))
	}
	want.NoError(t, os.WriteFile(filepath.Join(folder, "._x1_y1.png"), nil, 0o600))
	return folder
}

func TestPicturesGiveTheSameNetworksHoweverTheyAreNamed(t *testing.T) {
	var expected string
	for i, name := range []func(x, y, e int) string{
		func(x, y, e int) string { return fmt.Sprintf("x%d_y%d_%c.png", x, y, 'a'+e) },
		func(x, y, e int) string { return fmt.Sprintf("tree-%d-%d-%d.PNG", x+2, y+2, e) },
		func(x, y, e int) string { return fmt.Sprintf("%d Y=%d X=%d.png", e, y, x) },
		func(x, y, e int) string {
			return fmt.Sprintf("%s/%d/%d.png", []string{"train", "Test"}[e], 50*x+50, y+9)
		},
		func(x, y, e int) string {
			return fmt.Sprintf("%s/batch%d/leaf%d_branch%d.png", []string{"train_set", "test_set"}[e], e, x+2, y+2)
		},
		func(x, y, e int) string { return fmt.Sprintf("gabor_256x256_x%dy%d_%d.png", x, y, e) },
	} {
		networks := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Pictures(drawn(t, name)), hebbkit.Runs(2))
		want.Numbers(t, networks.Summary(), "accuracy_task1", 0, 1, 1)
		if got := asCSV(t, networks.Choices()); i == 0 {
			expected = got
		} else if got != expected {
			t.Errorf("%s gives other choices", name(-1, 1, 0))
		}
	}
}

func TestBadStimuliAreExplained(t *testing.T) {
	good := exemplars(four, asItIs)
	broken := drawn(t, func(x, y, e int) string { return fmt.Sprintf("x%d_y%d_%d.png", x, y, e) })
	want.NoError(t, os.WriteFile(filepath.Join(broken, "x0_y0_0.png"), []byte("a note"), 0o600))
	for expected, stimuli := range map[string]hebbkit.Stimuli{
		"nothing to train on at x = 2, y = 2": hebbkit.Vectors("v",
			exemplars(func(x, y int) int { return min(4, 4*(x*y%4)) }, asItIs)),
		"each needs at least 2": hebbkit.Vectors("v", hebbkit.Where(good, "x", 1)),
		"a is missing": hebbkit.Vectors("v",
			exemplars(four, func(int, float64) float64 { return math.NaN() })),
		"are alike": hebbkit.Vectors("v",
			exemplars(four, func(int, float64) float64 { return 1 })),
		"not train or test": hebbkit.Vectors("v", hebbkit.Label(good, "phase", "pilot")),
		`no column "c"`:     hebbkit.Vectors("v", good, "c"),
		"have no name":      {},
		"no PNG":            hebbkit.Pictures(t.TempDir()),
		"needs two numbers": hebbkit.Pictures(drawn(t,
			func(_, _, e int) string { return fmt.Sprint(e, ".png") })),
		"x0_y0_0.png": hebbkit.Pictures(broken),
	} {
		want.Error(t, hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, stimuli).Err(), expected)
	}
}
