package cell

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/kept"
	"hebbkit.local/hebbkit/internal/snapshot"
)

// A session compiles cells that use only the standard library. It runs none,
// and takes each variable to have been stored in a group of its own.
type session struct {
	t      *testing.T
	memory Memory
	count  int
}

var standardLibrary = importer.ForCompiler(token.NewFileSet(), "source", nil)

func (s *session) compile(source string) (*Program, error) {
	s.count++
	c, err := Parse(s.count, source)
	if err != nil {
		return nil, err
	}
	return s.memory.Compile(c, Surroundings{
		Find: func(name string, _ []string) string {
			return map[string]string{"math": "math", "errors": "errors"}[name]
		},
		Importer:   func([]string) (types.Importer, error) { return standardLibrary, nil },
		OtherCells: func() []string { return []string{"elsewhere := 1"} },
	})
}

func (s *session) run(sources ...string) (last *Program) {
	s.t.Helper()
	for _, source := range sources {
		program, err := s.compile(source)
		if err != nil {
			s.t.Fatalf("%s: %v", source, err)
		}
		report := kept.Report{Made: map[string]int{}}
		for number, v := range program.declared {
			report.Made[v.statement.key()] = number
		}
		for name := range report.Made {
			report.Groups = append(report.Groups,
				snapshot.Group{File: fmt.Sprint(name, s.count), Variables: []string{name}})
		}
		s.memory, _ = program.Succeeded(report)
		last = program
	}
	return last
}

func TestACellLoadsOnlyWhatItReaches(t *testing.T) {
	s := &session{t: t}
	s.run("a := 1", "b := 2", "c := 3", "max := 4", "func f() int { return b }\nfunc g() int { return c }")
	for source, want := range map[string]string{
		"a + 1": "[a]", "f()": "[b]", "a := 5\na": "[]", "a := a + g()": "[a c]", "max": "[max]",
		"for a := range 3 {\n\tprint(a)\n}\nz := 1": "[]",
	} {
		program, err := s.compile(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(slices.Sorted(maps.Keys(program.Plan.Remedies))); got != want {
			t.Errorf("%q loads %s, want %s", source, got, want)
		}
	}
	for _, source := range []string{"max(1, 2)", "math.Sqrt(2)", "func h() int { return 1 }"} {
		if program := s.run(source); program.Plan != nil || slices.Contains(program.Imports, keptPath) {
			t.Errorf("%q reaches no value, and should not pay for any", source)
		}
	}
}

func TestErrorsAreInTheReadersTerms(t *testing.T) {
	s := &session{t: t}
	s.run("total := 1", "func twice() int { return 2 * total }")
	for source, want := range map[string]string{
		"\ntotl":                           "Line 2: undefined: totl. Did you mean total?\n    totl",
		"elsewhere":                        "starts with `elsewhere := 1`: run that cell first",
		"x, y = 1, 2":                      "write x, y := 1, 2",
		`total = "a"`:                      `cannot use "a" (untyped string constant) as int value`,
		"errors.Nwe(\"a\")":                "Did you mean errors.New?",
		"f(1,\n2":                          "Line 1: a ( is never closed",
		"x := 'ab'":                        `Text goes in "double quotes"`,
		"const total = \"a\"\n_ = twice()": "Cell [2], line 1:",
	} {
		if _, err := s.compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", source, err, want)
		}
	}
}

func TestRemovingANameFreesItsFile(t *testing.T) {
	s := &session{t: t}
	s.run("a := 1", "b := 2\ntype T int\nfunc (T) M() {}", "a := 3")
	if got := fmt.Sprint(s.memory.Files()); got != "map[a3:true b2:true]" {
		t.Errorf("the files are %s", got)
	}
	for _, name := range []string{"b", "T"} {
		s.memory, _ = s.memory.Without(name)
	}
	_, found := s.memory.Without("b")
	if found || fmt.Sprint(s.memory.List(), s.memory.Files()) != "[var a] map[a3:true]" {
		t.Errorf("got %v and %v", s.memory.List(), s.memory.Files())
	}
}

func TestTypesWithPathsBecomeCode(t *testing.T) {
	for spelt, want := range map[string]string{
		"map[main.key][]*gonum.org/v1/gonum/mat.Dense": "map[key][]*mat.Dense",
		"main.Pair[int,math/rand.Rand]":                "Pair[int,rand.Rand]",
		`struct{main.a int "x.y"}`:                     `struct{a int "x.y"}`,
		"func(xs ...time.Time)":                        "func(xs ...time.Time)",
		"*errors.errorString":                          "",
		"internal/poll.FD":                             "",
	} {
		got, nameable := respell(spelt, path.Base)
		if nameable != (want != "") || nameable && got != want {
			t.Errorf("%s is %s, and nameable: %v", spelt, got, nameable)
		}
	}
}

func TestCommandsAreToldFromCode(t *testing.T) {
	c, err := Parse(1, "%who\nx := true &&\n!false\n!echo a \\\nb\ny := `\n%ls`")
	if err != nil || fmt.Sprintf("%q", c.Commands) != `["%who" "!echo a  b"]` || len(c.statements) != 2 {
		t.Errorf("got %q, %d statements and %v", c.Commands, len(c.statements), err)
	}
}
