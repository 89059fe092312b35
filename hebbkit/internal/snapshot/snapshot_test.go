package snapshot

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

type sample struct {
	Flag    bool
	Text    string
	Numbers []float32
	Rows    [2][]int8
	ByName  map[string]*int
	ByPair  map[[2]uint8][]string
	Nested  []struct {
		Small int8
		Large *complex128
	}
}

func copyOf[T any](t interface{ Fatal(...any) }, value T) T {
	image, err := Marshal(value, math.Inf(1))
	if err != nil {
		t.Fatal(err)
	}
	copied, err := Unmarshal[T](image)
	if err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestACopyEqualsItsOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := sample{
			Flag:    rapid.Bool().Draw(t, "flag"),
			Text:    rapid.String().Draw(t, "text"),
			Numbers: rapid.SliceOf(rapid.Float32()).Draw(t, "numbers"),
			Rows:    rapid.Make[[2][]int8]().Draw(t, "rows"),
			ByName:  rapid.Make[map[string]*int]().Draw(t, "by name"),
			ByPair:  rapid.Make[map[[2]uint8][]string]().Draw(t, "by pair"),
		}
		for _, small := range original.Rows[0] {
			original.Nested = append(original.Nested, struct {
				Small int8
				Large *complex128
			}{small, new(complex(1, float64(small)))})
		}
		boxed := []any{original, &original, original.ByName, original.Rows, struct{}{}, nil, []int{}, []int(nil)}
		if copied := copyOf(t, boxed); !reflect.DeepEqual(copied, boxed) {
			t.Fatalf("got %v", copied)
		}
	})
}

// Random slices of one array, and pointers into it, are changed in step in the original and the copy.
func TestACopySharesAsItsOriginalDoes(t *testing.T) {
	type cell struct {
		name  string
		value int
	}
	type views struct {
		slices [][]cell
		values []*int
		arrays []*[2]cell
	}
	rapid.Check(t, func(t *rapid.T) {
		array := make([]cell, 12)
		var original views
		for range rapid.IntRange(1, 5).Draw(t, "views") {
			from := rapid.IntRange(0, 10).Draw(t, "from")
			limit := rapid.IntRange(from, 12).Draw(t, "limit")
			original.slices = append(original.slices, array[from:rapid.IntRange(from, limit).Draw(t, "to"):limit])
			original.values = append(original.values, &array[rapid.IntRange(0, 11).Draw(t, "at")].value)
			original.arrays = append(original.arrays, (*[2]cell)(array[rapid.IntRange(0, 10).Draw(t, "pair"):]))
		}
		copied := copyOf(t, original)
		for _, v := range []views{original, copied} {
			for i := range v.slices {
				v.slices[i] = append(v.slices[i], cell{"appended", i})
				*v.values[i] += 100
				v.arrays[i][1].name += "!"
			}
		}
		if !reflect.DeepEqual(copied, original) {
			t.Fatalf("got %v, want %v", copied, original)
		}
	})
}

type link struct {
	next *link
	tag  any
}

func TestCyclesAndLongChains(t *testing.T) {
	const length = 200_000
	first := &link{}
	last := first
	for range length - 1 {
		last.next = &link{}
		last = last.next
	}
	own := map[any]any{}
	own[first], last.next, first.tag = own, first, own

	copied := copyOf(t, first)
	steps := 1
	for at := copied.next; at != copied; at = at.next {
		steps++
	}
	inner, _ := copied.tag.(map[any]any)[copied].(map[any]any)
	if steps != length || copied == first || len(inner) != 1 {
		t.Errorf("the ring has %d links, and the map %d entries", steps, len(inner))
	}
}

func TestWhatCannotBeKeptIsRefused(t *testing.T) {
	var pointer atomic.Pointer[int]
	pointer.Store(new(1))
	for want, value := range map[string]any{
		"a channel":      []chan int{nil, make(chan int)},
		"a file":         struct{ f *os.File }{os.Stdin},
		"a function":     map[int]func(){1: func() {}},
		"unsafe.Pointer": &pointer,
		"one program":    reflect.TypeOf(1),
		"too large":      make([]byte, 2000),
		"too large to":   strings.Repeat("a", 2000),
	} {
		if _, err := Marshal(value, 1000); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a %T gave %v", value, err)
		}
	}
}

// A notebook stands for a kernel, of which each cell is a new [Store].
type notebook struct {
	t      *testing.T
	dir    string
	groups map[string]Group // by variable
}

