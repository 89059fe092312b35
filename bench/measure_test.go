package main

import "testing"

func TestAPeerMustTrainAsWell(t *testing.T) {
	for theirs, want := range map[float64]bool{0.9415: true, 0.93: false, 0: true} {
		if agree(0.941, theirs) != want {
			t.Errorf("%v: want agreement %v", theirs, want)
		}
	}
}

func TestTheLeastTimesAndTheHighestPeakCount(t *testing.T) {
	got := sample{Wall: 2, CPU: 1, Peak: 5}.least(sample{Wall: 1, CPU: 3, Peak: 7}.least(unmeasured))
	if want := (sample{Wall: 1, CPU: 1, Peak: 7}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
