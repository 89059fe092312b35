package sweep

import (
	"reflect"
	"testing"

	"hebbkit.local/hebbkit/network"
	"hebbkit.local/hebbkit/task"
)

func TestStoredWeightsComeBackExactly(t *testing.T) {
	config := network.Config{
		Design:     task.Grid(0, 60, 120),
		Layers:     2,
		Hidden:     7,
		WeightSD:   1,
		ReadoutSD:  1,
		HiddenBias: 0.1,
	}
	want := trained{config.Initial(0), config.Initial(1)}
	want[1].OutputBias = -3
	data, err := want.GobEncode()
	if err != nil {
		t.Fatal(err)
	}
	var got trained
	if err := got.GobDecode(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("error %v; got %v, want %v", err, got, want)
	}
	if got.GobDecode(data[:len(data)-4]) == nil {
		t.Error("accepted truncated weights")
	}
}
