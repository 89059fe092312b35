package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// figures times "hebbkit figures" on two cores, from an empty result cache.
func figures(b *bench) error {
	program, err := b.build("./hebbkit/cmd/hebbkit", "")
	if err != nil {
		return err
	}
	var peak float64 // MB
	var notices []byte
	samples, err := b.fastest(func() (sample, error) {
		cmd, err := b.cold(2, program, "figures", "--out", filepath.Join(b.dir, "figures"))
		if err != nil {
			return sample{}, err
		}
		start := time.Now()
		out, err := cmd.CombinedOutput()
		if notices = out; err != nil {
			return sample{}, fmt.Errorf("%w: %s", err, out)
		}
		state := cmd.ProcessState
		peak = max(peak, peakBytes(state)/1e6)
		return sample{Wall: time.Since(start).Seconds(), CPU: (state.UserTime() + state.SystemTime()).Seconds()}, nil
	})
	if err != nil {
		return err
	}
	header("`hebbkit figures` from an empty cache", "Measured", "Target")
	row("Time on two cores", fmt.Sprintf("%.1f s", samples[0].Wall), atMost(samples[0].Wall, 15, " s"))
	row("CPU time", fmt.Sprintf("%.1f s", samples[0].CPU), "")
	row("Peak memory", fmt.Sprintf("%.0f MB", peak), atMost(peak, 500, " MB"))
	if strings.Contains(string(notices), "left out") {
		fmt.Println("\nThe human data was not available, so its panels are not in these figures.")
	}
	return nil
}
