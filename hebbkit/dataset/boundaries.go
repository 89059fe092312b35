package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/task"
)

// In a design of the user's own, a task's boundary is any straight line through a
// point that all tasks share. Only the signs of the rewards must follow it.

// A lesson is the first trial in each condition that tells a participant's reward.
type lesson struct {
	Trial
	at int // among their trials
}

func lessonsOf(p Participant) (lessons []lesson, blame int, err error) {
	first := map[task.Condition]float32{}
	for i, t := range p.Trials {
		reward, seen := first[t.Condition()]
		switch {
		case unknown(t):
		case !seen:
			first[t.Condition()], lessons = t.Reward, append(lessons, lesson{t, i})
		case math.Abs(float64(t.Reward-reward)) > rewardTolerance*math.Abs(float64(reward)):
			if rejected := receivedOnly(p.Trials); rejected >= 0 {
				return nil, rejected, errReceived
			}
			return nil, i, fmt.Errorf("this gives %v, where an earlier trial with the same task and levels gives %v; correct it, or map the column that names the task", t.Reward, reward)
		}
	}
	return lessons, 0, nil
}

// A frame puts trials, whose X and Y count levels from 0, among a design's stimuli.
type frame struct {
	task.Design
	symmetry
}

func (f frame) place(t Trial) Trial {
	t.X, t.Y = int32(f.X[t.X]), int32(f.Y[t.Y])
	return f.apply(t)
}

// misfits returns the lessons of a task whose reward is on the wrong side of a boundary, up to a limit.
func (f frame) misfits(lessons []lesson, number int, angle float64, limit int) (wrong []lesson) {
	one := f.Design
	one.Angles = []float64{angle}
	dx, dy := one.Direction(1)
	for _, l := range lessons {
		if int(l.Task) != number {
			continue
		}
		t := f.place(l.Trial)
		projection := dx*f.Level(int(t.X)) + dy*f.Level(int(t.Y))
		if math.Abs(projection) < 1e-9 {
			projection = 0
		}
		if cmp.Compare(projection, 0) != cmp.Compare(t.Reward, 0) {
			if wrong = append(wrong, l); len(wrong) == limit {
				break
			}
		}
	}
	return wrong
}

var compass = []float64{0, 90, 180, 270, 45, 135, 225, 315}

// obliques lists the other directions worth trying: that in which the rewards grow,
// then those whose boundary runs through a stimulus, or midway between two.
func (f frame) obliques(lessons []lesson, number int) []float64 {
	var xx, xy, yy, xr, yr, largest float64
	for _, l := range lessons {
		largest = max(largest, math.Abs(float64(l.Reward)))
	}
	var through []float64
	for _, l := range lessons {
		t := f.place(l.Trial)
		if x, y, r := float64(t.X), float64(t.Y), float64(t.Reward); int(t.Task) == number {
			angle := math.Atan2(y, x) * 180 / math.Pi
			through = append(through, math.Mod(angle+450, 360), math.Mod(angle+270, 360))
			if math.Abs(r) < largest { // the largest may be clipped
				xx, xy, yy, xr, yr = xx+x*x, xy+x*y, yy+y*y, xr+x*r, yr+y*r
			}
		}
	}
	slices.Sort(through)
	angles := []float64{math.Mod(math.Round(1e3*(math.Atan2(xx*yr-xy*xr, yy*xr-xy*yr)*180/math.Pi+360)), 360e3) / 1e3}
	for i, angle := range through {
		angles = append(angles, math.Mod(angle+math.Mod(through[(i+1)%len(through)]-angle+360, 360)/2, 360))
	}
	return append(angles, through...)
}

// explain returns the frame's angles, with those that are NaN found if the lessons tell of them.
func (f frame) explain(lessons []lesson, oblique bool) (angles []float64, ok bool) {
	angles = slices.Clone(f.Angles)
	for i, angle := range angles {
		fits := func(angle float64) bool { return f.misfits(lessons, i+1, angle, 1) == nil }
		if !slices.ContainsFunc(lessons, func(l lesson) bool { return int(l.Task) == i+1 }) {
			continue
		}
		candidates := []float64{angle}
		if math.IsNaN(angle) {
			if candidates = compass; oblique && !slices.ContainsFunc(compass, fits) {
				candidates = f.obliques(lessons, i+1)
			}
		}
		at := slices.IndexFunc(candidates, fits)
		if at < 0 {
			return nil, false
		}
		angles[i] = candidates[at]
	}
	return angles, true
}

// findStimuli places the boundaries' common point so that someone's rewards are explained.
func findStimuli(tasks int, xs, ys []float64, lessons []lesson) (f frame, ok bool) {
	var likeliest frame
	for i, x := range centres(xs) {
		for j, y := range centres(ys) {
			f = frame{stimuliAt(measured(xs, x), measured(ys, y)), identity}
			if f.Angles = slices.Repeat([]float64{math.NaN()}, tasks); i+j == 0 {
				likeliest = f
			}
			if _, ok := f.explain(lessons, i+j == 0); ok {
				return f, true
			}
		}
	}
	return likeliest, false
}

