package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// Every design is found in one way. A proposal lists the schemes by which people may have been
// rewarded, and align finds each person's. The paper's proposal is fixed, and boundaries.go learns any other.

// rewardTolerance, in aligned units, allows for rounded rewards such as 0.33 and 0.67.
const rewardTolerance = 0.05

// A scheme is a way in which a participant may have been rewarded.
type scheme struct {
	symmetry
	design task.Design
	// rewards are by aligned condition.
	rewards []float64
}

// A proposal is the schemes to choose among, with the likeliest first.
type proposal struct {
	schemes []scheme
	// sized is true if the sizes of the rewards must follow a scheme, at some scale, and not only their signs.
	sized bool
	// alike is the number of symmetries that may fit a participant who has had enough trials.
	alike int
	// learntFrom is the participant whose rewards gave the design, unless it is the paper's.
	learntFrom string
}

// papersProposal has every symmetry of both boundaries, with the paper's own rewards first.
func papersProposal() proposal {
	cardinal, diagonal := task.Cardinal(), task.Diagonal()
	unclipped := make([]float64, diagonal.Conditions())
	for i := range unclipped {
		c := diagonal.At(i)
		dx, dy := diagonal.Direction(c.Task)
		unclipped[i] = math.Round((dx*float64(c.X)+dy*float64(c.Y))*math.Sqrt2) / 2
	}
	p := proposal{sized: true, alike: 1}
	for _, s := range []scheme{
		{design: cardinal, rewards: cardinal.Rewards()},
		{design: diagonal, rewards: diagonal.Rewards()},
		{design: diagonal, rewards: unclipped},
		{design: cardinal, rewards: winOrLose(cardinal)},
		{design: diagonal, rewards: winOrLose(diagonal)},
	} {
		for _, turn := range symmetriesOf(grid) {
			p.schemes = append(p.schemes, scheme{turn, s.design, s.rewards})
		}
	}
	return p
}

// winOrLose returns rewards of ±2 that depend only on the side of the boundary.
func winOrLose(design task.Design) []float64 {
	rewards := design.Rewards()
	for i, r := range rewards {
		rewards[i] = float64(2 * cmp.Compare(r, 0))
	}
	return rewards
}

// unknown is true of a trial whose right answer the file does not tell.
func unknown(t Trial) bool { return math.IsNaN(float64(t.Reward)) }

// reward is what the scheme offers on a trial that is not yet aligned.
func (s *scheme) reward(t *Trial) float64 {
	x, y := s.apply(t.X, t.Y)
	return s.rewards[s.design.Index(task.Condition{Task: int(t.Task), X: int(x), Y: int(y)})]
}

// departs reports whether a trial's reward goes against the wanted one, of which scale is the unit.
func (p proposal) departs(t *Trial, want, scale float64) bool {
	if unknown(*t) {
		return false
	}
	if cmp.Compare(want, 0) != cmp.Compare(t.Reward, 0) {
		return true
	}
	return p.sized && want != 0 && !(math.Abs(float64(t.Reward)/scale-want) <= rewardTolerance)
}

