package paper_test

import (
	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/paper"
)

func ExamplePaper_Claims() {
	claims := paper.New(hebbkit.Seed(2)).Claims(7)
	hebbkit.Show(hebbkit.Pick(claims, "id", "printed", "ours", "verdict"))
}
