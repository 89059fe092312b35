package fit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
)

// followed is one person under the learning curve's tracker, as that was fitted without them.
type followed struct {
	person
	analysis.Tracker
	history analysis.History
}

// follow builds a frame whose rows start with the group and the participant.
func (c *Contest) follow(columns []string, rowsPerTrial int, fill func(followed, *frame.Table)) dataframe.DataFrame {
	if c.method != Tracked {
		return frame.Failed(errors.New("only a ranking made by Track follows each person"))
	}
	j := tracking{newByTrial(newPanel(c.people), false)}
	labels, trials := frame.NewTable("group", "participant"), 0
	for _, p := range j.people {
		labels.Add(c.people[p.group].Name, c.people[p.group].Members[p.member])
		trials += len(p.choices)
	}
	if err := frame.CheckSize(float64(trials*rowsPerTrial), 2+len(columns)); err != nil {
		return frame.Failed(err)
	}
	trackers := c.standings[slices.IndexFunc(c.standings, isLearner(learningCurve))].Trackers
	return frame.Expand(labels.Frame(), work.Map(j.people, func(p person) *frame.Table {
		history, _ := j.history(curve(j.design()), p) // a formula cannot fail
		table := frame.NewTable(columns...)
		fill(followed{p, trackers[p.fold], history}, table)
		return table
	}))
}

// Predictions is study.Ranking.Predictions.
func (c *Contest) Predictions() dataframe.DataFrame {
	return c.follow([]string{"trial", "accept"}, 1, func(f followed, table *frame.Table) {
		for t, accept := range f.Predict(f.history) {
			table.Add(f.choices[t].Number, accept)
		}
	})
}

// Weights is study.Ranking.Weights.
func (c *Contest) Weights() dataframe.DataFrame {
	columns := []string{
		"trial", "phase", "task", "met", "shown", "weight", "known", "known_se", "smoothed", "smoothed_se",
	}
	tasks := c.people[0].Behaviour[0].Design.Tasks()
	return c.follow(columns, tasks*len(termNames), func(f followed, table *frame.Table) {
		met := orderOfMeeting(f.history)
		for t, weights := range f.Weights(f.history) {
			choice := f.choices[t]
			for i, w := range weights {
				task := i / len(termNames)
				table.Add(choice.Number, choice.Phase(), task+1, met[task], task == f.history.Trials[t].Task,
					termNames[i%len(termNames)], w.Known, w.KnownSE, w.Smoothed, w.SmoothedSE)
			}
		}
	})
}

// orderOfMeeting says of each task whether it was a person's "1st task", their "2nd task" and so on.
func orderOfMeeting(history analysis.History) []string {
	met, place := slices.Repeat([]string{"never"}, history.Tasks), 0
	for _, o := range history.Trials {
		if met[o.Task] == "never" {
			place++
			met[o.Task] = ordinal(place) + " task"
		}
	}
	return met
}

func ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n/10 != 1 {
		return fmt.Sprint(n, []string{"st", "nd", "rd"}[last-1])
	}
	return fmt.Sprint(n, "th")
}