// fits reports whether a scheme gives every trial's reward.
func (p proposal) fits(s *scheme, trials []Trial) bool {
	scale := 0.0
	for i := range trials {
		t := &trials[i]
		want := s.reward(t)
		if scale == 0 && want != 0 && !unknown(*t) {
			scale = float64(t.Reward) / want
		}
		if p.departs(t, want, scale) {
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

// align takes participants whose levels are those of a proposal, and whose rewards
// are as recorded. It undoes their counterbalancing, and rescales their rewards.
func (e *Experiment) align(p proposal) *trialError {
	type finding struct {
		*scheme
		trial int
		err   error
	}
	findings := work.Map(e.Participants, func(person Participant) (f finding) {
		f.scheme, f.trial, f.err = p.findScheme(person.Trials)
		return f
	})
	for i, f := range findings {
		if f.err == nil && !findings[0].design.Equal(f.design) {
			f.err = fmt.Errorf("of this participant and %q, one has cardinal boundaries and the other diagonal; "+
				"put the two designs in separate files", e.Participants[0].ID)
		}
		if f.err != nil {
			return e.blame(i, f.trial, f.err)
		}
		e.Design = f.design
	}
	_, _ = work.Parallel(len(findings), func(i int) (any, error) {
		p.move(findings[i].scheme, e.Participants[i].Trials)
		return nil, nil
	})
	return nil
}

// move puts trials into a scheme's frame. Rewards that need not follow its sizes keep their proportions.
func (p proposal) move(s *scheme, trials []Trial) {
	largest := float32(math.SmallestNonzeroFloat32)
	for _, t := range trials {
		if !p.sized && !unknown(t) {
			largest = max(largest, t.Reward, -t.Reward)
		}
	}
	for i := range trials {
		t := &trials[i]
		if p.sized || unknown(*t) {
			t.Reward = float32(s.reward(t))
		} else {
			t.Reward = t.Reward / largest * 2
		}
		t.X, t.Y = s.apply(t.X, t.Y)
	}
}

// findScheme returns the likeliest scheme that explains the rewards, or the trial to blame.
func (p proposal) findScheme(trials []Trial) (found *scheme, blame int, err error) {
	var turns []symmetry
	twoDesigns := false
	for i := range p.schemes {
		s := &p.schemes[i]
		if !p.fits(s, trials) {
			continue
		}
		found = cmp.Or(found, s)
		twoDesigns = twoDesigns || !s.design.Equal(found.design)
		if !slices.Contains(turns, s.symmetry) {
			turns = append(turns, s.symmetry)
		}
	}
	if found == nil {
		blame, err = p.diagnose(trials)
		return nil, blame, err
	}
	// Where the design was learnt, someone whose file tells no right answer at all is taken as it stands.
	tellsNothing := !p.sized && !slices.ContainsFunc(trials, func(t Trial) bool { return !unknown(t) })
	if (twoDesigns || len(turns) > p.alike) && !tellsNothing {
		return nil, 0, fmt.Errorf("too few different trials (%d in all) to tell from the rewards which feature "+
			"each task depends on; that takes several stimuli in two tasks, so correct the ID if it is mistyped, "+
			"or remove this participant", len(trials))
	}
	return found, 0, nil
}

var errReceived = errors.New("the reward is 0 whenever the stimulus was not accepted; " +
	"give the reward on offer for accepting, not the reward received")

// receivedOnly returns the first trial that was not accepted, if none of those has a reward, and otherwise -1.
func receivedOnly(trials []Trial) int {
	if slices.ContainsFunc(trials, func(t Trial) bool { return t.Choice != Accept && t.Reward != 0 }) {
		return -1
	}
	return slices.IndexFunc(trials, func(t Trial) bool { return t.Choice != Accept })
}

// diagnose finds the first trial that departs from the scheme that explains most.
func (p proposal) diagnose(trials []Trial) (blame int, err error) {
	if i := receivedOnly(trials); i >= 0 {
		return i, errReceived
	}
	fewest, expected := len(trials)+1, 0.0
	for _, s := range p.schemes {
		scale := s.medianScale(trials)
		first, misfits := 0, 0
		for i, t := range slices.Backward(trials) {
			if p.departs(&t, s.reward(&t), scale) {
				first = i
				misfits++
			}
		}
		if misfits > 0 && misfits < fewest {
			fewest, blame = misfits, first
			expected = scale * s.reward(&trials[first])
		}
	}
	if !p.sized {
		return blame, fmt.Errorf("however their stimuli are turned or mirrored, this goes against the tasks of "+
			"participant %q; correct it, or put the two designs in separate files", p.learntFrom)
	}
	return blame, fmt.Errorf("the reward is %v where the closest reward scheme gives %.4g (%d of %d trials differ); "+
		"rewards must be 0 on the boundary and follow x in one task and y in the other, or the two diagonals",
		trials[blame].Reward, expected, fewest, len(trials))
}

// medianScale estimates the size of a unit of reward in spite of a few wrong ones.
func (s *scheme) medianScale(trials []Trial) float64 {
	var scales []float64
	for _, t := range trials {
		if want := s.reward(&t); want*float64(t.Reward) > 0 {
			scales = append(scales, float64(t.Reward)/want)
		}
	}
	if len(scales) == 0 {
		return 1
	}
	slices.Sort(scales)
	return scales[len(scales)/2]
}
