package main

import "testing"

func TestAgreementAllowsOnlySamplingError(t *testing.T) {
	kit := sample{Runs: 50, Accuracy: 1, Expected: 0.941}
	for peer, want := range map[sample]bool{
		{Runs: 50, Accuracy: 1, Expected: 0.9415}:   true,
		{Runs: 1, Accuracy: 1, Expected: 0.938}:     true,
		{Runs: 50, Accuracy: 1, Expected: 0.938}:    false,
		{Runs: 50, Accuracy: 0.98, Expected: 0.941}: false,
	} {
		if agree(peer, kit) != want {
			t.Errorf("%+v: want agreement %v", peer, want)
		}
	}
}
