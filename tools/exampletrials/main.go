// Command exampletrials writes the simulated experiments in data/. Run it from the repository's root:
//
//	go run ./tools/exampletrials
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/task"
)

const (
	seed         = 1
	perGroup     = 16
	trainRepeats = 8 // of every condition
	testRepeats  = 4
	missRate     = 0.02
)

func main() {
	for name, content := range examples() {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func examples() map[string]string {
	all := map[string]string{"data/example_trials.csv": simulate()}
	for name, content := range simulateSessions() {
		all["data/simulated_garden/"+name] = content
	}
	return all
}

func simulate() string {
	random := rand.New(rand.NewPCG(seed, 0))
	var out strings.Builder
	out.WriteString("SIMULATED trials from a psychometric model: no real participants\n")
	out.WriteString("participant,group,phase,task,x,y,reward,choice,rt\n")
	for i := range 2 * perGroup {
		p := newPerson(i, random)
		training := shuffled(trainRepeats, random)
		if p.group == "blocked" {
			slices.SortStableFunc(training, func(a, b task.Condition) int { return a.Task - b.Task })
		}
		for n, c := range training {
			out.WriteString(p.row("train", c, 1-math.Exp(-float64(n)/60), random))
		}
		for _, c := range shuffled(testRepeats, random) {
			out.WriteString(p.row("test", c, 1, random))
		}
	}
	return out.String()
}

func shuffled(repeats int, random *rand.Rand) []task.Condition {
	conditions := task.Cardinal().Conditions()
	var trials []task.Condition
	for _, i := range random.Perm(repeats * conditions) {
		trials = append(trials, task.Cardinal().At(i%conditions))
	}
	return trials
}

// A person accepts with probability
// lapse + (1 - 2 lapse) logistic(skill slope (relevant + intrusion irrelevant)).
type person struct {
	id, group               string
	signX, signY            int // the counterbalancing
	slope, intrusion, lapse float64
}

func newPerson(i int, random *rand.Rand) person {
	p := person{
		id: fmt.Sprintf("sim-%02d", i+1), group: "blocked", signX: 1 - i&2, signY: 1 - 2*(i&1),
		slope: 2 + 2*random.Float64(), intrusion: 0.3 * random.Float64(), lapse: 0.08 * random.Float64(),
	}
	if i >= perGroup {
		p.group, p.intrusion = "interleaved", p.intrusion+0.3
	}
	return p
}

// respond simulates one trial. Skill grows from 0 to 1 with training.
func (p person) respond(c task.Condition, skill float64, random *rand.Rand) (choice, rt string) {
	relevant := task.Cardinal().Rewards()[task.Cardinal().Index(c)]
	irrelevant := float64(c.X+c.Y) - relevant
	evidence := skill * p.slope * (relevant + p.intrusion*irrelevant)
	choice = "0"
	if random.Float64() < p.lapse+(1-2*p.lapse)/(1+math.Exp(-evidence)) {
		choice = "1"
	}
	seconds := 0.4 + math.Exp(0.3*random.NormFloat64())/(1+0.2*math.Abs(evidence))
	rt = strconv.FormatFloat(seconds, 'f', 3, 64)
	if random.Float64() < missRate {
		choice, rt = "", ""
	}
	return choice, rt
}

func (p person) row(phase string, c task.Condition, skill float64, random *rand.Rand) string {
	choice, rt := p.respond(c, skill, random)
	relevant := task.Cardinal().Rewards()[task.Cardinal().Index(c)]
	return fmt.Sprintf("%s,%s,%s,%d,%d,%d,%d,%s,%s\n",
		p.id, p.group, phase, c.Task, 3+p.signX*c.X, 3+p.signY*c.Y, 25*int(relevant), choice, rt)
}
