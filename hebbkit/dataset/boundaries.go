package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/task"
)

// In a design of the user's own, a task's boundary is any straight line through a point that all
// tasks share. Only the signs of the rewards must follow it. This file learns those lines from the trials.

// learnProposal takes trials whose X and Y count levels from 0. It learns the tasks from the
// fullest participants, and also returns the design's levels in the order of the file's.
func (e *Experiment) learnProposal(tasks int, xs, ys []float64) (proposal, task.Design, *trialError) {
	lessons := make([][]lesson, len(e.Participants))
	for i, p := range e.Participants {
		own, blame, err := lessonsOf(p)
		if err != nil {
			return proposal{}, task.Design{}, e.blame(i, blame, err)
		}
		lessons[i] = own
	}
	order := frame.Rows(len(lessons))
	slices.SortStableFunc(order, func(a, b int) int { return len(lessons[b]) - len(lessons[a]) })
	fullest := order[0]
	d, ok := findStimuli(tasks, xs, ys, lessons[fullest])
	if !ok {
		return proposal{}, d.Design, e.blame(fullest, d.firstMisfit(lessons[fullest]), errNoLine)
	}
	turns, counterbalanced := symmetriesOf(d.Design), false
	for _, i := range order {
		// Someone whom no symmetry explains teaches nothing, and is blamed when people are aligned.
		for _, turn := range turns {
			if angles, ok := (draft{d.Design, turn}).explain(lessons[i], true); ok {
				d.Angles = angles
				counterbalanced = counterbalanced || turn != identity
				break
			}
		}
	}
	if slices.ContainsFunc(d.Angles, math.IsNaN) {
		return proposal{}, d.Design, e.blame(0, 0, errors.New("no trial of some task tells which answer is right"))
	}
	p := proposalFor(d.Design, turns, counterbalanced)
	p.learntFrom = e.Participants[fullest].ID
	return p, d.Design, nil
}

var errNoLine = errors.New("in each task, a straight line must part the stimuli to accept from those to reject, " +
	"and this one is on the wrong side of the closest")

// proposalFor has a scheme for each turn of a design. With counterbalancing, it first turns the
// design so that its angles are lowest, since the frame should not depend on who comes first.
func proposalFor(design task.Design, turns []symmetry, counterbalanced bool) proposal {
	p, common := proposal{alike: len(turns)}, identity
	if counterbalanced {
		p.alike = 0
		for _, turn := range turns {
			angles := turn.turned(design.Angles)
			if slices.Compare(angles, common.turned(design.Angles)) < 0 {
				common = turn
			}
			if slices.EqualFunc(angles, design.Angles, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
				p.alike++
			}
		}
	}
	design.Angles = common.turned(design.Angles)
	rewards := winOrLose(design)
	for _, turn := range turns {
		p.schemes = append(p.schemes, scheme{turn.then(common), design, rewards})
	}
	return p
}

// A lesson is the first trial in each condition that tells a participant's reward.
type lesson struct {
	Trial
	// at is its place among their trials.
	at int
}

func lessonsOf(p Participant) (lessons []lesson, blame int, err error) {
	first := map[task.Condition]float32{}
	for i, t := range p.Trials {
		reward, seen := first[t.Condition()]
		switch {
		case unknown(t):
		case !seen:
			first[t.Condition()] = t.Reward
			lessons = append(lessons, lesson{t, i})
		case math.Abs(float64(t.Reward-reward)) > rewardTolerance*math.Abs(float64(reward)):
			if rejected := receivedOnly(p.Trials); rejected >= 0 {
				return nil, rejected, errReceived
			}
			return nil, i, fmt.Errorf("this gives %v, where an earlier trial with the same task and levels gives %v; "+
				"correct it, or map the column that names the task", t.Reward, reward)
		}
	}
	return lessons, 0, nil
}

// A draft is a design whose angles may still be NaN, as seen by someone whose stimuli were turned.
type draft struct {
	task.Design
	symmetry
}

