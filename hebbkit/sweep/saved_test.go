package sweep_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func saved(t *testing.T, r *hebbkit.Result) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "nets.npz")
	want.NoError(t, hebbkit.Save(path, r))
	return path
}

// assorted has one of everything that a file can hold.
func assorted() *hebbkit.Result {
	small := func(settings ...hebbkit.Setting) *hebbkit.Result {
		return hebbkit.Sweep(append(settings, hebbkit.Runs(2), hebbkit.Hidden(3), hebbkit.Checkpoints(2))...)
	}
	short := hebbkit.Trials(40)
	deep := small(hebbkit.EWC, hebbkit.Sequence(2, 1), hebbkit.Layers(2), hebbkit.Rate(0.1, 0.2), short)
	return hebbkit.Join(
		deep, deep.Continue(hebbkit.Blocks(5)), deep.Silence("one", hebbkit.Where(deep.Units(), "unit", 1)),
		small(hebbkit.Hebbian, hebbkit.Order("mine", hebbkit.Head(deep.Trials(), 30))).
			Continue(hebbkit.Interleaved, hebbkit.Vanilla, short, hebbkit.Angles(0, 90, 45)),
		small(fading, hebbkit.Blocked, hebbkit.Param("decay", 0.01),
			hebbkit.Vectors("mine", exemplars(four, asItIs)), short),
		small(echoing, hebbkit.Interleaved, hebbkit.Alpha(0.5), hebbkit.SluggishAtTest, hebbkit.CueCentred, short))
}

func TestLoadedNetworksHaveIdenticalResults(t *testing.T) {
	before := assorted().AsPublished()
	after := hebbkit.Load(saved(t, hebbkit.Load(saved(t, before))))
	for name, frame := range map[string]func(*hebbkit.Result) dataframe.DataFrame{
		"settings": (*hebbkit.Result).Settings,
		"summary":  (*hebbkit.Result).Summary,
		"curves":   (*hebbkit.Result).LearningCurves,
		"weights":  (*hebbkit.Result).Weights,
		"activity": (*hebbkit.Result).Activity,
		"choices":  (*hebbkit.Result).Choices,
		"trials":   (*hebbkit.Result).Trials, "psychophysics": (*hebbkit.Result).Psychophysics,
	} {
		if expected, got := asCSV(t, frame(before)), asCSV(t, frame(after)); got != expected {
			t.Errorf("%s differ:\n%.900s\n%.900s", name, expected, got)
		}
	}
}

func TestLoadedNetworksTakePartInExperiments(t *testing.T) {
	for _, model := range []hebbkit.Model{hebbkit.Hebbian, hebbkit.SI} {
		before := hebbkit.Train(model, hebbkit.Sequence(1), hebbkit.Runs(2), hebbkit.Trials(100))
		after := hebbkit.Load(saved(t, before))
		experiments := func(r *hebbkit.Result) string {
			return asCSV(t, r.Continue(hebbkit.Sequence(2)).Choices()) + asCSV(t,
				r.Silence("s", hebbkit.Head(r.Units(), 150)).Choices()) + asCSV(t, r.Record())
		}
		if experiments(before) != experiments(after) {
			t.Errorf("%s differs once loaded", model)
		}
	}
	own := hebbkit.Train(fading, hebbkit.Blocked, hebbkit.Runs(2), hebbkit.Trials(100), hebbkit.Param("jolt_every", 30))
	loaded := hebbkit.Load(saved(t, own))
	want.Error(t, loaded.Continue(hebbkit.Blocked).Err(), "give the model to Continue")
	if asCSV(t, loaded.Continue(hebbkit.Blocked, fading).Choices()) != asCSV(t,
		own.Continue(hebbkit.Blocked).Choices()) {
		t.Error("a rule given again has lost its memory")
	}
}

// The file holds assorted(), and the tables what it gave when it was saved.
func TestNetworksOfFormat1StillOpen(t *testing.T) {
	loaded := hebbkit.Load(filepath.Join("testdata", "networks-1.npz"))
	expected := hebbkit.ReadCSV(filepath.Join("testdata", "networks-1.csv"))
	for _, column := range []string{"expected_accuracy", "cue_correlation", "rate", "layers"} {
		want.Numbers(t, loaded.Summary(), column, 1e-6, hebbkit.Numbers(expected, column)...)
	}
	want.Text(t, loaded.Summary(), "curriculum", expected.Col("curriculum").Records()...)
	want.Numbers(t, hebbkit.Aggregate(loaded.LearningCurves(), "max(trial)"), "max_trial", 0, 80)
}

func TestLoadExplainsWhatItCannotRead(t *testing.T) {
	content, err := os.ReadFile(filepath.Join("testdata", "networks-1.npz"))
	want.NoError(t, err)
	for expected, path := range map[string]string{
		"no such file":            "absent.npz",
		"which ReadCSV reads":     filepath.Join("..", "testdata", "frame-1.npz"),
		"not a valid zip":         want.File(t, "a.npz", string(content[:len(content)/2])),
		`is "hebbkit networks 2"`: want.File(t, "a.npz", string(content[:len(content)-1])+"2"),
		"damaged": want.File(t, "a.npz",
			string(bytes.Replace(content, []byte(`"hidden":3`), []byte(`"hidden":4`), 1))),
	} {
		want.Error(t, hebbkit.Load(path).Err(), expected)
	}
	want.Error(t, hebbkit.ReadCSV(filepath.Join("testdata", "networks-1.npz")).Err, "which Load reads")
	want.Error(t, hebbkit.Save(filepath.Join(t.TempDir(), "nets.csv"), assorted()), "save as .npz")
}
