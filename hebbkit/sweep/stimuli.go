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
	// Load is for public pictures, which are fetched only if they are used.
	// It is called for every plan, so it should remember its answer.
	Load func() (*task.Stimuli, error)

	shown *task.Stimuli
	err   error
}

// Shown returns stimuli that have been read. Any error is reported when they are used.
func Shown(name string, shown *task.Stimuli, err error) Stimuli {
	if err != nil {
		err = fmt.Errorf("stimuli %q: %w", name, err)
	}
	return Stimuli{Name: name, shown: shown, err: err}
}

// Blobs are the paper's stimuli.
var Blobs = Stimuli{Name: "blobs"}

// String is the name.
func (s Stimuli) String() string { return s.Name }

func (s Stimuli) option() option {
	o := stimuli.Of(s).option()
	o.err = s.err
	if s.Name == "" {
		o.err = errors.New("the stimuli have no name: use Trees, Pictures or Vectors")
	}
	return o
}

// loadStimuli returns them, or nil for the blobs, and a design with their levels.
func (p *Plan) loadStimuli() (*task.Stimuli, task.Design, error) {
	shown := p.Stimuli.shown
	if p.Stimuli.Load != nil {
		var err error
		shown, err = p.Stimuli.Load()
		if err != nil {
			return nil, task.Design{}, fmt.Errorf("stimuli %q: %w", p.Stimuli, err)
		}
	}
	if shown == nil {
		return nil, task.Grid(), nil
	}
	return shown, task.Design{X: shown.X, Y: shown.Y}, nil
}

// stimulusDefaults makes other stimuli, whatever their unit, vary about 0 as
// much as the blobs, so that the same rates suit them.
func (p *Plan) stimulusDefaults(shown *task.Stimuli, levels task.Design) {
	if shown != nil {
		p.InputScale = rounded(math.Sqrt(levels.Blobs().Variance()/shown.Variance()), 3)
		p.Centring = AllCentred
		// More levels bring larger rewards.
		p.Rate = rounded(p.Rate*float64(task.Grid().Reach())/float64(levels.Reach()), 3)
	}
}
