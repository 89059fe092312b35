package hebbkit_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

func TestSavedFramesReadBackWhole(t *testing.T) {
	for _, df := range []dataframe.DataFrame{
		tableOf([]string{"v", "right"}, []any{nil, nil}, []any{1.5, true}, []any{2, false}, []any{nil, nil}),
		tableOf([]string{"name", "v"}, []any{"=a", 1.5}, []any{"", nil}, []any{"NA", 2}),
		tableOf([]string{"v"}, []any{1.5}, []any{nil}, []any{2}),
	} {
		path := filepath.Join(t.TempDir(), "a.csv")
		check(t, hebbkit.Save(path, df))
		if back := hebbkit.ReadCSV(path); !reflect.DeepEqual(back.Records(), df.Records()) || !slices.Equal(back.Types(), df.Types()) {
			t.Errorf("saved %v and read %v", df, back)
		}
	}
}

func TestSaveTreatsPathsAsAShellDoes(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(t.TempDir())
	table := hebbkit.NewTable("v")
	table.Add(1)
	check(t, hebbkit.Save("~/out/a.csv", table.Frame()))
	wantNumbers(t, hebbkit.ReadCSV(filepath.Join(home, "out", "a.csv")), "v", 0, 1)

	check(t, os.Chmod(filepath.Join(home, "out", "a.csv"), 0o600))
	table.Add(2)
	for link, target := range map[string]string{"existing.csv": "a.csv", "dangling.csv": "b.csv"} {
		check(t, os.Symlink(filepath.Join("out", target), filepath.Join(home, link)))
		check(t, hebbkit.Save(filepath.Join(home, link), table))
		wantNumbers(t, hebbkit.ReadCSV("~/out/"+target), "v", 0, 1, 2)
	}
	if info, err := os.Stat(filepath.Join(home, "out", "a.csv")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a private file became %v: %v", info, err)
	}
}
