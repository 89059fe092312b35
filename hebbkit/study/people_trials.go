package study

import (
	"math"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
)

// Trials has a row per trial, with everyone in one frame of reference: group,
// participant, trial, phase (train or test), task, x, y, reward (−2 to 2),
// choice (1 accept, 0 reject, missing if there was no answer in time), correct
// (0 if missed; missing where the reward is 0, or if no trial of the phase was
// answered) and rt in seconds.
func (p *People) Trials() dataframe.DataFrame {
	experiments, err := p.experiments()
	if err != nil {
		return frame.Failed(err)
	}
	rows := 0
	for _, e := range experiments {
		for _, person := range e.Participants {
			rows += len(person.Trials)
		}
	}
	// Filled in place, because building a frame from columns holds it in memory three times.
	text, whole, number := blank(series.String, rows), blank(series.Int, rows), blank(series.Float, rows)
	df := dataframe.New(append(work.Map(personColumns(experiments), text), whole("trial"), text("phase"), whole("task"),
		whole("x"), whole("y"), number("reward"), number("choice"), number("correct"), number("rt"))...)
	row := 0
	eachPerson(experiments, func(_ *dataset.Experiment, person dataset.Participant, labels []any) {
		silent := map[bool]bool{false: person.Silent(false), true: person.Silent(true)}
		for i, t := range person.Trials {
			choice, right := math.NaN(), correct(t)
			if t.Choice != dataset.Missed {
				choice = indicator(t.Choice == dataset.Accept)
			} else if silent[t.Test] {
				right = math.NaN()
			}
			for column, value := range labels {
				df.Elem(row, column).Set(value)
			}
			for column, value := range [...]any{i + 1, phaseName(t.Test), int(t.Task), int(t.X), int(t.Y), float64(t.Reward), choice, right, seconds(t)} {
				df.Elem(row, len(labels)+column).Set(value)
			}
			row++
		}
	})
	return df
}

// blank returns a maker of columns that share their memory until they join a frame.
func blank(kind series.Type, rows int) func(name string) series.Series {
	column := series.New(make([]bool, rows), kind, "")
	return func(name string) series.Series {
		named := column
		named.Name = name
		return named
	}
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

// seconds is the reaction time as it was written: 0.812, which a plain
// conversion from float32 would turn into 0.8119999766.
func seconds(t dataset.Trial) float64 {
	var digits [24]byte
	rt, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], float64(t.RT), 'g', -1, 32)), 64) // of its own output
	return rt
}

func indicator(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
