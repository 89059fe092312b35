package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"hebbkit.local/hebbkit"
)

const (
	trialsSize   = "120 people × 600 trials"
	wideSize     = "300,000 rows × 12 columns"
	networksSize = "50 runs"
)

// trials are simulated, and of the kind that users bring.
func (b *bench) trials(n int) frame {
	return keep(b, "trials", func() frame {
		random := rand.New(rand.NewPCG(2027, 1))
		table := hebbkit.NewTable("participant", "group", "phase", "trial", "task", "x", "y", "reward", "choice", "rt")
		for p := range 120 * n {
			id := fmt.Sprintf("sim-%04d", p)
			slope := 0.5 + 2*random.Float64()
			pace := 0.2 * random.NormFloat64()
			for trial := range 600 {
				task := random.IntN(2)
				levels := []int{random.IntN(5) - 2, random.IntN(5) - 2}
				if trial >= 400 { // the test has every condition
					task, levels = trial%2, []int{trial/2%5 - 2, trial/10%5 - 2}
				} else if p%2 == 0 {
					task = trial / 200
				}
				choice := 0
				if random.Float64() < 1/(1+math.Exp(-slope*(float64(levels[task])+0.2*float64(levels[1-task])))) {
					choice = 1
				}
				table.Add(id, []string{"blocked", "interleaved"}[p%2], []string{"train", "test"}[trial/400], trial+1,
					task+1,
					levels[0],
					levels[1],
					levels[task],
					choice,
					math.Round(1000*math.Exp(pace+0.4*random.NormFloat64()))/1000)
			}
		}
		return table.Frame()
	})
}

// saved writes a file once, under a name that the peers know.
func (b *bench) saved(name string, n int, item func() any) string {
	path := filepath.Join(b.dir, fmt.Sprint(n, "-", name))
	if _, err := os.Stat(path); err != nil {
		must(hebbkit.Save(path, item()))
	}
	return path
}

func (b *bench) trialsFile(n int) string {
	return b.saved("trials.csv", n, func() any { return b.trials(n) })
}

// wideFile is a larger table of simulated trials, with more columns.
func (b *bench) wideFile(n int) string {
	return b.saved("wide.csv", n, func() any {
		random := rand.New(rand.NewPCG(2027, 2))
		table := hebbkit.NewTable("participant", "group", "block", "trial",
			"level", "side", "key", "correct", "rt", "confidence", "pupil", "onset")
		for row := range 300_000 * n {
			p, trial, level := row/1000, row%1000, random.IntN(8)
			table.Add(fmt.Sprintf("sim-%04d", p), []string{"young", "old"}[p%2], trial/100+1, trial+1, level,
				[]string{"left", "right"}[random.IntN(2)], random.IntN(2), random.IntN(2),
				math.Round(400+20*float64(level)+200*random.ExpFloat64())/1000, random.IntN(7)+1,
				math.Round(400+50*random.NormFloat64())/100, float64(trial)*2.5)
		}
		return table.Frame()
	})
}

// participants have been read, and nothing else has been worked out.
func (b *bench) participants(n int) *hebbkit.People {
	b.trialsFile(n)
	people := hebbkit.PeopleFrom(b.trials(n))
	must(people.Err())
	return people
}

func (b *bench) trained(n int) *hebbkit.Result {
	return keep(b, "trained", func() *hebbkit.Result {
		networks := hebbkit.Sweep(hebbkit.SluggishHebbian, hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Runs(25*n))
		must(networks.Err())
		return networks
	})
}

// exemplars are simulated stimuli of a user's own: six of each, with 300 inputs.
func (b *bench) exemplars() frame {
	return keep(b, "exemplars", func() frame {
		random := rand.New(rand.NewPCG(2027, 2))
		names := []string{"x", "y"}
		var axes [300][2]float64
		for i := range axes {
			axes[i] = [2]float64{random.NormFloat64(), random.NormFloat64()}
			names = append(names, fmt.Sprint("input", i))
		}
		table := hebbkit.NewTable(append(names, "phase")...)
		for e := range 150 {
			x, y := e/30-2, e/6%5-2
			row := []any{x, y}
			for _, axis := range axes {
				row = append(row, 0.04*(float64(x)*axis[0]+float64(y)*axis[1]+random.NormFloat64()))
			}
			table.Add(append(row, []string{"train", "test"}[e%6/5])...)
		}
		return table.Frame()
	})
}

// pictures returns a folder of 100·n simulated pictures, of 200 × 200.
func (b *bench) pictures(n int) string {
	folder := filepath.Join(b.dir, fmt.Sprint(n, "-pictures"))
	if os.Mkdir(folder, 0o755) != nil {
		return folder // it has been made
	}
	for i := range 100 * n {
		picture := image.NewNRGBA(image.Rect(0, 0, 200, 200))
		for at := range picture.Pix {
			picture.Pix[at] = uint8((at%800/4*(i%7+1) + at/800*(i%11+1)) / (at%4 + 2))
		}
		var content bytes.Buffer
		must(cmp.Or(png.Encode(&content, picture),
			os.WriteFile(filepath.Join(folder, fmt.Sprintf("x%d_y%d_%d.png", i%5, i/5%5, i)), content.Bytes(), 0o644)))
	}
	return folder
}
