package datadir

import "testing"

func TestPath(t *testing.T) {
	for value, want := range map[string]string{"": "data", "my data": "my data"} {
		t.Setenv("HEBBKIT_DATA", value)
		if got := Path(); got != want {
			t.Errorf("HEBBKIT_DATA=%q: got %q, want %q", value, got, want)
		}
	}
}

func TestOffline(t *testing.T) {
	for value, want := range map[string]bool{"": false, "0": false, "false": false, "1": true, "yes": true} {
		t.Setenv("HEBBKIT_OFFLINE", value)
		if got := Offline(); got != want {
			t.Errorf("HEBBKIT_OFFLINE=%q: got %v, want %v", value, got, want)
		}
	}
}
