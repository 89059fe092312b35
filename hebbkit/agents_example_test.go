package hebbkit_test

import (
	"fmt"

	"hebbkit.local/hebbkit"
)

var biasedCoin = hebbkit.NewAgent("biased coin", func(s *hebbkit.Session) {
	p := s.Param("p", 0, 1)
	for t := range s.Trials() {
		s.Choose("choice", t, 1-p, p)
	}
})

func ExampleEstimate() {
	tosses := hebbkit.NewTable("participant", "choice")
	for toss := range 20 {
		tosses.Add("sim-1", toss < 15)
		tosses.Add("sim-2", toss < 4)
	}
	estimates := hebbkit.Estimate(tosses.Frame(), biasedCoin).Estimates()
	fmt.Printf("%.2f\n", hebbkit.Numbers(estimates, "estimate"))
	// Output: [0.75 0.20]
}

func ExampleRecover() {
	design := hebbkit.NewTable("trial")
	for trial := range 200 {
		design.Add(trial + 1)
	}
	summary := hebbkit.Recover(design.Frame(), biasedCoin).Summary()
	fmt.Printf("The estimates correlate %.2f with the truth.\n", hebbkit.Mean(summary, "r"))
	// Output: The estimates correlate 0.99 with the truth.
}
