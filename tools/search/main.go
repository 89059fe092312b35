// Command search looks for the learner that best predicts experiment 1a, trial by
// trial. It prints the best settings of each family as CSV. docs/people.md has the method.
package main

import (
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"

	"hebbkit.local/hebbkit"
)

// A point has a value for every setting that is searched.
type point map[string]float64

type family struct {
	gate, loss string
}

func main() {
	people := hebbkit.Humans("1a")
	if err := people.Err(); err != nil {
		log.Fatal(err)
	}
	names := slices.Sorted(maps.Keys(start))
	table := hebbkit.NewTable(append([]string{"gate", "loss", "score"}, names...)...)
	for _, gate := range []string{"none", "cue oja", "all-input oja", "manual"} {
		for _, loss := range []string{"reward", "value"} {
			f := family{gate, loss}
			best, score := climb(func(p point) float64 { return f.score(people, p) })
			row := []any{gate, loss, math.Round(score*1e5) / 1e5}
			for _, name := range names {
				row = append(row, best[name])
			}
			table.Add(row...)
			log.Println(row...)
		}
	}
	if err := hebbkit.WriteCSV(os.Stdout, table.Frame()); err != nil {
		log.Fatal(err)
	}
}

var start = point{
	"rate": 0.1, "cue_scale": 1, "eta": 0.005, "weight_sd": 0.03, "readout_sd": 0.2, "hidden_bias": 0,
	"alpha": 0.2, "decay": 0.001, "replay": 0.2, "stale": 0,
}

// score is the held-out log-likelihood per choice, averaged over the ranking's five draws of the networks.
func (f family) score(people *hebbkit.People, p point) float64 {
	base := hebbkit.Hebbian
	if f.gate == "manual" {
		base = hebbkit.ManualGating
	}
	ranking := hebbkit.RankByTrial(people, hebbkit.Sweep(
		base.WithRule(fmt.Sprint(f), func() hebbkit.Rule { return &candidate{family: f} }), hebbkit.SluggishAtTest,
		hebbkit.Rate(p["rate"]), hebbkit.CueScale(p["cue_scale"]), hebbkit.Eta(p["eta"]), hebbkit.Alpha(p["alpha"]),
		hebbkit.WeightSD(p["weight_sd"]), hebbkit.ReadoutSD(p["readout_sd"]), hebbkit.HiddenBias(p["hidden_bias"]),
		hebbkit.Param("decay", p["decay"]), hebbkit.Param("replay", p["replay"]), hebbkit.Param("stale", p["stale"])))
	if ranking.Err() != nil { // it diverged
		return math.Inf(-1)
	}
	return hebbkit.Mean(ranking.Seeds(), "score")
}

// climb changes one setting at a time, in large steps and then in small ones, for as long as that pays.
func climb(score func(point) float64) (point, float64) {
	const worthwhile = 5e-5
	best, highest := start, score(start)
	for _, size := range []float64{1, 0.5} {
		for moved := true; moved; {
			moved = false
			for _, name := range slices.Sorted(maps.Keys(start)) {
				for _, step := range []float64{size, -size} {
					next := maps.Clone(best)
					next[name] = stepped(name, best[name], step)
					if next[name] == best[name] {
						continue
					}
					if s := score(next); s > highest+worthwhile {
						best, highest, moved = next, s, true
						break
					}
				}
			}
		}
	}
	return best, highest
}

// stepped adds to a share or a bias, and multiplies the rest. It keeps two digits.
func stepped(name string, value, step float64) float64 {
	switch name {
	case "alpha", "replay", "stale":
		return min(1, max(0, math.Round(10*value+2*step)/10))
	case "hidden_bias":
		return math.Round(10*value+2*step) / 10
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value*math.Exp2(step), 'g', 2, 64), 64) // of its own output
	return rounded
}
