package spelling

import (
	"slices"
	"testing"
)

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"kitten", "sitting"}: 3, {"trail", "trial"}: 1, {"RT", "rt"}: 0, {"", "abc"}: 3, {"é", "e"}: 1,
	} {
		if got := distance(pair[0], pair[1]); got != want {
			t.Errorf("%q are %d apart, want %d", pair, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	got := Nearest("acuracy", []string{"run", "accuracy_task1", "accuracy"}, 2)
	if !slices.Equal(got, []string{"accuracy", "run"}) || !Close("acuracy", got[0]) || Close("acuracy", got[1]) {
		t.Errorf("got %q", got)
	}
}
