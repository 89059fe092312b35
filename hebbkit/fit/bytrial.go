package fit

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// byTrial judges each choice by a prediction of its own.
type byTrial struct {
	panel
	// people lists everybody, group after group.
	people   []person
	testOnly bool
	digest   [sha256.Size]byte
}

type person struct {
	group, member, fold int
	choices             []analysis.Choice
	test                []int // the conditions of the test trials
}

func newByTrial(p panel, testOnly bool) byTrial {
	j := byTrial{panel: p, testOnly: testOnly}
	data := fmt.Append(nil, p.design(), p.fold, testOnly)
	for at, g := range p.groups {
		for member, choices := range g.Choices {
			one := person{group: at, member: member, fold: p.fold[at][member], choices: choices}
			data = binary.AppendUvarint(data, uint64(len(choices)))
			for _, c := range choices {
				if c.Test {
					one.test = append(one.test, c.Condition)
				}
				data, _ = binary.Append(binary.AppendUvarint(data, uint64(c.Condition)),
					binary.LittleEndian, []bool{c.Test, c.Accept, c.Missed})
			}
			j.people = append(j.people, one)
		}
	}
	j.digest = sha256.Sum256(data)
	return j
}

func (j byTrial) recipe() any { return j.digest }

func (j byTrial) counts(c *analysis.Choice) bool { return !c.Missed && (c.Test || !j.testOnly) }

// ownTrials returns the curriculum that gives each member's training trials to a run.
func ownTrials(g Group) sweep.Curriculum {
	script, err := trainingTrials(g)
	return sweep.Given(g.Name, script, err)
}

func trainingTrials(g Group) (sweep.Script, error) {
	design := g.Behaviour[0].Design
	script := sweep.Script{Angles: design.Angles}
	for member, choices := range g.Choices {
		trained := slices.IndexFunc(choices, func(c analysis.Choice) bool { return c.Test })
		if trained < 0 {
			trained = len(choices)
		}
		if !slices.ContainsFunc(choices, func(c analysis.Choice) bool { return !c.Test }) {
			return script, fmt.Errorf("participant %q has no training trials", g.Members[member])
		}
		if slices.ContainsFunc(choices[trained:], func(c analysis.Choice) bool { return !c.Test }) {
			return script, fmt.Errorf("participant %q has training trials after test trials: "+
				"keep one session with Where", g.Members[member])
		}
		script.Orders = append(script.Orders,
			work.Each(choices[:trained], func(c analysis.Choice) task.Condition { return design.At(c.Condition) }))
	}
	return script, nil
}

// A prediction is what a candidate says of a trial, before any readout. Those in one bin are much alike.
type prediction struct {
	logit, irrelevant float32
	bin               int32
}

// predict gives a network the person's trials. Of several networks it takes the mean logit.
func (j byTrial) predict(c *candidate, p person) ([]prediction, error) {
	if c.formula != nil {
		return c.formula(p.choices), nil
	}
	logits, runs := make([]float32, len(p.choices)), float32(0)
	for _, g := range c.networks[p.group] {
		for run := p.member; run < g.Plan.Runs; run += len(j.groups[p.group].Members) {
			if err := g.Plan.AddLogits(logits, run, p.test); err != nil {
				return nil, err
			}
			runs++
		}
	}
	predictions := make([]prediction, len(logits))
	for t := range predictions {
		z := logits[t] / runs
		if z*0 != 0 {
			return nil, fmt.Errorf("%s %w: a logit is %v", c.model, network.ErrDiverged, z)
		}
		predictions[t] = prediction{logit: z, bin: logitBin(z)}
	}
	return predictions, nil
}

// logitBin has 16 bins for each doubling of the size, from 2⁻¹⁰ to 2¹⁰, and each sign.
func logitBin(z float32) int32 {
	const shift, low, high = 23 - 4, (127 - 10) << 4, (127 + 10) << 4
	bits := math.Float32bits(z)
	return 2*(min(high, max(low, int32(bits&^(1<<31)>>shift)))-low) + int32(bits>>31)
}

// choices fits the readout to bins, since a fit to every trial would take far longer than the training.
func (j byTrial) choices(c *candidate) (best [folds + 1]choice, err error) {
	predictions, err := work.Parallel(len(j.people),
		func(i int) ([]prediction, error) { return j.predict(c, j.people[i]) })
	if err != nil {
		return best, err
	}
	var bins [][folds]analysis.Bin
	for i, p := range j.people {
		for t, said := range predictions[i] {
			if !j.counts(&p.choices[t]) {
				continue
			}
			if int(said.bin) >= len(bins) {
				bins = append(bins, make([][folds]analysis.Bin, int(said.bin)+1-len(bins))...)
			}
			bin := &bins[said.bin][p.fold]
			bin.Logit, bin.Irrelevant = bin.Logit+float64(said.logit), bin.Irrelevant+float64(said.irrelevant)
			if p.choices[t].Accept {
				bin.Accepted++
			} else {
				bin.Rejected++
			}
		}
	}
	for heldOut := folds; heldOut >= 0; heldOut-- {
		best[heldOut].candidate = c
		best[heldOut].curve, best[heldOut].likelihood = analysis.FitCurve(
			work.Each(bins, func(byFold [folds]analysis.Bin) (sum analysis.Bin) {
				for fold, bin := range byFold {
					if fold != heldOut {
						sum = sum.Plus(bin)
					}
				}
				return sum
			}), best[folds].curve,
		)
	}
	return best, nil
}

func (j byTrial) scores(best [folds]choice) ([]score, error) {
	return work.Parallel(len(j.people), func(i int) (score, error) {
		p := j.people[i]
		predictions, err := j.predict(best[p.fold].candidate, p)
		if err != nil {
			return score{}, err
		}
		curve := best[p.fold].curve
		return j.score(p, work.Each(predictions, func(said prediction) float64 {
			return curve.Of(float64(said.logit) + curve.Intrusion*float64(said.irrelevant))
		})), nil
	})
}

func (j byTrial) score(p person, accept []float64) score {
	var sums, counts [2]float64
	for t, c := range p.choices {
		phase, probability := 0, accept[t]
		if c.Test {
			phase = 1
		}
		if !c.Accept {
			probability = 1 - probability
		}
		if j.counts(&c) {
			sums[phase], counts[phase] = sums[phase]+math.Log(probability), counts[phase]+1
		}
	}
	return score{(sums[0] + sums[1]) / (counts[0] + counts[1]), sums[0] / counts[0], sums[1] / counts[1]}
}

func (j byTrial) logits(best choice, group int) (runs [][]float64, err error) {
	if best.candidate.formula != nil {
		return nil, nil
	}
	for _, g := range best.candidate.networks[group] {
		own, err := work.Parallel(g.Plan.Runs, func(run int) ([]float64, error) {
			w, err := g.Plan.Trained(run)
			if err != nil {
				return nil, err
			}
			return g.Plan.Respond(run, w).Logits, nil
		})
		runs = append(runs, own...)
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
}

func (j byTrial) ceiling() standing {
	return standing{Learner: ceiling, Yardstick: true, Scores: work.Map(j.people, func(p person) score {
		return j.score(p, analysis.Ceiling(p.choices, j.design().Stimuli()))
	})}
}
