package features

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// clean is the table that testdata/make.py saves, with each row in the given format.
func clean(format string) string {
	var text strings.Builder
	for i := range 12 {
		fmt.Fprintf(&text, format, i, i*i%7, -float64(i)/2, i%2, i%3)
	}
	return text.String()
}

const plainRow = "%d,%d,%g,%d,%d\n"

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(f Files) (*Set, error) {
	source, err := f.Find()
	if err != nil {
		return nil, err
	}
	return source.Read()
}

func mustLoad(t *testing.T, f Files) *Set {
	t.Helper()
	set, err := load(f)
	if err != nil {
		t.Fatalf("%+v: %v", f, err)
	}
	return set
}

func TestEveryFormatGivesTheSameExamples(t *testing.T) {
	want := mustLoad(t, Files{Features: write(t, "a.csv", "a,b,c,d,label\n"+clean(plainRow))})
	if want.Width != 4 || !slices.Equal(want.Classes, []string{"0", "1", "2"}) ||
		!slices.Equal(want.Test.Labels, []int{0, 1, 2}) || len(want.Train.Labels) != 9 {
		t.Fatalf("the clean table gave %+v", want)
	}
	bare, labels := clean("%[1]d,%[2]d,%[3]g,%[4]d\n"), clean("%[5]d\n")
	for name, files := range map[string]Files{
		"npy":         {Features: "testdata/x.npy", Labels: "testdata/y.npy"},
		"images":      {Features: "testdata/x_images.npy", Labels: "testdata/y_text.npy"},
		"one-hot":     {Features: "testdata/x.npy", Labels: "testdata/y_one_hot.npy"},
		"npz":         {Features: "testdata/both.npz"},
		"named array": {Features: "testdata/both.npz", Labels: "Y"},
		"mat":         {Features: "testdata/both.mat"},
		"no headers":  {Features: write(t, "x.csv", bare), Labels: write(t, "y.txt", labels)},
		"pandas":      {Features: write(t, "x.csv", "0,1,2,3\n"+bare), Labels: write(t, "y.csv", "label\n"+labels)},
		"index": {
			Features: write(t, "a.csv", ",a,b,c,d,digit\n"+clean("%[1]d,%[1]d,%d,%g,%d,%d.0\n")),
			Labels:   "digit",
		},
		"x, y and all": {Features: write(t, "a.csv", "x,y,z,t,class\n"+clean(plainRow))},
		"spreadsheet": {Features: write(t, "A.CSV", "\ufeffMy features\r\n\r\nA;B;C;D;Label\r\n"+
			strings.ReplaceAll(clean("%d;%d;%g;%d;%d\r\n;;;;\r\n"), ".", ","))},
	} {
		got := mustLoad(t, files)
		if !slices.Equal(got.Train.Values, want.Train.Values) || !slices.Equal(got.Test.Values, want.Test.Values) ||
			!slices.Equal(got.Train.Labels, want.Train.Labels) {
			t.Errorf("%s gave %+v, want %+v", name, got, want)
		}
	}
}

func TestGivenTestDataIsUsed(t *testing.T) {
	rows := strings.SplitAfter(clean(plainRow), "\n")
	swapped := strings.SplitAfter(clean("%[5]d,%[2]d,%[1]d,%[3]g,%[4]d\n"), "\n")
	want := mustLoad(t, Files{Features: "testdata/split.npz"})
	got := mustLoad(t, Files{
		Features:     write(t, "train.csv", "a,b,c,d,label\n"+strings.Join(rows[:9], "")),
		TestFeatures: write(t, "test.csv", "label,B,A,C,D\n"+strings.Join(swapped[9:], "")),
	})
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	// The first feature is the row number, scaled by the training rows alone.
	if ratio := want.Test.Values[0] / want.Row(want.Train, 1)[0]; math.Abs(float64(ratio-9)) > 1e-5 {
		t.Errorf("the test data starts at row %g, want 9", ratio)
	}
}

func TestSeveralLabelColumnsAreAttributes(t *testing.T) {
	path := write(t, "a.csv", "size,Smiling,Hat\n1,1,no\n2,-1,YES\n3,1,yes\n")
	set := mustLoad(t, Files{Features: path, Labels: "smiling, hat"})
	if !slices.Equal(set.Attributes, []string{"Smiling", "Hat"}) || set.Classes != nil ||
		!reflect.DeepEqual(set.Train.Answers, [][]bool{{true, true}, {false, true}}) ||
		!reflect.DeepEqual(set.Test.Answers, [][]bool{{false}, {true}}) {
		t.Errorf("got %+v", set)
	}
}

