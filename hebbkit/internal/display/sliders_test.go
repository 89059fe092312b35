package display

import (
	"strings"
	"testing"
)

func TestDeskKeepsTheNewestPositions(t *testing.T) {
	d := &desk{sliders: []Slider{{Name: "a", Labels: []string{"x", "y", "z"}}}, moved: make(chan struct{}, 1)}
	for _, step := range []struct {
		message, want string
		done          bool
	}{
		{"2 0 1", "a = y", false},
		{"1 0 2", "a = y", false}, // overtaken
		{"3 0", "a = y", false},
		{"4 0 -1", "a = y", false},
		{"5 0 99", "a = z", false},
		{"6 1 0", "a = x", true},
		{"7 0 1", "a = y", true},
	} {
		d.receive(step.message)
		if sliders, done := d.latest(); Positions(sliders) != step.want || done != step.done {
			t.Errorf("after %q: %s, done %t", step.message, Positions(sliders), done)
		}
	}
}

func TestSliderNamesStayText(t *testing.T) {
	page := controlsHTML("/address", []Slider{{Name: "<b>rate</b>", Labels: []string{"1"}}})
	if !strings.Contains(page, "&lt;b&gt;rate") {
		t.Errorf("the name is not escaped in %s", page)
	}
}
