package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// readEnv names a file for this program to read, and do nothing else.
const readEnv = "HEBBKIT_BENCH_READ"

// simulatedTrials is half a million rows of the kind that users bring.
func simulatedTrials() dataframe.DataFrame {
	random := rand.New(rand.NewPCG(1, 2))
	table := hebbkit.NewTable("participant", "group", "phase", "trial", "task", "x", "y", "reward", "choice", "rt")
	for p := range 1000 {
		for trial := range 500 {
			x := random.IntN(5) - 2
			table.Add(fmt.Sprintf("sim-%04d", p), []string{"blocked", "interleaved"}[p%2], []string{"train", "test"}[trial/300], trial+1,
				1+random.IntN(2), x, random.IntN(5)-2, 25*x, random.IntN(2), math.Round(1000*math.Exp(0.4*random.NormFloat64()))/1000)
		}
	}
	return table.Frame()
}

// frames times each verb beside pandas, by the clock, with every core open to both.
func frames(b *bench) error {
	path, peoplePath := filepath.Join(b.dir, "simulated.csv"), filepath.Join(b.dir, "people.csv")
	if err := cmp.Or(hebbkit.Save(path, simulatedTrials()), hebbkit.Save(peoplePath, hebbkit.Humans().Trials())); err != nil {
		return err
	}
	df, people := hebbkit.ReadCSV(path), hebbkit.ReadCSV(peoplePath)
	ages := hebbkit.Rename(hebbkit.Pick(hebbkit.Average(df, "participant"), "participant", "rt"), "rt", "age")
	type frame = dataframe.DataFrame
	jobs := []struct {
		name string
		do   func() frame
	}{
		{"ReadCSV", func() frame { return hebbkit.ReadCSV(path) }},
		{"WriteCSV", func() frame { return frame{Err: hebbkit.WriteCSV(io.Discard, df)} }},
		{"Where", func() frame { return hebbkit.Where(df, "phase", "test") }},
		{"Filter", func() frame {
			return hebbkit.Filter(df, func(r hebbkit.Row) bool { return r.Number("rt") < 1 && r.Text("phase") == "test" })
		}},
		{"Sort", func() frame { return hebbkit.Sort(df, "group", "rt") }},
		{"Summarise", func() frame { return hebbkit.Summarise(df, "rt", "group", "phase") }},
		{"Average", func() frame { return hebbkit.Average(df, "participant", "task") }},
		{"Aggregate", func() frame { return hebbkit.Aggregate(df, "q10(rt), q50(rt), q90(rt)", "participant") }},
		{"Count", func() frame { return hebbkit.Count(df, "group", "x") }},
		{"Describe", func() frame { return hebbkit.Describe(df) }},
		{"Lowest", func() frame { return hebbkit.Lowest(df, "rt", "participant") }},
		{"Apply", func() frame {
			return hebbkit.Apply(df, func(own frame) frame { return hebbkit.Head(own, 3) }, "participant")
		}},
		{"Merge", func() frame { return hebbkit.Merge(df, ages, "participant") }},
		{"Spread", func() frame { return hebbkit.Spread(df, "trial", "rt", "participant") }},
		{"Stack", func() frame { return hebbkit.Stack(df, "feature", "level", "x", "y") }},
		{"Concat", func() frame { return hebbkit.Concat(df, df) }},
		{"Lag", func() frame { return hebbkit.Lag(df, "rt", 1) }},
		{"Recode", func() frame { return hebbkit.Recode(df, "phase", "test", "probe") }},
		{"Derive", func() frame {
			return hebbkit.Derive(df, "ms", func(r hebbkit.Row) float64 { return 1000 * r.Number("rt") })
		}},
		{"Rename", func() frame { return hebbkit.Rename(df, "rt", "time") }},
		{"Pick", func() frame { return hebbkit.Pick(df, "participant", "rt") }},
		{"Logistic", func() frame { return hebbkit.Logistic(people, "choice ~ x * task + y * task") }},
	}
	ours, theirs := map[string]float64{}, map[string]float64{}
	keepLeast := func(least map[string]float64, name string, seconds float64) {
		least[name] = min(cmp.Or(least[name], seconds), seconds)
	}
	for range b.repeats {
		for _, job := range jobs {
			for range 2 {
				start := time.Now()
				if err := job.do().Err; err != nil {
					return err
				}
				keepLeast(ours, job.name, time.Since(start).Seconds())
			}
		}
		if b.python == "" {
			continue
		}
		var took map[string]float64
		out, err := output(exec.Command(b.python, "-B", "bench/peers/frames.py", path, peoplePath))
		if err = cmp.Or(err, json.Unmarshal(out, &took)); err != nil {
			return err
		}
		for name, seconds := range took {
			keepLeast(theirs, name, seconds)
		}
	}
	header("Call", "Time", "pandas or statsmodels", "Ratio")
	for _, job := range jobs {
		row("`"+job.name+"`", milliseconds(ours[job.name]), milliseconds(theirs[job.name]), times(ours[job.name]/theirs[job.name]))
	}
	return readingMemory(path)
}

func readingMemory(path string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	reader := exec.Command(self)
	reader.Env = append(reader.Environ(), readEnv+"="+path)
	out, err := output(reader)
	info, errFile := os.Stat(path)
	if err = cmp.Or(err, errFile); err != nil {
		return err
	}
	var peak float64
	if _, err := fmt.Sscan(string(out), &peak); err != nil {
		return err
	}
	fmt.Printf("\nA program that reads the %.0f MB file peaks at %.0f MB, %.1f times its size.\n", float64(info.Size())/1e6, peak/1e6, peak/float64(info.Size()))
	return nil
}

// readOnly prints its peak memory in bytes, as Linux reports it. What getrusage reports would include the parent's.
func readOnly(path string) error {
	if err := hebbkit.ReadCSV(path).Err; err != nil {
		return err
	}
	status, _ := os.ReadFile("/proc/self/status") // elsewhere the peak is 0
	kilobytes := 0
	if _, after, found := bytes.Cut(status, []byte("VmHWM:")); found {
		_, _ = fmt.Sscan(string(after), &kilobytes)
	}
	fmt.Println(1024 * kilobytes)
	return nil
}
