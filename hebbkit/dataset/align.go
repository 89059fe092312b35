package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/task"
)

// rewardTolerance, in aligned units, allows for rounded rewards such as 0.33 and 0.67.
const rewardTolerance = 0.05

// A symmetry is one of the eight ways to turn or mirror the square of stimuli.
type symmetry struct {
	swap         bool
	signX, signY int32
}

var identity = symmetry{false, 1, 1}

func allSymmetries() (all []symmetry) {
	for i := range int32(8) {
		all = append(all, symmetry{swap: i >= 4, signX: 1 - i&2, signY: 1 - 2*(i&1)})
	}
	return all
}

// unknown is true of a trial whose right answer the file does not tell.
func unknown(t Trial) bool { return math.IsNaN(float64(t.Reward)) }

func (s symmetry) apply(t Trial) Trial {
	if s.swap {
		t.X, t.Y = t.Y, t.X
	}
	t.X, t.Y = s.signX*t.X, s.signY*t.Y
	return t
}

// A scheme is a way in which a participant may have been rewarded.
type scheme struct {
	symmetry
	tasks   task.Design
	rewards []float64 // by aligned condition
}

// schemes lists every symmetry of both boundaries, with the paper's rewards first.
func schemes() []scheme {
	cardinal, diagonal := task.Cardinal(), task.Diagonal()
	unclipped := make([]float64, diagonal.Conditions())
	for i := range unclipped {
		c := diagonal.At(i)
		dx, dy := diagonal.Direction(c.Task)
		unclipped[i] = math.Round((dx*float64(c.X)+dy*float64(c.Y))*math.Sqrt2) / 2
	}
	var all []scheme
	for _, s := range []scheme{
		{tasks: cardinal, rewards: cardinal.Rewards()},
		{tasks: diagonal, rewards: diagonal.Rewards()},
		{tasks: diagonal, rewards: unclipped},
		{tasks: cardinal, rewards: winOrLose(cardinal)},
		{tasks: diagonal, rewards: winOrLose(diagonal)},
	} {
		for _, s.symmetry = range allSymmetries() {
			all = append(all, s)
		}
	}
	return all
}

// winOrLose returns rewards that depend only on the side of the boundary.
func winOrLose(tasks task.Design) []float64 {
	rewards := tasks.Rewards()
	for i, r := range rewards {
		rewards[i] = float64(tasks.Reach() * cmp.Compare(r, 0))
	}
	return rewards
}

// reward is what the scheme offers on a trial that is not yet aligned.
func (s *scheme) reward(t Trial) float64 {
	return s.rewards[s.tasks.Index(s.apply(t).Condition())]
}

// predicted reports whether the trial's reward is the wanted one, at a positive scale.
func predicted(t Trial, want, scale float64) bool {
	return math.Abs(float64(t.Reward)/scale-want) <= rewardTolerance
}

// fits reports whether one scale gives every trial's reward.
func (s *scheme) fits(trials []Trial) bool {
	scale := 0.0
	for _, t := range trials {
		want := s.reward(t)
		if unknown(t) {
			continue
		}
		if cmp.Compare(want, 0) != cmp.Compare(t.Reward, 0) {
			return false
		}
		if scale == 0 && want != 0 {
			scale = float64(t.Reward) / want
		}
		if want != 0 && !predicted(t, want, scale) {
			return false
		}
	}
	return true
}

// A trialError blames the reward of one trial, for the reader to locate in its file.
type trialError struct {
	participant, trial int
	error
}

func (e *Experiment) blame(participant, trial int, err error) *trialError {
	return &trialError{participant, trial, fmt.Errorf("participant %q: %w", e.Participants[participant].ID, err)}
}

func errTooFew(trials int) error {
	return fmt.Errorf("too few different trials (%d in all) to tell from the rewards which feature each task depends on; that takes several stimuli in two tasks, so correct the ID if it is mistyped, or remove this participant", trials)
}

var errReceived = errors.New("the reward is 0 whenever the stimulus was not accepted; give the reward on offer for accepting, not the reward received")

// receivedOnly returns the first trial that was not accepted, if none of those has a reward, and otherwise -1.
func receivedOnly(trials []Trial) int {
	if slices.ContainsFunc(trials, func(t Trial) bool { return t.Choice != Accept && t.Reward != 0 }) {
		return -1
	}
	return slices.IndexFunc(trials, func(t Trial) bool { return t.Choice != Accept })
}

// align takes participants whose levels are centred and whose rewards are as
// recorded, and moves them into the frame in which their rewards are the kit's.
func (e *Experiment) align() *trialError {
	all := schemes()
	for i, p := range e.Participants {
		s, trial, err := findScheme(all, p.Trials)
		if err == nil && i > 0 && !e.Design.Equal(s.tasks) {
			err = fmt.Errorf("of this participant and %q, one has cardinal boundaries and the other diagonal; put the two designs in separate files", e.Participants[0].ID)
		}
		if err != nil {
			return e.blame(i, trial, err)
		}
		e.Design = s.tasks
		for j, t := range p.Trials {
			t = s.apply(t)
			t.Reward = float32(s.rewards[e.Design.Index(t.Condition())])
			p.Trials[j] = t
		}
	}
	return nil
}

// findScheme returns the one frame that explains the rewards, or the trial to blame.
func findScheme(all []scheme, trials []Trial) (found scheme, blame int, err error) {
	for i := range all {
		switch s := &all[i]; {
		case !s.fits(trials):
		case found.rewards == nil:
			found = *s
		case s.symmetry != found.symmetry || !s.tasks.Equal(found.tasks):
			return found, 0, errTooFew(len(trials))
		}
	}
	if found.rewards == nil {
		blame, err = diagnose(all, trials)
	}
	return found, blame, err
}

// diagnose finds the first trial that departs from the scheme that explains most.
func diagnose(all []scheme, trials []Trial) (blame int, err error) {
	if i := receivedOnly(trials); i >= 0 {
		return i, errReceived
	}
	fewest, expected := len(trials)+1, 0.0
	for _, s := range all {
		scale := s.medianScale(trials)
		first, misfits := 0, 0
		for i, t := range slices.Backward(trials) {
			if want := s.reward(t); !unknown(t) && (!predicted(t, want, scale) || cmp.Compare(want, 0) != cmp.Compare(t.Reward, 0)) {
				first, misfits = i, misfits+1
			}
		}
		if misfits > 0 && misfits < fewest {
			fewest, blame, expected = misfits, first, scale*s.reward(trials[first])
		}
	}
	return blame, fmt.Errorf("the reward is %v where the closest reward scheme gives %.4g (%d of %d trials differ); rewards must be 0 on the boundary and follow x in one task and y in the other, or the two diagonals",
		trials[blame].Reward, expected, fewest, len(trials))
}

// medianScale estimates the size of a unit of reward in spite of a few wrong ones.
func (s *scheme) medianScale(trials []Trial) float64 {
	var scales []float64
	for _, t := range trials {
		if want := s.reward(t); want*float64(t.Reward) > 0 {
			scales = append(scales, float64(t.Reward)/want)
		}
	}
	if len(scales) == 0 {
		return 1
	}
	slices.Sort(scales)
	return scales[len(scales)/2]
}
