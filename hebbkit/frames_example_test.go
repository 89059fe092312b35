package hebbkit_test

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

func ExampleUnit() {
	pups := hebbkit.NewTable("litter", "weight")
	pups.Add("first", 4)
	pups.Add("first", 6)
	pups.Add("second", 8)
	hebbkit.Show(hebbkit.Pick(hebbkit.Summarise(hebbkit.Unit(pups.Frame(), "litter"), "weight"), "n", "mean"))
	// Output:
	// n  mean
	// 2  6.5
}

func ExamplePairedBy() {
	choices := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Runs(5), hebbkit.Trials(400)).Choices()
	hebbkit.Show(hebbkit.Pick(hebbkit.PairedBy(choices, "accept", "task"), "contrast", "df"))
	// Output:
	// contrast  df
	// 1 - 2     4
}

func tableOf(columns []string, rows ...[]any) dataframe.DataFrame {
	table := hebbkit.NewTable(columns...)
	for _, row := range rows {
		table.Add(row...)
	}
	return table.Frame()
}
