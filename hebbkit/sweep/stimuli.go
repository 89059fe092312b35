package sweep

import (
	"errors"
	"fmt"
	"math"

	"hebbkit.local/hebbkit/task"
)

// Stimuli are a setting: what trial-by-trial networks are shown.
type Stimuli struct {
	// Name stands for them in frames.
	Name string
	// Load is called for every plan, so it should remember its answer. It is nil for the blobs.
	Load func() (*task.Stimuli, error)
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

// stimulusDefaults makes other stimuli, whatever their unit, vary about 0 as much as the blobs, so that the same rates suit them.
func (p *Plan) stimulusDefaults(shown *task.Stimuli, levels task.Design) {
	if shown != nil {
		p.InputScale, p.Centring = rounded(math.Sqrt(levels.Blobs().Variance()/shown.Variance()), 3), AllCentred
		p.Rate = rounded(p.Rate*float64(task.Grid().Reach())/float64(levels.Reach()), 3) // more levels bring larger rewards
	}
}
