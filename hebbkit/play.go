package hebbkit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/internal/display"
)

// A Slider offers a choice among Values, of which Start must be one.
type Slider struct {
	Name   string
	Start  float64
	Values []float64
}

// Play shows sliders above a figure, and calls draw again whenever one moves.
// draw gets the sliders' values in their order. If it fails, its error takes
// the figure's place and the sliders go on working.
//
// The cell runs until the reader presses Done, runs another cell or leaves the
// page. Anywhere but in JupyterLab, Play shows the figure for the
// starting values and returns.
func Play(draw func(values []float64) Figure, sliders ...Slider) { report(play(draw, sliders)) }

// playing makes an error inside draw end that drawing instead of the program.
var playing atomic.Bool

func play(draw func([]float64) Figure, sliders []Slider) error {
	if draw == nil || len(sliders) == 0 {
		return errors.New("to play, give a function that draws and at least one slider")
	}
	controls := make([]display.Slider, len(sliders))
	for i, s := range sliders {
		controls[i] = display.Slider{Name: s.Name, At: slices.Index(s.Values, s.Start)}
		if controls[i].At < 0 {
			return fmt.Errorf("slider %q starts at %v, which is not among its values %v", s.Name, s.Start, s.Values)
		}
		for _, v := range s.Values {
			controls[i].Labels = append(controls[i].Labels, strconv.FormatFloat(v, 'g', 6, 64))
		}
	}
	valuesAt := func(controls []display.Slider) []float64 {
		values := make([]float64, len(sliders))
		for i, control := range controls {
			values[i] = sliders[i].Values[control.At]
		}
		return values
	}
	if !display.InLab() {
		Show(display.Positions(controls))
		return showFigure(draw(valuesAt(controls)))
	}
	return display.Play(controls,
		func(moved []display.Slider) ([]byte, int, error) { return redraw(draw, valuesAt(moved)) })
}

func redraw(draw func([]float64) Figure, values []float64) (png []byte, width int, err error) {
	playing.Store(true)
	defer func() {
		playing.Store(false)
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return chart.Screen(draw(values))
}
