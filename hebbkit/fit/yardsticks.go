package fit

import (
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// The yardsticks of a ranking.
const (
	ceiling       = "ceiling"
	otherPeople   = "other people"
	rewardsOnly   = "rewards only"
	plainCurve    = "curve"
	learningCurve = "learning curve"
)

// A formula predicts a person's trials without a network.
type formula func(choices []analysis.Choice) []prediction

// fixed is the formula that has the same two terms whenever a condition comes.
func fixed(name string, logit, irrelevant []float64) *candidate {
	return &candidate{model: name, formula: func(choices []analysis.Choice) []prediction {
		return work.Each(choices, func(c analysis.Choice) prediction {
			return prediction{float32(logit[c.Condition]), float32(irrelevant[c.Condition]), int32(c.Condition)}
		})
	}}
}

func knowingRewardsByTrial(design task.Design) *candidate {
	return fixed(rewardsOnly, design.Rewards(), make([]float64, design.Conditions()))
}

func curve(design task.Design) *candidate {
	relevant, irrelevant := analysis.Levels(design)
	return fixed(plainCurve, relevant, irrelevant)
}

// learningCurves scale the curve's terms by how much has been learnt after n
// training trials of the task: n/(n + half), or 1 − 2^(−n/half). The people choose the shape too.
func learningCurves(design task.Design) (candidates []*candidate) {
	relevant, irrelevant := analysis.Levels(design)
	tasks, stimuli := design.Tasks(), design.Stimuli()
	for _, shape := range []string{"hyperbolic", "exponential"} {
		for _, half := range []float64{1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 500, 1000, 3000} {
			c := &candidate{model: learningCurve, label: fmt.Sprint(shape, ", half learnt at ", half)}
			c.formula = func(choices []analysis.Choice) []prediction {
				seen, learntOf := make([]float64, tasks), make([]float64, tasks)
				predictions := make([]prediction, len(choices))
				for i := range choices {
					c := &choices[i] // to copy each choice would take longer than to predict it
					k := c.Condition / stimuli
					learnt := learntOf[k]
					if !c.Test {
						seen[k]++
						learntOf[k] = learntAfter(seen[k], half, shape)
					}
					predictions[i] = prediction{
						float32(learnt * relevant[c.Condition]),
						float32(learnt * irrelevant[c.Condition]),
						int32(int(16*learnt)*len(relevant) + c.Condition),
					}
				}
				return predictions
			}
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func learntAfter(n, half float64, shape string) float64 {
	if shape == "exponential" {
		return 1 - math.Exp2(-n/half)
	}
	return n / (n + half)
}

// learningCurvesAtTest has only one if everybody had equal practice at
// every task, since they would all predict the same.
// A frozen fit may have chosen any of them, on other people.
func (p panel) learningCurvesAtTest(frozen bool) []*candidate {
	var practice []int
	for _, g := range p.groups {
		for _, choices := range g.Choices {
			seen := make([]int, p.design().Tasks())
			for _, c := range choices {
				if !c.Test {
					seen[c.Condition/p.design().Stimuli()]++
				}
			}
			practice = append(practice, seen...)
		}
	}
	same := curve(p.design())
	same.model, same.label = learningCurve, "no learning term"
	if !frozen && slices.Min(practice) == slices.Max(practice) {
		return []*candidate{same}
	}
	return append([]*candidate{same}, learningCurves(p.design())...)
}
