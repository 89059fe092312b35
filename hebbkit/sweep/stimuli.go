package sweep

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"hebbkit.local/hebbkit/task"
)

// Stimuli are a setting: what trial-by-trial networks are shown.
type Stimuli struct {
	// Name stands for them in frames.
	Name string
	// Load is called for every plan, so it should remember its answer. It is nil for the blobs.
	Load func() (*task.Stimuli, error)
	// Trees marks the pictures that have defaults of their own.
	Trees bool
}

// Blobs are the paper's stimuli.
var Blobs = Stimuli{Name: "blobs"}

// String is the name.
func (s Stimuli) String() string { return s.Name }

func (s Stimuli) option() option {
	o := stimuli.Of(s).option()
	if s.Name == "" {
		o.err = errors.New("the stimuli have no name: use Trees, Pictures or Vectors")
	}
	return o
}

// loadStimuli returns them, or nil for the blobs, and a design with their levels.
func (p *Plan) loadStimuli() (*task.Stimuli, task.Design, error) {
	if p.Stimuli.Load == nil {
		return nil, task.Grid(), nil
	}
	shown, err := p.Stimuli.Load()
	if err != nil {
		return nil, task.Design{}, fmt.Errorf("stimuli %q: %w", p.Stimuli, err)
	}
	return shown, task.Design{X: shown.X, Y: shown.Y}, nil
}

// stimulusDefaults overrides the model's defaults, which are for the blobs.
func (p *Plan) stimulusDefaults(shown *task.Stimuli, levels task.Design) {
	switch {
	case p.Stimuli.Trees:
		p.Layers, p.Trials, p.ReadoutSD, p.Centring, p.Temperature = 2, 2500, 0.01, AllCentred, 1
		p.CueScale, p.Rate, p.Eta = 2, 0.05, 0.003
	case shown != nil:
		// Whatever their unit, the user's stimuli then vary as much as the blobs, and suit the same rates.
		scale := math.Sqrt(levels.Blobs().Variance() / shown.Variance())
		p.InputScale, _ = strconv.ParseFloat(strconv.FormatFloat(scale, 'g', 3, 64), 64) // of its own output
		p.Centring = AllCentred
	}
}