func TestUnitsDoNotMatter(t *testing.T) {
	want := mustLoad(t, Files{Features: "testdata/both.npz"})
	got := mustLoad(t, Files{Features: write(t, "a.csv", "a,b,c,d,label\n"+clean("%de9,10%d,%ge-6,%d,%d\n"))})
	for i, v := range got.Train.Values {
		if math.Abs(float64(v-want.Train.Values[i])) > 1e-4 {
			t.Fatalf("value %d is %g, want %g", i, v, want.Train.Values[i])
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	table := func(text string) string { return write(t, "a.csv", text) }
	for want, files := range map[string]Files{
		"12 × 4 features do not match 11 × 1 labels": {Features: "testdata/x.npy", Labels: "testdata/y_short.npy"},
		"feature 1 of example 12 is NaN":             {Features: "testdata/x_nan.npy", Labels: "testdata/y.npy"},
		"labels need a file of their own":            {Features: "testdata/x.npy"},
		"text, not numbers":                          {Features: "testdata/y_text.npy", Labels: "testdata/y.npy"},
		"astype(str)":                                {Features: "testdata/x.npy", Labels: "testdata/y_objects.npy"},
		`holds the "digit", among ["X" "y"]`:         {Features: "testdata/both.npz", Labels: "digit"},
		"test labels need a file": {
			Features: "testdata/x.npy", Labels: "testdata/y.npy", TestFeatures: "testdata/x.npy",
		},
		"absent.npy":                    {Features: "testdata/x.npy", Labels: "absent.npy"},
		"finite number":                 {Features: table("a,label\n1,x\nNA,y\n")},
		"label is missing":              {Features: table("a,label\n1,x\n2,\n")},
		"which column holds the labels": {Features: table("a,b\n1,2\n")},
		"no column names":               {Features: table(clean(plainRow))},
		`class "y" has one example`:     {Features: table("a,label\n1,cat\n2,Cat\n3,y\n")},
		`class "z" has no examples`: {
			Features: table("a,label\n1,x\n2,y\n"), TestFeatures: table("a,label\n1,x\n2,y\n3,z\n"),
		},
		"but the test data has 2": {
			Features: table("a,label\n1,x\n2,y\n"), TestFeatures: table("a,b,label\n1,1,x\n"),
		},
		`column 2 has "7"`: {Features: table("a,p,q\n1,0,7\n"), Labels: "p,q"},
	} {
		if _, err := load(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestDamageNeverPanicsAndTruncationIsAnError(t *testing.T) {
	for name, labels := range map[string]string{"x.npy": "testdata/y.npy", "both.npz": "", "both.mat": ""} {
		whole, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for n := 0; n < len(whole); n += 3 {
			if _, err := load(Files{Features: write(t, name, string(whole[:n])), Labels: labels}); err == nil {
				t.Errorf("%s cut to %d bytes was read", name, n)
			}
			damaged := slices.Clone(whole)
			damaged[n] ^= 0x5a
			_, _ = load(Files{Features: write(t, name, string(damaged)), Labels: labels})
		}
	}
}

func TestDigestFollowsContentAndChoiceButNotPlace(t *testing.T) {
	digest := func(text, labels string) string {
		source, err := Files{Features: write(t, "a.csv", text), Labels: labels}.Find()
		if err != nil {
			t.Fatal(err)
		}
		sum, err := source.Digest()
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	first := digest("a,b\n1,2\n", "a")
	if first != digest("a,b\n1,2\n", "a") || first == digest("a,b\n1,3\n", "a") || first == digest("a,b\n1,2\n", "b") {
		t.Error("the digest must change with the content or the label column, and with nothing else")
	}
}

func TestClassNames(t *testing.T) {
	for labels, want := range map[string]string{
		"a A": "[A a]", "Aa aa": "[Aa aa]", "none some": "[none some]", "cat Cat dog DOG": "[cat dog]",
	} {
		text := "v,label\n"
		for i, label := range slices.Repeat(strings.Fields(labels), 2) {
			text += fmt.Sprintf("%d,%s\n", i, label)
		}
		if set, err := load(Files{Features: write(t, "a.csv", text)}); err != nil || fmt.Sprint(set.Classes) != want {
			t.Errorf("%s: got %+v, %v", labels, set, err)
		}
	}
}

func TestNPYHeaderWithoutATrailingComma(t *testing.T) {
	s, err := readFile("testdata/no_trailing_comma.npy", request{features: true})
	if g := s.features; err != nil || fmt.Sprint(g.rows, g.cols, g.cells) != "3 4 [0 1 2 3 4 5 6 7 8 9 10 11]" {
		t.Errorf("got %+v, %v", g, err)
	}
}

func TestAnIDIsNoFeature(t *testing.T) {
	set := mustLoad(t, Files{Features: "testdata/features_with_subject_id.csv"})
	if set.Width != 4 || !slices.Equal(set.Dropped, []string{`"subject_id"`}) {
		t.Errorf("there are %d features, without %v", set.Width, set.Dropped)
	}
}

func TestLabelsThatAreWordsNeedNoHeader(t *testing.T) {
	features, labels := write(t, "x.csv", "a,b\n1,2\n3,4\n5,6\n7,9\n"), write(t, "y.txt", "cat\ndog\ncat\ndog\n")
	if set := mustLoad(t, Files{Features: features, Labels: labels}); fmt.Sprint(set.Classes) != "[cat dog]" {
		t.Errorf("got %+v", set)
	}
}
