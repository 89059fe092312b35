package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var sequences = flag.Int("sequences", 3, "how many random notebooks to compare with one Go program")

// prelude is declared in the first cell, and at the top of the program.
const prelude = `
type node struct {
	value int
	items []int
	next  *node
	tag   any
}

func (n *node) bump() int { n.value++; return n.value }

func describe(n *node, depth int) string {
	if n == nil || depth == 0 {
		return "."
	}
	tag := fmt.Sprint(n.tag)
	if other, ok := n.tag.(*node); ok {
		tag = describe(other, depth-1)
	}
	return fmt.Sprint("(", n.value, n.items, tag, describe(n.next, depth-1), ")")
}

func fill(xs []int, v int) {
	for i := range xs {
		xs[i] += v
	}
}

func counter(n int, n2 *node) func() int { return func() int { n++; return n + n2.value } }

func train(alpha int) *hebbkit.Result {
	return hebbkit.Train(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Runs(2), hebbkit.Trials(60),
		hebbkit.Alpha(float64(alpha%10)/10))
}
`

// In these templates $kind is any variable of that kind, and # is a small number.
var (
	expressions = map[string][]string{
		"int": {
			"#", "$int + #", "$slice[0]", "$map[\"k#\"]", "*$intPointer",
			"$func()", "$frame.Nrow()", "$pointer.bump()",
		},
		"slice": {
			"[]int{#, #, #}", "$slice", "$slice[len($slice)/2:]", "$slice[:1]",
			"append($slice, #)", "$pointer.items", "make([]int, 2, 5)",
		},
		"map":     {"map[string]int{\"k#\": #}", "$map"},
		"struct":  {"node{value: #, items: []int{#}}", "node{items: $slice, next: $pointer}", "$struct", "*$pointer"},
		"pointer": {"&node{items: []int{#}}", "&$struct", "$pointer", "&node{items: $slice, tag: $map}"},

		"intPointer": {"new(#)", "&$int", "&$slice[0]", "&$pointer.value", "&$struct.value"},
		"func":       {"counter(#, &node{})", "counter($int, $pointer)", "$func", "$pointer.bump", "$struct.bump"},
		"frame": {
			"hebbkit.Conditions()", "$frame", "hebbkit.Head($frame, 1+#)",
			"$result.Choices()", "hebbkit.Sort($frame, \"-x\")",
		},
		"result": {"train(#)", "train($int)", "$result", "$result.Continue(hebbkit.Blocked)"},
	}
	changes = []string{
		"$int++", "$slice[0] += #", "fill($slice, #)", "$map[\"k#\"] = $int",
		"delete($map, \"k#\")", "*$intPointer += #",
		"$struct.value = #", "$pointer.next = $pointer", "$struct.next = $pointer", "$pointer.items = $slice",
		"$pointer.tag = $pointer", "$pointer.tag = $slice", "$struct.tag = $int",
		"_ = $func()", "$frame.Elem(0, 0).Set(#)",
	}
	printers = map[string]string{
		"int":        "$",
		"slice":      "$, cap($)",
		"map":        "$",
		"struct":     "describe(&$, 3)",
		"pointer":    "describe($, 3)",
		"intPointer": "*$",
		"func":       "$()", "frame": "$.Nrow(), $.Records()[1]", "result": "$.Summary().Records()",
	}
)

// A script is written twice over: as cells, and as one program in which every declaration has a name of its own.
type script struct {
	random   *rand.Rand
	kinds    map[string]string // by name
	versions map[string]int
	// through has the change that each function of the notebook's makes, in terms of the names in it.
	through map[string]change
}

type change struct {
	template string
	kinds    map[string]string
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

var (
	wanted = regexp.MustCompile(`\$[a-zA-Z]+`)
	named  = regexp.MustCompile(`<(\w+)>`)
)

// choose puts a number for each #, and <name> for each kind. It fails if there is no variable of some kind.
func (s *script) choose(template string) (chosen string, ok bool) {
	for strings.Contains(template, "#") {
		template = strings.Replace(template, "#", fmt.Sprint(s.random.IntN(5)), 1)
	}
	ok, same := true, map[string]string{}
	chosen = wanted.ReplaceAllStringFunc(template, func(kind string) string {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.kinds)),
			func(name string) bool { return "$"+s.kinds[name] != kind })
		ok = ok && len(names) > 0
		if ok && (same[kind] == "" || !strings.Contains(template, "len(")) {
			same[kind] = "<" + pick(s.random, names) + ">"
		}
		return same[kind]
	})
	return chosen, ok
}

func (s *script) spell(code string) (inCell, inProgram string) {
	inProgram = named.ReplaceAllStringFunc(code, func(marked string) string {
		name := strings.Trim(marked, "<>")
		return fmt.Sprint(name, s.versions[name])
	})
	return named.ReplaceAllString(code, "$1") + "\n", inProgram + "\n"
}