// symmetriesOf lists those that leave the set of stimuli as it is.
func symmetriesOf(d task.Design) []symmetry {
	mirrored := func(levels []int, sign int32) []int {
		image := slices.Clone(levels)
		for i := range image {
			image[i] *= int(sign)
		}
		return slices.Sorted(slices.Values(image))
	}
	return slices.DeleteFunc(allSymmetries(), func(s symmetry) bool {
		x, y := d.X, d.Y
		if s.swap {
			x, y = y, x
		}
		return !slices.Equal(mirrored(x, s.signX), d.X) || !slices.Equal(mirrored(y, s.signY), d.Y)
	})
}

// turned returns the tasks' directions after a symmetry.
func (s symmetry) turned(angles []float64) []float64 {
	turned := slices.Clone(angles)
	for i, angle := range angles {
		if s.swap {
			angle = 90 - angle
		}
		if s.signX < 0 {
			angle = 180 - angle
		}
		turned[i] = math.Mod(float64(s.signY)*angle+720, 360)
	}
	return turned
}

// alignOwn finds the design from the fullest participants, and undoes the others' counterbalancing.
func (e *Experiment) alignOwn(tasks int, xs, ys []float64) *trialError {
	lessons, order := make([][]lesson, len(e.Participants)), make([]int, len(e.Participants))
	for i, p := range e.Participants {
		own, blame, err := lessonsOf(p)
		if err != nil {
			return e.blame(i, blame, err)
		}
		lessons[i], order[i] = own, i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(lessons[b]) - len(lessons[a]) })
	f, ok := findStimuli(tasks, xs, ys, lessons[order[0]])
	symmetries := symmetriesOf(f.Design)
	if !ok {
		return e.blame(order[0], f.closestMisfit(lessons[order[0]], symmetries[:1]), errors.New("in each task, a straight line must part the stimuli to accept from those to reject, and this one is on the wrong side of the closest"))
	}
	fitting := make([][]symmetry, len(order))
	for _, i := range slices.Concat(order, order) { // once to learn the tasks, and once knowing them all
		known := f
		fitting[i] = nil
		for _, known.symmetry = range symmetries {
			if angles, ok := known.explain(lessons[i], true); ok {
				if fitting[i] = append(fitting[i], known.symmetry); len(fitting[i]) == 1 {
					f.Angles = angles
				}
			}
		}
		if fitting[i] == nil {
			return e.blame(i, f.closestMisfit(lessons[i], symmetries), fmt.Errorf("however their stimuli are turned or mirrored, this goes against the tasks of participant %q; correct it, or put the two designs in separate files", e.Participants[order[0]].ID))
		}
	}
	if slices.ContainsFunc(f.Angles, math.IsNaN) {
		return e.blame(0, 0, errors.New("no trial of some task tells which answer is right"))
	}
	// With counterbalancing, the frame should not depend on who comes first.
	common, same := identity, 0
	if slices.ContainsFunc(fitting, func(own []symmetry) bool { return own[0] != identity }) {
		for _, s := range symmetries {
			if slices.Compare(s.turned(f.Angles), common.turned(f.Angles)) < 0 {
				common = s
			}
			if slices.EqualFunc(s.turned(f.Angles), f.Angles, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
				same++
			}
		}
		if i := slices.IndexFunc(fitting, func(own []symmetry) bool { return len(own) > same }); i >= 0 && lessons[i] != nil {
			return e.blame(i, 0, errTooFew(len(e.Participants[i].Trials)))
		}
	}
	e.Design = f.Design
	e.Design.Angles = common.turned(f.Angles)
	rewards := e.Design.Rewards()
	for i, p := range e.Participants {
		largest := float32(math.SmallestNonzeroFloat32)
		for _, l := range lessons[i] {
			largest = max(largest, l.Reward, -l.Reward)
		}
		for j, t := range p.Trials {
			t = common.apply(frame{f.Design, fitting[i][0]}.place(t))
			if t.Reward = t.Reward / largest * 2; unknown(t) {
				t.Reward = float32(2 * cmp.Compare(rewards[e.Design.Index(t.Condition())], 0))
			}
			p.Trials[j] = t
		}
	}
	return nil
}

// closestMisfit returns the first trial that departs from the boundaries that explain most.
func (f frame) closestMisfit(lessons []lesson, symmetries []symmetry) (trial int) {
	fewest := len(lessons) + 1
	for _, f.symmetry = range symmetries {
		var wrong []lesson
		for i, angle := range f.Angles {
			candidates := []float64{angle}
			if math.IsNaN(angle) {
				candidates = compass
			}
			wrong = append(wrong, f.misfits(lessons, i+1, slices.MinFunc(candidates, func(a, b float64) int {
				return len(f.misfits(lessons, i+1, a, -1)) - len(f.misfits(lessons, i+1, b, -1))
			}), -1)...)
		}
		if len(wrong) > 0 && len(wrong) < fewest {
			fewest, trial = len(wrong), wrong[0].at
		}
	}
	return trial
}
