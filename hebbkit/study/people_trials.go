package study

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// Trials has a row per trial, with everyone in one frame of reference: group,
// participant, trial, phase (train or test), task, x, y, reward (−2 to 2),
// choice (1 accept, 0 reject, missing if there was no answer in time), correct
// (0 if missed; missing where the reward is 0, or if no trial of the phase was
// answered) and rt in seconds. A file's other columns follow. One that has the
// name of the kit's, but other values, gets the prefix own_.
func (p *People) Trials() dataframe.DataFrame {
	experiments, err := p.experiments()
	if err != nil {
		return frame.Failed(err)
	}
	labels, people := everyone(experiments)
	size, wholeLevels := 0, true
	firsts := make([]int, len(people))
	for i, who := range people {
		firsts[i] = size
		size += len(who.Trials)
		wholeLevels = wholeLevels && who.experiment.Design.Scale <= 1
	}
	number := func(name string, whole bool) frame.Column {
		return frame.NumberColumn(name, memory.Make[float64](size), whole)
	}
	numbers := []frame.Column{
		number("trial", true), number("task", true), number("x", wholeLevels), number("y", wholeLevels),
		number("reward", false), number("choice", false), number("correct", false), number("rt", false),
	}
	phases := frame.TextColumn("phase", memory.Make[string](size))
	owners, rows := memory.Make[int](size), memory.Make[int](size)
	_, _ = work.Parallel(len(people), func(owner int) (any, error) { // it cannot fail
		who := &people[owner]
		untrained, untested := who.Silent(false), who.Silent(true)
		for i := range who.Trials {
			t, at := &who.Trials[i], firsts[owner]+i
			for j, v := range trialNumbers(&who.experiment.Design, t, t.Test && untested || !t.Test && untrained) {
				numbers[j].Numbers[at] = v
			}
			phases.Text[at], owners[at], rows[at] = phaseName(t.Test), owner, int(t.Row)
		}
		return nil, nil
	})
	columns, err := frame.Columns(labels, labels.Names()...)
	if err != nil {
		return frame.Failed(err)
	}
	columns = work.Map(columns, func(label frame.Column) frame.Column { return label.Pick(owners) })
	columns = slices.Concat(columns, numbers[:1], []frame.Column{phases}, numbers[1:])
	if len(experiments) == 0 {
		return frame.From(columns...)
	}
	return withExtras(columns, experiments[0].Extras, rows) // Experiments that were read together share theirs.
}

// trialNumbers are in the order of the columns. silent is true if no trial of the phase was answered.
func trialNumbers(design *task.Design, t *dataset.Trial, silent bool) [8]float64 {
	choice, right := math.NaN(), correct(*t)
	if t.Choice != dataset.Missed {
		choice = indicator(t.Choice == dataset.Accept)
	} else if silent {
		right = math.NaN()
	}
	return [...]float64{
		float64(t.Number), float64(t.Task), design.Level(int(t.X)), design.Level(int(t.Y)),
		asWritten(t.Reward), choice, right, asWritten(t.RT),
	}
}

// withExtras adds some rows of a file's other columns to the kit's.
func withExtras(columns []frame.Column, extras dataframe.DataFrame, rows []int) dataframe.DataFrame {
	if extras.Ncol() == 0 {
		return frame.From(columns...)
	}
	theirs, err := frame.Columns(frame.Subset(extras, rows), extras.Names()...)
	if err != nil {
		return frame.Failed(err)
	}
	for _, c := range theirs {
		if at := slices.IndexFunc(columns, func(ours frame.Column) bool { return ours.Name == c.Name }); at >= 0 {
			if slices.Equal(columns[at].Strings(), c.Strings()) {
				continue
			}
			c.Name = "own_" + c.Name
		}
		columns = append(columns, c)
	}
	return frame.From(columns...)
}

// level is a whole number where all of a design's are.
func level(design task.Design, level int) any {
	if design.Scale > 1 {
		return design.Level(level)
	}
	return level
}

func phaseName(test bool) string {
	if test {
		return "test"
	}
	return "train"
}

// correct is 1 or 0, or NaN on the boundary, where no answer is wrong.
func correct(t dataset.Trial) float64 {
	if t.Reward == 0 {
		return math.NaN()
	}
	return indicator(t.Choice != dataset.Missed && (t.Choice == dataset.Accept) == (t.Reward > 0))
}

// asWritten gives 0.812, which a plain conversion from float32 would turn into 0.8119999766.
func asWritten(v float32) float64 {
	if short := math.RoundToEven(float64(v)*1000) / 1000; float32(short) == v || math.IsNaN(short) {
		return short
	}
	var digits [24]byte
	shortest := strconv.AppendFloat(digits[:0], float64(v), 'g', -1, 32)
	written, _ := strconv.ParseFloat(string(shortest), 64) // The package can parse its own output.
	return written
}

func indicator(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
