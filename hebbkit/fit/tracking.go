package fit

import (
	"slices"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// tracking judges each choice through a readout that follows the person.
type tracking struct{ byTrial }

// The tracker's terms. For a network, the relevant one is its logit.
const (
	relevantTerm = iota
	irrelevantTerm
	biasTerm
)

var termNames = []string{relevantTerm: "relevant", irrelevantTerm: "irrelevant", biasTerm: "bias"}

func (j tracking) recipe() any { return []any{"tracking", j.digest} }

// trackedYardsticks need only one learning curve, since the tracker fits its growth.
func trackedYardsticks(design task.Design) []*candidate {
	growing := curve(design)
	growing.model = learningCurve
	return []*candidate{knowingRewardsByTrial(design), curve(design), growing}
}

// growths leaves the growth of a network's logit to the network.
func (c *candidate) growths() []analysis.Growth {
	switch {
	case c.formula == nil:
		return []analysis.Growth{analysis.Steady, analysis.GrowingMean, analysis.Steady}
	case c.model == learningCurve:
		return []analysis.Growth{analysis.WhollyGrowing, analysis.GrowingMean, analysis.Steady}
	}
	return make([]analysis.Growth, len(termNames))
}

func (j tracking) history(c *candidate, p person) (analysis.History, error) {
	predictions, err := j.predict(c, p)
	if err != nil {
		return analysis.History{}, err
	}
	design := j.design()
	_, irrelevant := analysis.Levels(design)
	history := analysis.History{Tasks: design.Tasks(), Trials: make([]analysis.Observation, len(p.choices))}
	values := make([]float64, 0, len(termNames)*len(p.choices))
	for t, choice := range p.choices {
		level := irrelevant[choice.Condition]
		if c.model == rewardsOnly {
			level = 0
		}
		values = append(values, float64(predictions[t].logit), level, 1)
		history.Trials[t] = analysis.Observation{
			Task:   choice.Condition / design.Stimuli(),
			Trains: !choice.Test,
			Sign:   choice.Sign(),
			Values: values[len(values)-len(termNames):],
		}
	}
	return history, nil
}

func (j tracking) choices(c *candidate) (best [folds + 1]choice, err error) {
	histories, err := work.Parallel(len(j.people), func(i int) (analysis.History, error) {
		return j.history(c, j.people[i])
	})
	if err != nil {
		return best, err
	}
	fit := func(start analysis.Tracker, people []analysis.History) choice {
		tracker, likelihood := start.Fit(people)
		return choice{candidate: c, curve: typical(tracker), tracker: tracker, likelihood: likelihood}
	}
	best[folds] = fit(analysis.NewTracker(histories, len(termNames), c.growths()...), histories)
	for heldOut := range folds {
		var others []analysis.History
		for i, p := range j.people {
			if p.fold != heldOut {
				others = append(others, histories[i])
			}
		}
		best[heldOut] = fit(best[folds].tracker, others)
	}
	return best, nil
}

// typical is the curve of a person with the mean weights, after long practice.
func typical(t analysis.Tracker) analysis.Curve {
	slope := t.Terms[relevantTerm].Mean
	return analysis.Curve{
		Readout:   analysis.Readout{Temperature: 1 / slope, Lapse: t.Lapse, Bias: t.Terms[biasTerm].Mean},
		Intrusion: t.Terms[irrelevantTerm].Mean / slope,
	}
}

func (j tracking) scores(best [folds]choice) ([]score, error) {
	return work.Parallel(len(j.people), func(i int) (score, error) {
		p := j.people[i]
		history, err := j.history(best[p.fold].candidate, p)
		if err != nil {
			return score{}, err
		}
		return j.score(p, best[p.fold].tracker.Predict(history)), nil
	})
}

func trackerColumns() []string {
	columns := []string{"intrusion", "half", "correlation"}
	for _, name := range termNames {
		columns = append(columns, "spread_"+name, "drift_"+name)
	}
	return columns
}

// trackerValues go with [trackerColumns]. What has no part in a learner's predictions is missing.
func (s standing) trackerValues(tasks int) []any {
	t := s.Trackers[folds]
	ifUsed := func(used bool, value float64) any {
		if used {
			return value
		}
		return nil
	}
	grows := slices.ContainsFunc(t.Terms, func(term analysis.Term) bool { return term.Growth != analysis.Steady })
	values := []any{
		ifUsed(s.Learner != rewardsOnly, s.Curve.Intrusion), ifUsed(grows, t.Half), ifUsed(tasks > 1, t.Correlation),
	}
	for i, term := range t.Terms {
		used := i != irrelevantTerm || s.Learner != rewardsOnly
		values = append(values, ifUsed(used, term.Spread), ifUsed(used, term.Drift))
	}
	return values
}
