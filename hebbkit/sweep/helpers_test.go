package sweep_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// exemplars has some of each of 3 × 3 stimuli, whose two inputs are their levels plus noise.
func exemplars(count func(x, y int) int, change func(exemplar int, v float64) float64) dataframe.DataFrame {
	table := hebbkit.NewTable("x", "y", "exemplar", "a", "b")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 9 {
		x, y := i/3+1, i%3+1
		for e := range count(x, y) {
			table.Add(x, y, e, change(e, float64(x)+0.05*random.NormFloat64()),
				change(e, float64(y)+0.05*random.NormFloat64()))
		}
	}
	return table.Frame()
}

func four(int, int) int               { return 4 }
func asItIs(_ int, v float64) float64 { return v }

func asCSV(t *testing.T, df dataframe.DataFrame) string {
	t.Helper()
	var text strings.Builder
	if err := hebbkit.WriteCSV(&text, df); err != nil {
		t.Fatal(err)
	}
	return text.String()
}