// statement returns nothing if what it drew cannot be written yet.
func (s *script) statement() (inCell, inProgram string) {
	kind := pick(s.random, slices.Sorted(maps.Keys(expressions)))
	value, hasValue := s.choose(pick(s.random, expressions[kind]))
	target, hasTarget := s.choose("$" + kind)
	changed, hasChange := s.choose(pick(s.random, changes))
	switch draw := s.random.IntN(10); {
	case draw < 4 && hasValue:
		return s.declare(kind, value)
	case draw < 6 && hasValue && hasTarget:
		return s.spell(target + " = " + value)
	case draw < 9 && hasChange:
		return s.spell(changed)
	case hasChange:
		return s.changeThroughAFunction(changed)
	}
	return "", ""
}

func (s *script) declare(kind, value string) (inCell, inProgram string) {
	name := pick(s.random, strings.Fields("a b c d e f g h i j k l"))
	inCell, inProgram = s.spell(value)
	s.kinds[name] = kind
	s.versions[name]++
	// That its address is kept makes Go allocate as it does for a variable that outlasts its cell.
	inProgram = fmt.Sprintf("%s%d := %skept = &%[1]s%[2]d\n", name, s.versions[name], inProgram)
	return fmt.Sprintf(pick(s.random, []string{"var %s = %s", "%s := %s"}), name, inCell), inProgram
}

// changeThroughAFunction calls a function that an earlier cell declared, if its names still have their kinds.
func (s *script) changeThroughAFunction(fresh string) (inCell, inProgram string) {
	for _, function := range slices.Sorted(maps.Keys(s.through)) {
		earlier := s.through[function]
		fits := !slices.ContainsFunc(named.FindAllStringSubmatch(earlier.template, -1), func(match []string) bool {
			return s.kinds[match[1]] != earlier.kinds[match[1]]
		})
		if fits && s.random.IntN(2) == 0 {
			_, inProgram = s.spell(earlier.template)
			return function + "()\n", inProgram
		}
	}
	function := fmt.Sprint("change", len(s.through))
	s.through[function] = change{fresh, maps.Clone(s.kinds)}
	inCell, inProgram = s.spell(fresh)
	return "func " + function + "() {\n" + inCell + "}\n" + function + "()\n", inProgram
}

func (s *script) print(name string) (inCell, inProgram string) {
	return s.spell(`fmt.Println("` + name + `", ` +
		strings.ReplaceAll(printers[s.kinds[name]], "$", "<"+name+">") + ")")
}

// cell returns no code for the program if the cell fails part-way.
func (s *script) cell() (inCell, inProgram string) {
	before := script{s.random, maps.Clone(s.kinds), maps.Clone(s.versions), maps.Clone(s.through)}
	for statements := 1 + s.random.IntN(5); statements > 0; {
		kinds := maps.Clone(s.kinds)
		one, other := s.statement()
		// A function has one type for a name, so a cell that has used a name as one kind does not make it another.
		if strings.Contains(inCell, "change") && slices.ContainsFunc(slices.Collect(maps.Keys(kinds)),
			func(n string) bool { return kinds[n] != s.kinds[n] }) {
			*s = before
			return s.cell()
		}
		if one != "" {
			inCell, inProgram, statements = inCell+one, inProgram+other, statements-1
		}
	}
	if s.random.IntN(6) == 0 {
		*s = before
		return inCell + `panic("part-way")`, ""
	}
	one, other := s.print(pick(s.random, slices.Sorted(maps.Keys(s.kinds))))
	return inCell + one, inProgram + other
}

func TestRandomCellsBehaveAsOneProgram(t *testing.T) {
	t.Parallel()
	const cellsInASequence = 30
	checkout := newCheckout(t)
	kernel := startKernel(t, checkout)
	for seed := range *sequences {
		s := &script{
			rand.New(rand.NewPCG(uint64(seed), 22)), map[string]string{}, map[string]int{}, map[string]change{},
		}
		var cells []string
		var statements, printed string
		run := func(inCell, inProgram string) {
			cells, statements = append(cells, inCell), statements+inProgram
			answer := kernel.finish(kernel.start(inCell))
			fails := inProgram == ""
			if fails != (answer.reply["status"] == "error") || fails && !strings.Contains(answer.text, "part-way\n") {
				t.Fatalf("seed %d: the last of these cells gave %s\n%s", seed, answer.text, strings.Join(cells, "\n▸ "))
			} else if !fails {
				printed += answer.text
			}
		}
		kernel.want("%reset", "…", prelude, "")
		for range cellsInASequence {
			run(s.cell())
		}
		for _, name := range slices.Sorted(maps.Keys(s.kinds)) {
			run(s.print(name))
		}
		if want := outputOfProgram(t, checkout, statements); printed != want {
			t.Fatalf("seed %d: the cells printed\n%s\nand the program\n%s\nThe cells were\n%s",
				seed, printed, want, strings.Join(cells, "\n▸ "))
		}
	}
}

func outputOfProgram(t *testing.T, checkout, statements string) string {
	t.Helper()
	write(t, filepath.Join(checkout, "oneprogram", "main.go"),
		"package main\nimport (\n\"fmt\"\n\"hebbkit.local/hebbkit\"\n)\nvar kept any\n"+
			prelude+"func main() {\n"+statements+"}\n")
	output, err := run(checkout, "go", "run", "./oneprogram")
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, output, statements)
	}
	return output
}
