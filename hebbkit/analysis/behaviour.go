package analysis

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/task"
)

// Behaviour is what a person, a network or a group did in each condition.
// A condition that was never seen has 0 trials and NaN probabilities.
type Behaviour struct {
	Tasks   task.Set
	Accept  []float64 // probability of accepting
	Correct []float64 // probability of the right choice; NaN where the reward is 0
	Trials  []float64 // trials observed; 1 for a model's probabilities
}

func unseen(tasks task.Set) Behaviour {
	n := tasks.Conditions()
	return Behaviour{Tasks: slices.Clone(tasks), Accept: nans(n), Correct: nans(n), Trials: make([]float64, n)}
}

// FromProbabilities returns the behaviour of a model that accepts each
// condition with the given probability. A value outside [0, 1] leaves its
// condition missing, and the wrong number of values leaves them all missing.
func FromProbabilities(tasks task.Set, accept []float64) Behaviour {
	b := unseen(tasks)
	if len(accept) != tasks.Conditions() {
		return b
	}
	for i, reward := range tasks.Rewards() {
		if p := accept[i]; p >= 0 && p <= 1 {
			b.Accept[i], b.Trials[i] = p, 1
			if reward > 0 {
				b.Correct[i] = p
			} else if reward < 0 {
				b.Correct[i] = 1 - p
			}
		}
	}
	return b
}

// FromLogits returns the behaviour of a network that accepts with probability
// sigmoid(z/temperature). At temperature 0 it accepts exactly when z > 0.
// A NaN logit or a negative temperature leaves the condition missing.
func FromLogits(tasks task.Set, logits []float64, temperature float64) Behaviour {
	accept := nans(len(logits))
	for i, z := range logits {
		switch {
		case temperature > 0:
			accept[i] = logistic(z / temperature)
		case temperature == 0 && z > 0:
			accept[i] = 1
		case temperature == 0 && z <= 0:
			accept[i] = 0
		}
	}
	return FromProbabilities(tasks, accept)
}

// Mean averages each condition over the learners who saw it, all with equal
// weight, and adds up their trials. If their tasks differ there is no common
// frame, and every condition is missing.
func Mean(group []Behaviour) Behaviour {
	if len(group) == 0 {
		return Behaviour{}
	}
	mean := unseen(group[0].Tasks)
	if slices.ContainsFunc(group, func(b Behaviour) bool { return !slices.Equal(b.Tasks, mean.Tasks) }) {
		return mean
	}
	for i := range mean.Accept {
		var accept, correct, learners float64
		for _, b := range group {
			if b.saw(i) {
				accept += b.Accept[i]
				correct += b.Correct[i]
				mean.Trials[i] += b.Trials[i]
				learners++
			}
		}
		mean.Accept[i], mean.Correct[i] = accept/learners, correct/learners
	}
	return mean
}

// saw reports whether there are data for a condition.
func (b Behaviour) saw(i int) bool {
	n := b.Tasks.Conditions()
	return len(b.Accept) == n && len(b.Correct) == n && len(b.Trials) == n && b.Trials[i] > 0 && finite(b.Accept[i])
}

// Missing counts the conditions for which there are no data.
func (b Behaviour) Missing() int {
	missing := 0
	for i := range b.Tasks.Conditions() {
		if !b.saw(i) {
			missing++
		}
	}
	return missing
}

// Accuracy is the share of trials answered rightly, leaving out those whose
// reward is 0, where neither answer is wrong.
func (b Behaviour) Accuracy() float64 {
	return b.accuracyWhere(func(task.Condition) bool { return true })
}

// TaskAccuracy is the accuracy in one task. Tasks count from 1.
func (b Behaviour) TaskAccuracy(number int) float64 {
	return b.accuracyWhere(func(c task.Condition) bool { return c.Task == number })
}

// Congruency is the accuracy on stimuli whose rewards have the same sign in
// every task, minus that on stimuli rewarded in one task and punished in another.
// As in the paper it is read from the choices, where a missed trial is a rejection.
func (b Behaviour) Congruency() float64 {
	if b.Missing() == b.Tasks.Conditions() {
		return math.NaN()
	}
	b.Correct = FromProbabilities(b.Tasks, b.Accept).Correct
	var rewarded, punished [task.Stimuli]int
	for i, reward := range b.Tasks.Rewards() {
		if reward > 0 {
			rewarded[i%task.Stimuli]++
		} else if reward < 0 {
			punished[i%task.Stimuli]++
		}
	}
	congruent := b.accuracyWhere(func(c task.Condition) bool {
		s := c.Index() % task.Stimuli
		return max(rewarded[s], punished[s]) == len(b.Tasks)
	})
	incongruent := b.accuracyWhere(func(c task.Condition) bool {
		s := c.Index() % task.Stimuli
		return min(rewarded[s], punished[s]) > 0
	})
	return congruent - incongruent
}

func (b Behaviour) accuracyWhere(keep func(task.Condition) bool) float64 {
	var correct, trials float64
	for i, reward := range b.Tasks.Rewards() {
		if reward != 0 && b.saw(i) && keep(task.At(i)) {
			correct += b.Correct[i] * b.Trials[i]
			trials += b.Trials[i]
		}
	}
	return correct / trials
}
