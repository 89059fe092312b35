package main

import (
	"math"
	"slices"
	"testing"

	"hebbkit.local/hebbkit"
)

func TestForgetfulIsOneOfTheCandidates(t *testing.T) {
	t.Setenv("HEBBKIT_CACHE", t.TempDir())
	searched := hebbkit.Forgetful.WithRule("searched", func() hebbkit.Rule {
		return &candidate{Decay: 0.001, Replay: 0.1, Stale: 0.3, family: family{"all-input oja", "value"}}
	})
	choices := func(model hebbkit.Model, settings ...hebbkit.Setting) []float64 {
		return hebbkit.Numbers(hebbkit.Train(model, hebbkit.Interleaved, append(settings, hebbkit.Runs(2))...).
			Choices(), "accept")
	}
	if !slices.Equal(choices(searched, hebbkit.Rate(0.14)), choices(hebbkit.Forgetful)) {
		t.Error("their choices differ")
	}
}

func TestClimbFindsAPeak(t *testing.T) {
	best, _ := climb(func(p point) float64 { return -math.Abs(p["stale"]-0.3) - math.Abs(math.Log(p["rate"]/0.4)) })
	if best["stale"] != 0.3 || best["rate"] != 0.4 || best["eta"] != start["eta"] {
		t.Errorf("it stopped at %v", best)
	}
}
