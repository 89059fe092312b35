package main

import (
	"os"
	"strings"
	"testing"
)

func TestCommittedFileIsWhatTheGeneratorWrites(t *testing.T) {
	committed, err := os.ReadFile("../../../data/example_trials.csv")
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(committed), "\r\n", "\n") != simulate() {
		t.Error("out of date; run: go run ./hebbkit/internal/exampletrials > data/example_trials.csv")
	}
	if len(committed) >= 1e6 {
		t.Errorf("the file has %d bytes, but must stay under 1 MB", len(committed))
	}
}
