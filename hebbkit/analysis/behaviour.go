package analysis

import (
	"math"
	"slices"

	"hebbkit.local/hebbkit/internal/odds"
	"hebbkit.local/hebbkit/task"
)

// Behaviour is what a person, a network or a group did in each condition.
// A condition without a choice has 0 trials and a NaN probability of accepting.
type Behaviour struct {
	Design  task.Design
	Accept  []float64 // probability of accepting
	Trials  []float64 // choices behind Accept; 1 for a model's probabilities
	Correct []float64 // probability of the right choice; NaN where the reward is 0
	Shown   []float64 // trials behind Correct, the missed ones included

	Exact     bool // a model's own probabilities, with no sampling error
	Published bool // see AsPublished
}

func unseen(design task.Design) Behaviour {
	n := design.Conditions()
	return Behaviour{
		Design:  design,
		Accept:  nans(n),
		Trials:  make([]float64, n),
		Correct: nans(n),
		Shown:   make([]float64, n),
	}
}

// AsPublished returns the behaviour under the paper's conventions: a missed
// trial is a rejection, and [Behaviour.Psychophysics] minimises the paper's loss.
func (b Behaviour) AsPublished() Behaviour {
	b.Accept = slices.Clone(b.Accept)
	b.Trials = slices.Clone(b.Trials)
	b.Published = true
	for i, shown := range b.Shown {
		if shown > b.Trials[i] {
			accepted := 0.0
			if b.saw(i) {
				accepted = math.Round(b.Accept[i] * b.Trials[i])
			}
			b.Accept[i], b.Trials[i] = accepted/shown, shown
		}
	}
	return b
}

// FromProbabilities returns the behaviour of a model that accepts each
// condition with the given probability. A value outside [0, 1] leaves its
// condition missing, and the wrong number of values leaves them all missing.
func FromProbabilities(design task.Design, accept []float64) Behaviour {
	b := unseen(design)
	b.Exact = true
	if len(accept) != design.Conditions() {
		return b
	}
	for i, reward := range design.Rewards() {
		if p := accept[i]; p >= 0 && p <= 1 {
			b.Accept[i], b.Trials[i], b.Shown[i] = p, 1, 1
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
// The logits may go through the conditions in several rounds, which are averaged.
// NaN logits or a negative temperature leave the condition missing.
func FromLogits(design task.Design, logits []float64, temperature float64) Behaviour {
	accept := nans(design.Conditions())
	for i := 0; i < len(accept) && len(logits) > 0 && len(logits)%len(accept) == 0; i++ {
		accept[i] = Accepts(logits[i:], len(accept), temperature, 0)
	}
	return FromProbabilities(design, accept)
}

// Accepts is the mean of sigmoid(z/temperature + bias) over every stride-th logit that is not NaN.
func Accepts(logits []float64, stride int, temperature, bias float64) float64 {
	sum, n := 0.0, 0.0
	for i := 0; i < len(logits); i += stride {
		switch z := logits[i]; {
		case math.IsNaN(z) || temperature < 0:
			continue
		case temperature > 0:
			sum += odds.Logistic(z/temperature + bias)
		case z > 0:
			sum++
		}
		n++
	}
	return sum / n
}

// Mean averages each condition over the learners who saw it, all with equal
// weight, and adds up their trials. If their tasks differ there is no common
// frame, and every condition is missing.
func Mean(group []Behaviour) Behaviour {
	return combine(group, func(trials float64) float64 { return 1 })
}

func combine(group []Behaviour, weight func(trials float64) float64) Behaviour {
	if len(group) == 0 {
		return Behaviour{}
	}
	mean := unseen(group[0].Design)
	if slices.ContainsFunc(group, func(b Behaviour) bool { return !b.Design.Equal(mean.Design) }) {
		return mean
	}
	for i := range mean.Accept {
		var accept, choosers, correct, facers float64
		for _, b := range group {
			if b.saw(i) {
				w := weight(b.Trials[i])
				accept, choosers, mean.Trials[i] = accept+w*b.Accept[i], choosers+w, mean.Trials[i]+b.Trials[i]
			}
			if b.faced(i) {
				w := weight(b.Shown[i])
				correct, facers, mean.Shown[i] = correct+w*b.Correct[i], facers+w, mean.Shown[i]+b.Shown[i]
			}
		}
		mean.Accept[i], mean.Correct[i] = accept/choosers, correct/facers
	}
	return mean
}

// saw reports whether there are choices in a condition.
func (b *Behaviour) saw(i int) bool {
	n := b.Design.Conditions()
	return len(b.Accept) == n && len(b.Trials) == n && b.Trials[i] > 0 && finite(b.Accept[i])
}

// faced reports whether a condition had trials, answered or not.
func (b *Behaviour) faced(i int) bool {
	n := b.Design.Conditions()
	return len(b.Correct) == n && len(b.Shown) == n && b.Shown[i] > 0
}

// Missing counts the conditions in which no choice was made.
func (b Behaviour) Missing() int {
	missing := 0
	for i := range b.Design.Conditions() {
		if !b.saw(i) {
			missing++
		}
	}
	return missing
}

// Accuracy is the share of trials answered rightly, leaving out those whose
// reward is 0, where neither answer is wrong. A missed trial is an error.
func (b Behaviour) Accuracy() float64 {
	return b.accuracyWhere(func(task.Condition) bool { return true })
}

// TaskAccuracy is the accuracy in one task. Tasks count from 1.
func (b Behaviour) TaskAccuracy(number int) float64 {
	return b.accuracyWhere(func(c task.Condition) bool { return c.Task == number })
}

// Congruency is the accuracy on stimuli whose rewards have the same sign in
// every task, minus that on stimuli rewarded in one task and punished in another.
// As in the paper it is read from the choices, so a missed trial is no error here.
func (b Behaviour) Congruency() float64 {
	if b.Missing() == b.Design.Conditions() {
		return math.NaN()
	}
	b.Correct, b.Shown = FromProbabilities(b.Design, b.Accept).Correct, b.Trials
	rewarded, punished := make([]int, b.Design.Stimuli()), make([]int, b.Design.Stimuli())
	for i, reward := range b.Design.Rewards() {
		if reward > 0 {
			rewarded[i%b.Design.Stimuli()]++
		} else if reward < 0 {
			punished[i%b.Design.Stimuli()]++
		}
	}
	congruent := b.accuracyWhere(func(c task.Condition) bool {
		s := b.Design.Index(c) % b.Design.Stimuli()
		return max(rewarded[s], punished[s]) == b.Design.Tasks()
	})
	incongruent := b.accuracyWhere(func(c task.Condition) bool {
		s := b.Design.Index(c) % b.Design.Stimuli()
		return min(rewarded[s], punished[s]) > 0
	})
	return congruent - incongruent
}

func (b Behaviour) accuracyWhere(keep func(task.Condition) bool) float64 {
	var correct, trials float64
	for i, reward := range b.Design.Rewards() {
		if reward != 0 && b.faced(i) && keep(b.Design.At(i)) {
			correct += b.Correct[i] * b.Shown[i]
			trials += b.Shown[i]
		}
	}
	return correct / trials
}
