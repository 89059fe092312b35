package dataset

import (
	"fmt"
	"math"
	"testing"

	"hebbkit.local/hebbkit/internal/matfile"
)

func madeUpArrays() authorsArrays {
	arrays := authorsArrays{}
	for field, values := range map[string][]float64{
		fieldPhase: {1, 1, 2, 2}, fieldTask: {1, 2, 1, 2}, fieldLeaf: {5, 4, 2, 1}, fieldBranch: {1, 2, 3, 5},
		fieldReward: {50, -25, -25, 50}, fieldResponse: {1, 1, math.NaN(), 0},
		fieldRT:    {5, 5.5, math.NaN(), -1},
		fieldCodes: {1, 0, 0, 0, 20, 0, 1},
	} {
		arrays[field] = matfile.Array[float64]{Dims: []int{len(values), 1}, Data: values}
	}
	return arrays
}

func TestAuthorsTimeOutsAndClockFaults(t *testing.T) {
	p, err := madeUpArrays().participant(0)
	must(t, err)
	const want = "{1 blocked20 [{false 1 0 accept 2 -2 50 5 1 0} {false 2 1 missed 1 -1 -25 5.5 2 0} " +
		"{true 1 0 missed -1 0 -25 NaN 3 0} {true 2 1 reject -2 2 50 NaN 4 0}]}"
	if got := fmt.Sprint(p); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAuthorsInvalidValuesAreLocated(t *testing.T) {
	for _, field := range []string{fieldPhase, fieldTask, fieldLeaf, fieldBranch, fieldResponse} {
		arrays := madeUpArrays()
		arrays[field].Data[1] = 6
		_, err := arrays.participant(0)
		wantError(t, err, "trial 2, "+field+": 6 is not")
	}
}
