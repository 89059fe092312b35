package study

import (
	"fmt"
	"path/filepath"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/sweep"
)

// Pictures returns the stimuli in a folder, under the folder's name.
func Pictures(folder string) sweep.Stimuli {
	shown, err := dataset.Pictures(folder)
	return sweep.Shown(filepath.Base(folder), shown, err)
}

// Vectors returns the stimuli in a frame with a row for each exemplar.
func Vectors(name string, df dataframe.DataFrame, inputs ...string) sweep.Stimuli {
	shown, err := dataset.Vectors(df, inputs)
	return sweep.Shown(name, shown, err)
}

// PlotStimuli draws the first exemplar of each stimulus at its levels of x and y.
func PlotStimuli(settings ...sweep.Setting) chart.Chart {
	p, err := onePlan(settings)
	if err == nil && p.Network.Shown().Side == 0 {
		err = fmt.Errorf("the stimuli %q are no pictures", p.Stimuli)
	}
	if err != nil {
		return Plot(frame.Failed(err))
	}
	s := p.Network.Shown()
	pixels := frame.NewTable("x", "y", "intensity")
	size, middle := 0.9/float64(s.Side), float64(s.Side-1)/2
	channels, drawn := s.Width()/(s.Side*s.Side), -1
	for _, e := range s.Exemplars[:s.Trained()] {
		if e.Stimulus == drawn {
			continue
		}
		drawn = e.Stimulus
		c := p.Network.Design.At(drawn)
		for pixel := range s.Side * s.Side {
			right, up := float64(pixel%s.Side)-middle, float64(pixel/s.Side)-middle
			if p.Network.Stimuli != nil { // A picture's first row is its top.
				up = -up
			}
			intensity := stats.Mean(e.Values[pixel*channels:][:channels])
			pixels.Add(float64(c.X)+size*right, float64(c.Y)+size*up, intensity)
		}
	}
	c := Plot(pixels.Frame()).Heatmap("x", "y", "intensity").Grey()
	if p.Network.Stimuli == nil {
		return c.ValueRange(0, 1)
	}
	return c
}
