package e2e

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An attempt is a cell that a learner might run, with what the check should say to it.
type attempt struct {
	exercise, code string
	verdict, hint  string
}

var (
	foldedSolution = regexp.MustCompile("(?s)^<details><summary>Solution</summary>\n\n```go\n(.*?)```")
	checkedName    = regexp.MustCompile(`course\.Check\("([^"]+)"`)
)

// attemptsAt returns each exercise as it is given, and then every stored mistake and every solution.
// The solutions come last and in reverse, so they show that no attempt disturbs another exercise.
func attemptsAt(t *testing.T, file string) (blanks, others []attempt) {
	t.Helper()
	var solutions []attempt
	cells := cellsOf(t, file)
	for i, cell := range cells {
		folded := foldedSolution.FindStringSubmatch(cell.text())
		if folded == nil {
			continue
		}
		name := checkedName.FindStringSubmatch(folded[1])[1]
		if !strings.Contains(cells[i-1].text(), `Check("`+name+`"`) {
			t.Errorf("the solution in cell %d is not that of the exercise above it", i+1)
		}
		blanks = append(blanks, attempt{exercise: name, verdict: "Not yet.", hint: "Hint:"})
		others = append(others, mistakesIn(t, name, folded[1])...)
		solutions = slices.Insert(solutions, 0, attempt{exercise: name, code: folded[1], verdict: "Right."})
	}
	return blanks, append(others, solutions...)
}

func mistakesIn(t *testing.T, exercise, solution string) (made []attempt) {
	t.Helper()
	stored := read(t, filepath.Join(repository, "hebbkit", "course", "mistakes.csv"))
	rows, err := csv.NewReader(strings.NewReader(stored)).ReadAll()
	check(t, err)
	for _, row := range rows {
		if name, hint, insteadOf, written := row[0], row[2], row[3], row[4]; name == exercise {
			made = append(made, attempt{name, strings.Replace(solution, insteadOf, written, 1), "Not yet.", hint})
		}
	}
	if made == nil {
		t.Errorf("%s has no likely mistake", exercise)
	}
	return made
}

// appendAttempts adds cells to the end of a notebook, so that what comes before is Run All with the blanks unfilled.
func appendAttempts(t *testing.T, file string, attempts []attempt) {
	t.Helper()
	var notebook map[string]any
	check(t, json.Unmarshal([]byte(read(t, file)), &notebook))
	for i, a := range attempts {
		notebook["cells"] = append(notebook["cells"].([]any), codeCell(fmt.Sprint("attempt-", i), a.code))
	}
	content, err := json.Marshal(notebook)
	check(t, err)
	write(t, file, content)
}

func wantVerdicts(t *testing.T, file string, attempts []attempt) {
	t.Helper()
	said := slices.DeleteFunc(outputsOf(t, file), func(text string) bool {
		return !strings.HasPrefix(text, "Not yet.") && !strings.HasPrefix(text, "Right.")
	})
	if len(attempts) == 0 || len(said) != len(attempts) {
		t.Fatalf("%d attempts got %d verdicts: %q", len(attempts), len(said), said)
	}
	for i, a := range attempts {
		if !strings.HasPrefix(said[i], a.verdict) || !strings.Contains(said[i], a.hint) {
			t.Errorf("%s should say %q and %q, and says %q, to\n%s", a.exercise, a.verdict, a.hint, said[i], a.code)
		}
	}
}

func TestNoExerciseTakesAnotherCellsName(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^(?:(?:var|const) ([\w, ]+?) =|(?:func|type) (\w+)|(\w+(?:, \w+)*) :=)`)
	for _, name := range suite(t) {
		declaredBy := map[string]string{}
		for _, cell := range cellsOf(t, filepath.Join(repository, name)) {
			for _, found := range declaration.FindAllStringSubmatch(cell.code(), -1) {
				for variable := range strings.SplitSeq(found[1]+found[2]+found[3], ", ") {
					earlier := declaredBy[variable]
					if earlier != "" && variable != "_" && checkedName.MatchString(earlier+cell.code()) {
						t.Errorf("%s: an exercise shares the name %s with another cell", name, variable)
					}
					declaredBy[variable] = cell.code()
				}
			}
		}
	}
}
