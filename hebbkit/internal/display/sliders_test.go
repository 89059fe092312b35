package display

import (
	"strings"
	"testing"
)

func TestOnlyWholeMovesPlaceTheSliders(t *testing.T) {
	sliders := []Slider{{Name: "a", Labels: []string{"x", "y", "z"}}}
	for _, step := range [][2]string{
		{"1", "a = y"}, {"hello", "a = y"}, {"0 0", "a = y"}, {"-1", "a = y"}, {"3", "a = y"}, {"2", "a = z"},
	} {
		place(sliders, step[0])
		if Positions(sliders) != step[1] {
			t.Errorf("after %q: %s", step[0], Positions(sliders))
		}
	}
}

func TestSliderNamesStayText(t *testing.T) {
	sliders := []Slider{{Name: "</script><b>rate", Labels: []string{"1"}}}
	for _, markup := range []any{
		controlsHTML("id", sliders, ""), picture("id", Positions(sliders), nil, 1, nil).Data["text/html"],
	} {
		if strings.Contains(markup.(string), "<b>") {
			t.Errorf("the name is not escaped in %s", markup)
		}
	}
}