// findStimuli places the boundaries' common point so that someone's rewards are explained.
// If no place does, it returns the likeliest.
func findStimuli(tasks int, xs, ys []float64, lessons []lesson) (_ draft, ok bool) {
	var likeliest draft
	for i, x := range centres(xs) {
		for j, y := range centres(ys) {
			d := draft{stimuliAt(measured(xs, x), measured(ys, y)), identity}
			d.Angles = slices.Repeat([]float64{math.NaN()}, tasks)
			if i+j == 0 {
				likeliest = d
			}
			if _, ok := d.explain(lessons, i+j == 0); ok {
				return d, true
			}
		}
	}
	return likeliest, false
}

// place puts a trial, whose X and Y count levels from 0, among the design's stimuli.
func (d draft) place(t Trial) Trial {
	t.X, t.Y = int32(d.X[t.X]), int32(d.Y[t.Y])
	t.X, t.Y = d.apply(t.X, t.Y)
	return t
}

// explain returns the draft's angles, with those that are NaN found if the lessons tell of them.
func (d draft) explain(lessons []lesson, oblique bool) (angles []float64, ok bool) {
	angles = slices.Clone(d.Angles)
	for i, angle := range angles {
		if !slices.ContainsFunc(lessons, func(l lesson) bool { return int(l.Task) == i+1 }) {
			continue
		}
		fits := func(angle float64) bool { return d.misfits(lessons, i+1, angle, 1) == nil }
		candidates := compass
		if !math.IsNaN(angle) {
			candidates = []float64{angle}
		} else if oblique && !slices.ContainsFunc(compass, fits) {
			candidates = d.obliques(lessons, i+1)
		}
		at := slices.IndexFunc(candidates, fits)
		if at < 0 {
			return nil, false
		}
		angles[i] = candidates[at]
	}
	return angles, true
}

// misfits returns the lessons of a task whose reward is on the wrong side of a boundary, up to a limit.
func (d draft) misfits(lessons []lesson, number int, angle float64, limit int) (wrong []lesson) {
	dx, dy := task.Grid(angle).Direction(1)
	for _, l := range lessons {
		if int(l.Task) != number {
			continue
		}
		t := d.place(l.Trial)
		projection := dx*d.Level(int(t.X)) + dy*d.Level(int(t.Y))
		if math.Abs(projection) < 1e-9 {
			projection = 0
		}
		if cmp.Compare(projection, 0) != cmp.Compare(t.Reward, 0) {
			wrong = append(wrong, l)
		}
		if len(wrong) == limit {
			break
		}
	}
	return wrong
}

var compass = []float64{0, 90, 180, 270, 45, 135, 225, 315}

// obliques lists the other directions worth trying: that in which the rewards grow,
// then those whose boundary runs midway between two stimuli, or through one.
func (d draft) obliques(lessons []lesson, number int) []float64 {
	var xx, xy, yy, xr, yr, largest float64
	for _, l := range lessons {
		largest = max(largest, math.Abs(float64(l.Reward)))
	}
	var through []float64
	for _, l := range lessons {
		if int(l.Task) != number {
			continue
		}
		t := d.place(l.Trial)
		x, y, r := float64(t.X), float64(t.Y), float64(t.Reward)
		angle := math.Atan2(y, x) * 180 / math.Pi
		through = append(through, math.Mod(angle+450, 360), math.Mod(angle+270, 360))
		if math.Abs(r) < largest { // The largest may be clipped.
			xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
			xr, yr = xr+x*r, yr+y*r
		}
	}
	slices.Sort(through)
	steepest := math.Atan2(xx*yr-xy*xr, yy*xr-xy*yr) * 180 / math.Pi
	angles := []float64{math.Mod(math.Round(1e3*(steepest+360)), 360e3) / 1e3}
	for i, angle := range through {
		gap := math.Mod(through[(i+1)%len(through)]-angle+360, 360)
		angles = append(angles, math.Mod(angle+gap/2, 360))
	}
	return append(angles, through...)
}

// firstMisfit returns a trial that departs from the closest of the compass's boundaries.
func (d draft) firstMisfit(lessons []lesson) (trial int) {
	for i := range d.Angles {
		misfits := func(angle float64) []lesson { return d.misfits(lessons, i+1, angle, len(lessons)) }
		closest := slices.MinFunc(compass, func(a, b float64) int { return len(misfits(a)) - len(misfits(b)) })
		if wrong := misfits(closest); wrong != nil {
			return wrong[0].at
		}
	}
	return 0
}
