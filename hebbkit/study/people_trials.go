package study

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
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
	labels := make([][]string, len(personColumns(experiments)))
	size, whole := 0, true
	eachPerson(experiments, func(_ *dataset.Experiment, person dataset.Participant, _ []any) { size += len(person.Trials) })
	phases, rows := memory.Make[string](size)[:0], memory.Make[int](size)[:0]
	var numbers [8][]float64
	for i := range numbers {
		numbers[i] = memory.Make[float64](size)[:0]
	}
	for i := range labels {
		labels[i] = memory.Make[string](size)[:0]
	}
	eachPerson(experiments, func(e *dataset.Experiment, person dataset.Participant, own []any) {
		for i, label := range own {
			labels[i] = append(labels[i], slices.Repeat([]string{label.(string)}, len(person.Trials))...)
		}
		whole = whole && e.Design.Scale <= 1
		untrained, untested := person.Silent(false), person.Silent(true)
		for _, t := range person.Trials {
			choice, right := math.NaN(), correct(t)
			if t.Choice != dataset.Missed {
				choice = indicator(t.Choice == dataset.Accept)
			} else if t.Test && untested || !t.Test && untrained {
				right = math.NaN()
			}
			for i, v := range [...]float64{float64(t.Number), float64(t.Task), e.Design.Level(int(t.X)), e.Design.Level(int(t.Y)), asWritten(t.Reward), choice, right, asWritten(t.RT)} {
				numbers[i] = append(numbers[i], v)
			}
			phases, rows = append(phases, phaseName(t.Test)), append(rows, int(t.Row))
		}
	})
	var columns []frame.Column
	for i, name := range personColumns(experiments) {
		columns = append(columns, frame.TextColumn(name, labels[i]))
	}
	for i, name := range []string{"trial", "task", "x", "y", "reward", "choice", "correct", "rt"} {
		columns = append(columns, frame.NumberColumn(name, numbers[i], i < 2 || i < 4 && whole))
	}
	columns = slices.Insert(columns, len(labels)+1, frame.TextColumn("phase", phases))
	return withExtras(columns, experiments, rows)
}

func withExtras(columns []frame.Column, experiments []*dataset.Experiment, rows []int) dataframe.DataFrame {
	var extras []*table.Column // experiments that have any share one table
	for _, e := range experiments {
		if e.Extras != nil {
			extras = append(extras, slices.DeleteFunc(slices.Clone(e.Extras.Columns), func(c *table.Column) bool { return slices.Contains(extras, c) })...)
		}
	}
	if len(extras) == 0 {
		return frame.From(columns...)
	}
	df := frame.Subset(frame.Typed(experiments[0].Extras, extras), rows)
	theirs, err := frame.Columns(df, df.Names()...)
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
	if short := math.Round(float64(v)*1000) / 1000; float32(short) == v || math.IsNaN(short) {
		return short
	}
	var digits [24]byte
	written, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], float64(v), 'g', -1, 32)), 64) // of its own output
	return written
}

func indicator(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
