package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"hebbkit.local/hebbkit/internal/matfile"
)

// These are the only fields read from the authors' files, which also hold crowd-worker IDs and free text.
const (
	fieldPhase    = "allData.expt_sessIDX"
	fieldTask     = "allData.expt_contextIDX"
	fieldLeaf     = "allData.expt_leafIDX"
	fieldBranch   = "allData.expt_branchIDX"
	fieldReward   = "allData.expt_rewardIDX"
	fieldResponse = "allData.resp_category"
	fieldRT       = "allData.resp_reactiontime"
	fieldCodes    = "allData.subCodes"
)

const (
	timeOutSeconds = 5
	maxArrayBytes  = 256 << 20

	// The rows of subCodes count from 0.
	rowCurriculum   = 0
	rowBlockLength  = 4
	codeInterleaved = 3
)

// authorsArrays holds trials × people arrays, and subCodes, by field.
type authorsArrays map[string]matfile.Array[float64]

var trialFields = []string{fieldPhase, fieldTask, fieldLeaf, fieldBranch, fieldReward, fieldResponse, fieldRT}

// readAuthors names the experiment, and any error, after the file.
func readAuthors(path string) (*Experiment, error) {
	arrays, err := matfile.ReadFile[float64](path, maxArrayBytes, append(slices.Clip(trialFields), fieldCodes)...)
	if errors.Is(err, matfile.ErrNotFound) {
		return nil, fmt.Errorf("%s: %w; only MAT-files laid out like those of Flesch et al. (2018) can be read, "+
			"so save other trials as CSV", path, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	e, err := authorsArrays(arrays).experiment()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	e.Name = stem(path)
	return e, nil
}

func (a authorsArrays) experiment() (*Experiment, error) {
	dims, codes := a[fieldPhase].Dims, a[fieldCodes].Dims
	for _, field := range trialFields {
		if got := a[field].Dims; len(got) != 2 || !slices.Equal(got, dims) || slices.Contains(got, 0) {
			return nil, fmt.Errorf("%s has size %v, but every field must be trials × people", field, got)
		}
	}
	if len(codes) != 2 || codes[0] <= rowBlockLength || codes[1] != dims[1] {
		return nil, fmt.Errorf("%s has size %v, but must be 7 × %d", fieldCodes, codes, dims[1])
	}
	e := &Experiment{Participants: make([]Participant, dims[1])}
	for i := range e.Participants {
		p, err := a.participant(i)
		if err != nil {
			return nil, fmt.Errorf("participant %d, %w", i+1, err)
		}
		e.Participants[i] = p
	}
	if err := e.align(papersProposal()); err != nil {
		return nil, fmt.Errorf("%s, trial %d: %w", fieldReward, err.trial+1, err.error)
	}
	return e, nil
}

func (a authorsArrays) column(field string, person int) []float64 {
	rows := a[field].Dims[0]
	return a[field].Data[person*rows:][:rows]
}

func (a authorsArrays) participant(person int) (Participant, error) {
	p := Participant{ID: strconv.Itoa(person + 1), Group: "interleaved"}
	if codes := a.column(fieldCodes, person); codes[rowCurriculum] != codeInterleaved {
		length := codes[rowBlockLength]
		if !isWhole(length, 1, math.MaxInt32) {
			return p, fmt.Errorf("%s: %v is not a block length", fieldCodes, length)
		}
		p.Group = "blocked" + strconv.Itoa(int(length))
	}
	for _, f := range []struct {
		field string
		last  float64
	}{
		{fieldPhase, 2},
		{fieldTask, float64(grid.Tasks())},
		{fieldLeaf, float64(len(grid.X))},
		{fieldBranch, float64(len(grid.Y))},
	} {
		for i, v := range a.column(f.field, person) {
			if !isWhole(v, 1, f.last) {
				return p, fmt.Errorf("trial %d, %s: %v is not a whole number from 1 to %v", i+1, f.field, v, f.last)
			}
		}
	}
	phases, tasks := a.column(fieldPhase, person), a.column(fieldTask, person)
	leaves, branches := a.column(fieldLeaf, person), a.column(fieldBranch, person)
	rewards, rts := a.column(fieldReward, person), a.column(fieldRT, person)
	p.Trials = make([]Trial, len(phases))
	for i, response := range a.column(fieldResponse, person) {
		choice := Missed
		if !math.IsNaN(response) && !isWhole(response, 0, 1) {
			return p, fmt.Errorf("trial %d, %s: %v is not 0, 1 or NaN", i+1, fieldResponse, response)
		}
		if timedOut := rts[i] > timeOutSeconds; !timedOut && !math.IsNaN(response) {
			choice = Choice(response)
		}
		p.Trials[i] = Trial{
			Test:   phases[i] == 2,
			Task:   int8(tasks[i]),
			X:      int32(leaves[i]) - middleLevel,
			Y:      int32(branches[i]) - middleLevel,
			Choice: choice,
			Reward: float32(rewards[i]),
			RT:     reactionTime(rts[i]),
		}
	}
	Sequence(p.Trials, nil)
	return p, nil
}

// middleLevel is the centre of levels that count from 1.
var middleLevel = int32(len(grid.X)+1) / 2

func isWhole(v, first, last float64) bool {
	return v >= first && v <= last && v == math.Trunc(v)
}

// reactionTime turns a negative time, which is a clock fault, into NaN.
func reactionTime(seconds float64) float32 {
	if seconds < 0 {
		return float32(math.NaN())
	}
	return float32(seconds)
}
