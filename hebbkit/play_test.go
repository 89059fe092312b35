package hebbkit

import (
	"slices"
	"strings"
	"testing"
)

func TestPlayDrawsTheStartingValuesOutsideJupyterLab(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var drawn [][]float64
	draw := func(values []float64) Figure {
		drawn = append(drawn, values)
		return PlotNetwork()
	}
	if err := play(draw, []Slider{{"α", 0.9, Steps(0, 0.95, 20)}, {"n", 2, []float64{1, 2}}}); err != nil {
		t.Fatal(err)
	}
	if len(drawn) != 1 || !slices.Equal(drawn[0], []float64{0.9, 2}) {
		t.Errorf("drew %v", drawn)
	}
	err := play(draw, []Slider{{"n", 3, []float64{1, 2}}})
	if err == nil || !strings.Contains(err.Error(), "not among its values") {
		t.Errorf("a start off the slider gave %v", err)
	}
}

func TestAFailedDrawingDoesNotEndTheProgram(t *testing.T) {
	diverging := Train(Hebbian, Blocked, Eta(1000), Runs(1))
	for expected, draw := range map[string]func([]float64) Figure{
		"diverged":     func([]float64) Figure { return diverging.PlotChoices() },
		"lower Rate":   func([]float64) Figure { return PlotGating(int(Mean(diverging.Summary(), "selective"))) },
		"out of range": func(values []float64) Figure { return PlotGating(int(values[3])) },
	} {
		if _, _, err := redraw(draw, nil); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("want an error with %q, got %v", expected, err)
		}
	}
}

// Outside JupyterLab the starting values are drawn once, and the picture's file is named on standard error.
func ExamplePlay() {
	Play(func(values []float64) Figure {
		return Train(Hebbian, Interleaved, Alpha(values[0]), Runs(4)).PlotChoices()
	}, Slider{Name: "α", Start: 0.9, Values: Steps(0, 0.95, 20)})
	// Output: α = 0.9
}
