package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hebbkit.local/hebbkit"
)

func TestEveryStoredTableHasACommandThatStillParses(t *testing.T) {
	folder := filepath.Join("..", "..", "..", "..", "data", "long_runs")
	index := hebbkit.ReadCSV(filepath.Join(folder, "commands.csv"))
	files, err := os.ReadDir(folder)
	if index.Err != nil || err != nil || len(files) != index.Nrow()+1 {
		t.Fatalf("%d files for %d commands: %v, %v", len(files), index.Nrow(), index.Err, err)
	}
	for row, table := range index.Col("table").Records() {
		flags, ok := strings.CutPrefix(index.Col("command").Records()[row], "hebbkit continual ")
		if err := continualCommand().ParseFlags(strings.Fields(flags)); !ok || err != nil {
			t.Errorf("%s: %v", table, err)
		}
		if stored := hebbkit.ReadCSV(filepath.Join(folder, table+".csv")); stored.Err != nil || stored.Nrow() == 0 {
			t.Errorf("%s has no rows: %v", table, stored.Err)
		}
	}
}
