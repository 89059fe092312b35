package files

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestAFolderIsListedAsAFileManagerShowsIt(t *testing.T) {
	folder := t.TempDir()
	want := []string{"a/02.png", "a/2.png", "a/10.png", "a2/1.png", "a10/1.png", "b.png"}
	for _, name := range append([]string{".git/x", "__MACOSX/b.png", "a/._2.png", "~$b.xlsx"}, want...) {
		if err := Write(filepath.Join(folder, name), nil); err != nil {
			t.Fatal(err)
		}
	}
	got, err := List(folder, func(string) bool { return true })
	if err != nil || !slices.EqualFunc(got, want, func(e Entry, name string) bool { return e.Name == name }) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          Kind
	}{
		{"a.csv", "a,b", Text},
		{"a.xlsx", "a,b", Text},
		{"a.csv", "PK\x03\x04", Workbook},
		{"a.NPZ", "PK\x03\x04", NPZ},
		{"a", "MATLAB 5.0 MAT-file", MAT},
		{"a.TAR.GZ", "", Tar},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := Write(path, []byte(c.content)); err != nil {
			t.Fatal(err)
		}
		if got, err := KindOf(path); got != c.want || err != nil {
			t.Errorf("%s with %q: got %v, %v", c.name, c.content, got, err)
		}
	}
}
