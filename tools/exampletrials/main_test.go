package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommittedFilesAreWhatTheGeneratorWrites(t *testing.T) {
	for name, want := range examples() {
		committed, err := os.ReadFile(filepath.Join("../..", name))
		if err != nil || strings.ReplaceAll(string(committed), "\r\n", "\n") != want {
			t.Errorf("%s is out of date (%v); run: go run ./tools/exampletrials", name, err)
		}
		if len(committed) >= 1e6 {
			t.Errorf("%s has %d bytes, but must stay under 1 MB", name, len(committed))
		}
	}
}
