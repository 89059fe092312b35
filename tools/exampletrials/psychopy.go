package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"hebbkit.local/hebbkit/task"
)

// fourLevels leaves out the middle one, so that every trial has a right answer.
var fourLevels = task.Design{X: []int{-2, -1, 1, 2}, Y: []int{-2, -1, 1, 2}, Angles: task.Cardinal().Angles}

// simulateSessions returns a file for each person, laid out as PsychoPy saves one.
func simulateSessions() map[string]string {
	const people, practice, repeats, quitter = 24, 6, 3, 17
	random := rand.New(rand.NewPCG(seed, 1))
	sessions := map[string]string{}
	for i := range people {
		p := newPerson(i%2*perGroup+i/2, random)
		p.id = fmt.Sprintf("%03d", i+1)
		header := "\ufeffpart,garden,leaves,branches,corrAns,trials.thisN,welcome.rt," +
			"key_resp.keys,key_resp.rt,participant,training,age,expName,"
		session := fmt.Sprintf("%s,%s,%d,SIMULATED,", p.id, p.group, 18+random.IntN(30))
		if i >= people/2 { // the experiment was edited half way
			header, session = header+"frameRate,", session+"60,"
		}
		lines := []string{header, fmt.Sprintf(",,,,,,%.3f,,,%s", 5+10*random.Float64(), session)}
		order := append(random.Perm(fourLevels.Conditions())[:practice],
			random.Perm(repeats*fourLevels.Conditions())...)
		if i == quitter {
			order = order[:practice+4]
		}
		for n, index := range order {
			c, part, skill := fourLevels.At(index%fourLevels.Conditions()), "main", 1.0
			if n < practice {
				part, skill = "practice", 0.2
			}
			choice, rt := p.respond(c, skill, random)
			right := map[bool]string{true: "j", false: "f"}[[]int{c.X, c.Y}[c.Task-1] > 0]
			lines = append(
				lines,
				fmt.Sprintf(
					"%s,%s,%d,%d,%s,%d,,%s,%s,%s", part, []string{"north", "south"}[c.Task-1],
					3+p.signX*c.X, 3+p.signY*c.Y,
					right, n, map[string]string{"1": "j", "0": "f", "": "None"}[choice], rt, session,
				),
			)
		}
		sessions[p.id+"_garden_SIMULATED.csv"] = strings.Join(lines, "\n") + "\n"
	}
	return sessions
}
