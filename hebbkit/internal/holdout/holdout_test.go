package holdout

import (
	"fmt"
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	groups := []string{"a", "b", "a", "b", "a"}
	for name, c := range map[string]struct {
		marks []Part
		rule  Rule
		want  []Part
	}{
		"every fifth":  {nil, EveryFifth, []Part{Training, Training, Test, Test, Training}},
		"last quarter": {nil, LastQuarter, []Part{Training, Training, Training, Test, Test}},
		"validation alone": {
			[]Part{0, Validation, 0, 0, 0}, None, []Part{Training, Test, Training, Training, Training},
		},
		"validation and test": {
			[]Part{0, Validation, Test, 0, 0}, EveryFifth, []Part{Training, Validation, Test, Training, Training},
		},
	} {
		if got := Split(c.marks, groups, c.rule); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAClassMayBeCalledTrain(t *testing.T) {
	files := []string{"all/train/car/1.png", "all/train/train/1.png", "all/test/car/1.png", "all/test/train/1.png"}
	marks, others := InFolders(files, true)
	if !slices.Equal(marks, []Part{Training, Training, Test, Test}) {
		t.Errorf("the marks are %v", marks)
	}
	if fmt.Sprint(others) != "[[all car] [all train] [all car] [all train]]" {
		t.Errorf("the other folders are %v", others)
	}
	if marks, _ := InFolders([]string{"main/1.png", "test/1.png"}, false); marks[1] != Test {
		t.Errorf("where folders are not classes, the marks are %v", marks)
	}
}
