package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// appendSolutions adds a cell for each folded solution to the end of a notebook,
// so that what comes before is Run All with the blanks unfilled. It counts the exercises.
func appendSolutions(t *testing.T, file string) int {
	t.Helper()
	var notebook map[string]any
	var written struct{ Cells []struct{ Source []string } }
	check(t, json.Unmarshal([]byte(read(t, file)), &notebook))
	check(t, json.Unmarshal([]byte(read(t, file)), &written))
	folded := regexp.MustCompile("(?s)^<details><summary>Solution</summary>\n\n```go\n(.*?)```")
	named := regexp.MustCompile(`course\.Check\("[^"]+"`)
	cells, exercises := notebook["cells"].([]any), 0
	for i, cell := range written.Cells {
		solution := folded.FindStringSubmatch(strings.Join(cell.Source, ""))
		if solution == nil {
			continue
		}
		blank := strings.Join(written.Cells[i-1].Source, "")
		if named.FindString(blank) != named.FindString(solution[1]) {
			t.Errorf("the solution in cell %d is not that of the exercise above it", i+1)
		}
		cells = append(cells, codeCell(fmt.Sprint("solution-", i), solution[1]))
		exercises = exercises + 1
	}
	notebook["cells"] = cells
	content, err := json.Marshal(notebook)
	check(t, err)
	write(t, file, content)
	return exercises
}

// wantVerdicts expects every check to have failed its blank, and then to have passed its solution.
func wantVerdicts(t *testing.T, file string, exercises int) {
	t.Helper()
	said := slices.DeleteFunc(outputsOf(t, file), func(text string) bool {
		return !strings.HasPrefix(text, "Not yet.") && !strings.HasPrefix(text, "Right.")
	})
	if exercises == 0 || len(said) != 2*exercises {
		t.Fatalf("%d exercises got %d verdicts: %q", exercises, len(said), said)
	}
	for i, text := range said {
		if solved := i >= exercises; solved != strings.HasPrefix(text, "Right.") {
			t.Errorf("exercise %d, solved %v: %s", i%exercises+1, solved, text)
		}
	}
}
