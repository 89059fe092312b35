package study

import (
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// LearningCurves has a row per participant, phase and bin of 25 trials. trial
// is where the bin ends, counted from the start of the phase, and accuracy is
// over its n trials with a right answer. A phase's last bin may be part full.
func (p *People) LearningCurves() dataframe.DataFrame {
	const bin = 25
	return p.byPhase([]string{"trial", "n", "accuracy"}, func(ph phase, add row) {
		end := 0
		for trials := range slices.Chunk(ph.trials(), bin) {
			end += bin
			n, accuracy := ph.accuracy(trials)
			add(end, n, accuracy)
		}
	})
}

// PlotLearningCurves draws each group's accuracy over training and test.
func (p *People) PlotLearningCurves() chart.Chart {
	experiments, _ := p.experiments() // the frame carries any error
	return Plot(p.LearningCurves()).Lines("trial", "accuracy").Colour("group").
		Facet(append(experimentColumn(experiments), "phase")...).HLine(0.5)
}

// MissedTrials has a row per participant and phase: the counts trials and
// missed, and percent_missed. accuracy counts missed trials as wrong, as the
// paper does; accuracy_answered leaves them out.
func (p *People) MissedTrials() dataframe.DataFrame {
	return p.byPhase([]string{
		"trials", "missed", "percent_missed", "accuracy", "accuracy_answered",
	}, func(ph phase, add row) {
		trials := ph.trials()
		answered := slices.DeleteFunc(slices.Clone(trials),
			func(t dataset.Trial) bool { return t.Choice == dataset.Missed })
		_, accuracy := ph.accuracy(trials)
		_, whenAnswered := ph.accuracy(answered)
		missed := len(trials) - len(answered)
		add(len(trials), missed, percent(missed, len(trials)), accuracy, whenAnswered)
	})
}

// ReactionTimes has a row per participant, phase and kind of stimulus, with
// rt, the median seconds over the n correct trials that were timed. A stimulus
// is congruent if all the other tasks want the same answer, incongruent if any
// wants the opposite, and otherwise neutral, as on the other task's boundary.
func (p *People) ReactionTimes() dataframe.DataFrame {
	return p.byPhase([]string{"stimulus", "n", "rt"}, func(ph phase, add row) {
		rewards := ph.experiment.Design.Rewards()
		kinds := map[string][]dataset.Trial{}
		for _, t := range ph.trials() {
			least, other := math.Inf(1), t.Condition() // the least agreement with another task
			for other.Task = 1; other.Task <= ph.experiment.Design.Tasks(); other.Task++ {
				if other.Task != int(t.Task) {
					least = min(least, float64(t.Reward)*rewards[ph.experiment.Design.Index(other)])
				}
			}
			kind := "neutral"
			if least < 0 {
				kind = "incongruent"
			} else if least > 0 && ph.experiment.Design.Tasks() > 1 {
				kind = "congruent"
			}
			kinds[kind] = append(kinds[kind], t)
		}
		for _, kind := range []string{"congruent", "neutral", "incongruent"} {
			n, rt := medianRT(kinds[kind])
			add(kind, n, rt)
		}
	})
}

// SwitchCosts has a row per participant and phase. It compares the n_stay
// trials that repeat the task of the trial before with the n_switch that change
// it. The trial before counts even if [People.Where] has dropped it, and a trial
// that opens a phase, a block or a file is neither. The columns accuracy_stay,
// accuracy_switch and accuracy_cost are followed by rt_stay, rt_switch and
// rt_cost, from median seconds on correct trials. A positive cost means less
// accurate, or slower, after a switch.
func (p *People) SwitchCosts() dataframe.DataFrame {
	columns := []string{
		"n_stay", "n_switch", "accuracy_stay", "accuracy_switch", "accuracy_cost", "rt_stay", "rt_switch", "rt_cost",
	}
	return p.byPhase(columns, func(ph phase, add row) {
		var stays, switches []dataset.Trial
		for _, t := range ph.trials() {
			switch t.After {
			case 0:
			case t.Task:
				stays = append(stays, t)
			default:
				switches = append(switches, t)
			}
		}
		_, accuracyStay := ph.accuracy(stays)
		_, accuracySwitch := ph.accuracy(switches)
		_, rtStay := medianRT(stays)
		_, rtSwitch := medianRT(switches)
		add(len(stays), len(switches), accuracyStay, accuracySwitch,
			accuracyStay-accuracySwitch, rtStay, rtSwitch, rtSwitch-rtStay)
	})
}

// Untested has a row for each condition in which a participant has no test
// trial: task, x and y, in the common frame of reference. Analyses leave these
// conditions out, and never fill them in.
func (p *People) Untested() dataframe.DataFrame {
	return p.byPerson([]string{"task", "x", "y"}, func(who person, add row) {
		design := who.experiment.Design
		for _, c := range who.experiment.Untested(who.Participant) {
			add(c.Task, level(design, c.X), level(design, c.Y))
		}
	})
}

// byPerson builds a frame whose rows start with the group and the participant.
func (p *People) byPerson(columns []string, fill func(who person, add row)) dataframe.DataFrame {
	experiments, err := p.experiments()
	if err != nil {
		return frame.Failed(err)
	}
	labels, people := everyone(experiments)
	return frame.Expand(labels, work.Map(people, func(who person) *frame.Table {
		table := frame.NewTable(columns...)
		fill(who, table.Add)
		return table
	}))
}

// A person is a participant, with the experiment that they were in.
type person struct {
	dataset.Participant
	experiment *dataset.Experiment
}

// everyone lists the people group by group, and labels each with a row of a frame.
func everyone(experiments []*dataset.Experiment) (labels dataframe.DataFrame, people []person) {
	table := frame.NewTable(slices.Concat([]string{"group"}, experimentColumn(experiments), []string{"participant"})...)
	for _, e := range experiments {
		for _, participant := range slices.Concat(groupsOf(e)...) {
			people = append(people, person{participant, e})
			if len(experiments) > 1 {
				table.Add(participant.Group, e.Name, participant.ID)
			} else {
				table.Add(participant.Group, participant.ID)
			}
		}
	}
	return table.Frame(), people
}

// A phase is one person's training or test, which may have no trials.
type phase struct {
	person
	test, silent bool
}

func (ph phase) trials() []dataset.Trial { return inPhase(ph.Trials, ph.test) }

func inPhase(trials []dataset.Trial, test bool) []dataset.Trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t dataset.Trial) bool { return t.Test != test })
}

func (p *People) byPhase(columns []string, fill func(ph phase, add row)) dataframe.DataFrame {
	return p.byPerson(append([]string{"phase"}, columns...), func(who person, add row) {
		for _, test := range []bool{false, true} {
			fill(phase{who, test, who.Silent(test)}, func(values ...any) {
				add(append([]any{phaseName(test)}, values...)...)
			})
		}
	})
}

// accuracy counts the trials that have a right answer. It is NaN of none, and in a phase without an answer.
func (ph phase) accuracy(trials []dataset.Trial) (n int, accuracy float64) {
	if ph.silent {
		return 0, math.NaN()
	}
	right := 0.0
	for _, t := range trials {
		if c := correct(t); !math.IsNaN(c) {
			n, right = n+1, right+c
		}
	}
	return n, right / float64(n)
}

// medianRT counts the correct trials that were timed. Of none, the median is NaN.
func medianRT(trials []dataset.Trial) (n int, median float64) {
	var times []float64
	for _, t := range trials {
		if correct(t) == 1 {
			times = append(times, asWritten(t.RT))
		}
	}
	d := stats.Describe(times)
	return d.N, d.Median
}
