package dataset

import (
	"errors"
	"math"
	"path/filepath"
	"strconv"
	"testing"

	"hebbkit.local/hebbkit/internal/datadir"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/matfile"
	"hebbkit.local/hebbkit/task"
)

func humansOrSkip(t testing.TB, experiment string) *Experiment {
	t.Helper()
	datatest.Use(t)
	e, err := Humans(experiment)
	if errors.Is(err, ErrUnavailable) {
		t.Skip(err)
	}
	must(t, err)
	return e
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// testAccuracy leaves out stimuli on the boundary and counts a missed trial as wrong.
func testAccuracy(p Participant) float64 {
	var right, all float64
	for _, t := range p.Trials {
		if t.Test && t.Reward != 0 {
			all++
			if t.Choice == Accept && t.Reward > 0 || t.Choice == Reject && t.Reward < 0 {
				right++
			}
		}
	}
	return right / all
}

func TestHumansGiveThePublishedAccuracy(t *testing.T) {
	type group struct {
		accuracy float64
		people   int
	}
	for name, groups := range map[string]map[string]group{
		"1a": {
			"blocked200": {0.9177, 48}, "blocked20": {0.8867, 41},
			"blocked2": {0.8330, 40}, "interleaved": {0.8757, 47},
		},
		"1b": {
			"blocked200": {0.7911, 42}, "blocked20": {0.8020, 40},
			"blocked2": {0.7845, 40}, "interleaved": {0.7919, 44},
		},
	} {
		t.Run(name, func(t *testing.T) {
			sums, people := map[string]float64{}, map[string]int{}
			for _, p := range humansOrSkip(t, name).Participants {
				sums[p.Group] += testAccuracy(p)
				people[p.Group]++
			}
			if len(people) != len(groups) {
				t.Errorf("groups: %v", people)
			}
			for g, want := range groups {
				got := sums[g] / float64(people[g])
				if people[g] != want.people || math.Abs(got-want.accuracy) > 5e-5 {
					t.Errorf("%s: %.5f in %d people, want %v", g, got, people[g], want)
				}
			}
		})
	}
}

// The reader works from the rewards alone, so the schemes that the authors
// recorded in row 7 of subCodes are an independent check.
func TestHumansAgreeWithTheRecordedSchemes(t *testing.T) {
	for name, tasks := range map[string]task.Design{"1a": task.Cardinal(), "1b": task.Diagonal()} {
		t.Run(name, func(t *testing.T) {
			e := humansOrSkip(t, name)
			if e.Name != name || !e.Design.Equal(tasks) {
				t.Fatalf("experiment %q has tasks %v", e.Name, e.Design)
			}
			raw := rawArrays(t, name)
			for i, p := range e.Participants {
				if p.ID != strconv.Itoa(i+1) || len(p.Trials) != 600 {
					t.Fatalf("column %d has ID %q and %d trials", i+1, p.ID, len(p.Trials))
				}
				for j, trial := range p.Trials {
					l, b := int32(raw.column(fieldLeaf, i)[j]-3), int32(raw.column(fieldBranch, i)[j]-3)
					turned := [][2]int32{{l, b}, {-l, -b}, {-l, b}, {l, -b}, {l, b}, {-l, -b}, {-b, -l}, {b, l}}
					want := turned[int(raw.column(fieldCodes, i)[6])-1]
					reward := raw.column(fieldReward, i)[j] / 25
					if [2]int32{trial.X, trial.Y} != want || trial.Test != (j >= 400) || trial.RT < 0 ||
						float64(trial.Reward) != reward || tasks.Rewards()[tasks.Index(trial.Condition())] != reward {
						t.Fatalf("participant %s, trial %d does not follow the recorded scheme", p.ID, j+1)
					}
				}
			}
		})
	}
}

func rawArrays(t *testing.T, experiment string) authorsArrays {
	path := filepath.Join(datadir.Path(), "allData_exp"+experiment+".mat")
	arrays, err := matfile.ReadFile[float64](path, maxArrayBytes, fieldLeaf, fieldBranch, fieldReward, fieldCodes)
	must(t, err)
	return arrays
}

func BenchmarkHumans(b *testing.B) {
	for b.Loop() {
		humansOrSkip(b, "1a")
	}
}