// run loads the targets, each with all of its group, and saves them with whatever the cell returns.
func (n notebook) run(targets map[string]any, cell func() map[string]any) (Saved, map[string]error) {
	n.t.Helper()
	store := Open(n.dir, Symbols{}, nil)
	files := map[string]bool{}
	failed := map[string]error{}
	for name := range targets {
		files[n.groups[name].File] = true
	}
	for file := range files {
		failures, err := store.Load(file, targets)
		if err != nil {
			n.t.Fatal(err)
		}
		maps.Copy(failed, failures)
	}
	variables := map[string]any{}
	for name, target := range targets {
		if failed[name] == nil {
			variables[name] = reflect.ValueOf(target).Elem().Interface()
		}
	}
	maps.Copy(variables, cell())
	saved, err := store.Save(variables)
	if err != nil {
		n.t.Fatal(err)
	}
	for _, group := range saved.Groups {
		for _, name := range group.Variables {
			n.groups[name] = group
		}
	}
	return saved, failed
}

func wantWritten(t *testing.T, saved Saved, want ...string) {
	t.Helper()
	var got []string
	for _, group := range saved.Groups {
		got = append(got, strings.Join(group.Variables, " "))
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the groups %q were written, want %q", got, want)
	}
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	n := notebook{t, t.TempDir(), map[string]Group{}}
	saved, _ := n.run(nil, func() map[string]any {
		large, text := make([]float64, largeArray), "shared text is no shared memory"
		return map[string]any{
			"large": &large,
			"tail":  new(large[5:]),
			"words": &map[string]string{"a": text},
			"text":  &text,
		}
	})
	wantWritten(t, saved, "large tail", "text", "words")
	array := n.groups["large"].Arrays[0]

	var large, tail *[]float64
	var words *map[string]string
	var text *string
	for _, c := range []struct {
		change    func() map[string]any
		want      []string
		sameArray bool
	}{
		{func() map[string]any { return nil }, nil, true},
		{func() map[string]any { (*large)[9] = 0; maps.Copy(*words, maps.Clone(*words)); return nil }, nil, true},
		{func() map[string]any { (*words)["a"] = "b"; return nil }, []string{"words"}, true},
		{func() map[string]any { *tail = (*tail)[:2]; return nil }, []string{"large tail"}, true},
		{func() map[string]any { return map[string]any{"again": new(*text)} }, []string{"again"}, true},
		{func() map[string]any {
			return map[string]any{"both": &[]any{*words, text}}
		}, []string{"both text words"}, true},
		{func() map[string]any { (*tail)[1] = 7; return nil }, []string{"large tail", "text", "words"}, false},
	} {
		saved, _ := n.run(map[string]any{"large": &large, "tail": &tail, "words": &words, "text": &text}, c.change)
		wantWritten(t, saved, c.want...)
		if same := n.groups["large"].Arrays[0] == array; same != c.sameArray {
			t.Errorf("after writing %q, the large array has the same file: %v", c.want, same)
		}
	}
	n.run(map[string]any{"large": &large}, func() map[string]any { return nil })
	if (*large)[6] != 7 {
		t.Error("a change through one name did not reach the other")
	}
	if first, err := os.ReadFile(filepath.Join(n.dir, array)); err != nil || slices.Max(first) != 0 {
		t.Error("a file was changed in place")
	}
}

func TestAChangedTypeFailsOnlyItsOwnVariable(t *testing.T) {
	n := notebook{t, t.TempDir(), map[string]Group{}}
	n.run(nil, func() map[string]any {
		type point struct{ xs []int }
		xs := []int{1}
		return map[string]any{"p": &[]point{{xs}}, "xs": &xs}
	})
	type point struct{ Ys []int }
	var p *[]point
	var xs *[]int
	_, failed := n.run(map[string]any{"p": &p, "xs": &xs}, func() map[string]any { return nil })
	if p != nil || failed["p"] == nil || failed["xs"] != nil || (*xs)[0] != 1 {
		t.Errorf("got %v and %v, with the errors %v", p, xs, failed)
	}
}

func TestAnOptionalFieldIsDroppedIfItMustBe(t *testing.T) {
	type result struct {
		score float64
		extra any `snapshot:"optional"`
	}
	n := notebook{t, t.TempDir(), map[string]Group{}}
	saved, _ := n.run(nil, func() map[string]any {
		return map[string]any{
			"whole": &result{1, "kept"},
			"part":  &result{2, make(chan int)},
			"none":  new(make(chan int)),
		}
	})
	var whole, part *result
	n.run(map[string]any{"whole": &whole, "part": &part}, func() map[string]any { return nil })
	if *whole != (result{1, "kept"}) || *part != (result{2, nil}) ||
		len(saved.Refused) != 1 || errors.Is(saved.Refused["none"], ErrTooLarge) {
		t.Errorf("got %v and %v, and refused %v", whole, part, saved.Refused)
	}
}

func TestTypesAreSpeltWithTheirPaths(t *testing.T) {
	for want, value := range map[string]any{
		"map[string][]*io/fs.PathError":         map[string][]*os.PathError{},
		"[2]func(int, ... interface{}) (error)": [2]func(int, ...any) error{},
		`struct{A int "a:\"b\""; sync.Mutex}`: struct {
			A int `a:"b"`
			sync.Mutex
		}{},
	} {
		if got := spell(reflect.TypeOf(value)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
