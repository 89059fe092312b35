// Package kept is the part of the kernel that runs inside a cell's program. It loads the variables
// that the cell reaches, and at the end saves those that are new or have changed.
//
// The kernel leaves a [Plan] in its folder of values, and the program answers with a [Report].
// Nothing that was stored is changed in place, so a cell that fails leaves all as it was.
package kept

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// DirEnv names the folder of values, in which the plan and the report have these files.
const (
	DirEnv     = "HEBBKIT_KERNEL_VALUES"
	PlanFile   = "plan"
	ReportFile = "report"
)

// A Plan tells a cell's program what it cannot know from its own code.
type Plan struct {
	Symbols snapshot.Symbols
	// Groups has the names of the variables to load from each file.
	Groups map[string][]string
	// Remedies says for each of those how to get it back, if it cannot be loaded.
	Remedies map[string]string
	// Broken has the compiler's complaint about each stored function that is left out, by its ID.
	Broken map[string]string
	// Concurrent has the variables that a goroutine could change, by each line
	// of code that it could be in or come from.
	Concurrent map[string][]string
}

// A Report says what became of the variables.
type Report struct {
	Groups   []snapshot.Group
	Replaced []string
	// Made has the variables whose declarations ran. Each has the number of its last one.
	Made map[string]int
	// Shapes describes the variables that are kept, and Refused says why each of the others is not.
	Shapes, Refused map[string]string
}

var (
	plan      Plan
	report    = Report{Made: map[string]int{}, Shapes: map[string]string{}, Refused: map[string]string{}}
	store     *snapshot.Store
	variables = map[string]any{}
)

// Load sets each target, which points to a nil pointer, to the variable of that name.
// The program must have whatever is in needed, and this call is what makes the linker keep it.
func Load(targets map[string]any, makers map[snapshot.Closure]snapshot.Maker, needed ...any) {
	content, err := os.ReadFile(filepath.Join(os.Getenv(DirEnv), PlanFile))
	check(err)
	plan, err = snapshot.Unmarshal[Plan](content)
	check(err)
	store = snapshot.Open(os.Getenv(DirEnv), plan.Symbols, makers)
	for file, names := range plan.Groups {
		loadGroup(file, names, targets)
	}
	linked = needed
}

var linked []any //nolint:unused // to hold them here is what makes the linker keep them

func loadGroup(file string, names []string, targets map[string]any) {
	wanted := map[string]any{}
	for _, name := range names {
		wanted[name] = targets[name]
	}
	failed, err := store.Load(file, wanted)
	check(err)
	for name, target := range wanted {
		if failed[name] == nil {
			variables[name] = reflect.ValueOf(target).Elem().Interface()
			continue
		}
		report.Refused[name] = failed[name].Error()
		if missing, ok := errors.AsType[snapshot.MissingClosure](failed[name]); ok {
			report.Refused[name] += " (" + plan.Broken[missing.ID] + ")"
		}
	}
}

// Use returns its pointer to a variable, and fails the cell if there is no such variable now.
func Use[T any](variable *T, name string) *T {
	if variable == nil {
		Absent(name)
	}
	return variable
}

// Absent fails the cell, and says why there is no such variable.
func Absent(name string) {
	if reason := report.Refused[name]; reason != "" {
		panic(Refusal(name, reason, plan.Remedies[name]))
	}
	if _, made := report.Made[name]; made || variables[name] != nil {
		panic(name + " has two types in this cell, and a function can see only one. Give one of them another name.")
	}
	panic(name + " is used before its declaration has run. Move that further up.")
}

// Refusal is the message for the use of a variable that was not kept.
func Refusal(name, reason, remedy string) string {
	return fmt.Sprintf("%s cannot be used here, because %s. %s", name, reason, remedy)
}

// Keep takes a pointer to a variable that has just been declared, and the number of that declaration.
// The pointer is nil if later cells could not name the variable's type.
func Keep(name string, declaration int, variable any) {
	report.Made[name] = declaration
	if variable == nil {
		delete(variables, name)
		report.Refused[name] = "its type is private to a package"
		return
	}
	delete(report.Refused, name)
	variables[name] = variable
}

// Save ends a cell that has succeeded. If it has values of the kit's, describe gives their shapes.
func Save(describe func(any) string) {
	for _, name := range inUseByGoroutines() {
		if variables[name] != nil {
			delete(variables, name)
			report.Refused[name] = "a goroutine that uses it was still running"
		}
	}
	saved, err := store.Save(variables)
	check(err)
	report.Groups, report.Replaced = saved.Groups, saved.Replaced
	for name, err := range saved.Refused {
		report.Refused[name] = err.Error()
	}
	for _, group := range saved.Groups {
		for _, name := range group.Variables {
			value := reflect.ValueOf(variables[name]).Elem()
			report.Shapes[name] = shape(value)
			if describe != nil && report.Shapes[name] == "" {
				report.Shapes[name] = describe(value.Interface())
			}
		}
	}
	content, err := snapshot.Marshal(report, math.Inf(1))
	check(err)
	check(os.WriteFile(filepath.Join(os.Getenv(DirEnv), ReportFile), content, 0o600))
}

func check(err error) {
	if err != nil {
		panic("the notebook's values could not be read or written: " + err.Error())
	}
}

// inUseByGoroutines gives the cell's goroutines a moment to end, as one needs after it has said that it is done.
func inUseByGoroutines() (names []string) {
	const tries, pause = 20, 5 * time.Millisecond
	for try := 0; len(plan.Concurrent) > 0 && runtime.NumGoroutine() > 1; try++ {
		names = nil
		for line := range strings.Lines(otherStacks()) {
			position, _, _ := strings.Cut(strings.TrimSpace(line), " ")
			names = slices.Concat(names, plan.Concurrent[position])
		}
		if len(names) == 0 || try == tries {
			return names
		}
		time.Sleep(pause)
	}
	return nil
}

func otherStacks() string {
	stacks := make([]byte, 1<<16)
	for runtime.Stack(stacks, true) == len(stacks) {
		stacks = make([]byte, 4*len(stacks))
	}
	_, others, _ := strings.Cut(string(stacks), "\n\n")
	return others
}
