package main

import (
	"fmt"
	"os"

	"hebbkit.local/hebbkit"
)

// ranking times 200 candidates on the own trials of experiment 1a's 176 people, one run each.
func ranking(b *bench) error {
	people := hebbkit.Humans()
	if err := people.Err(); err != nil {
		return err
	}
	others := []hebbkit.Setting{hebbkit.CueScale(0.5, 1, 1.5, 2, 3), hebbkit.Eta(0.001, 0.002, 0.005, 0.01), hebbkit.Alpha(0, 0.3)}
	header("200 candidates of", "By the clock, on two cores")
	for _, c := range [][]hebbkit.Setting{
		{hebbkit.Hebbian, hebbkit.Rate(0.03, 0.1, 0.2, 0.3, 0.6)},
		{hebbkit.Forgetful, hebbkit.Rate(0.005, 0.01, 0.015, 0.02, 0.03)},
	} {
		s, err := b.fastest(func() (sample, error) {
			empty, err := os.MkdirTemp(b.dir, "cache")
			if err == nil {
				err = os.Setenv("HEBBKIT_CACHE", empty)
			}
			if err != nil {
				return sample{}, err
			}
			return timed(hebbkit.RankByTrial(people, hebbkit.Sweep(append(c, others...)...)).Err)
		})
		if err != nil {
			return err
		}
		row(fmt.Sprint(c[0]), fmt.Sprintf("%.1f s", s[0].Wall))
	}
	return nil
}
