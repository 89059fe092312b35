package hebbkit_test

import (
	"os"
	"path/filepath"
	"testing"

	"hebbkit.local/hebbkit"
)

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
