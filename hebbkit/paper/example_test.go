package paper_test

import (
	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/paper"
)

func ExamplePaper_Claims() {
	claims := paper.New(hebbkit.Seed(2), hebbkit.Runs(10)).Claims(7)
	hebbkit.Show(hebbkit.Pick(hebbkit.Where(claims, "id", "7b-interleaved-agnostic"), "printed", "verdict"))
	// Output:
	// printed  verdict
	// 99.4     matches
}
