package hebbkit_test

import (
	"os"
	"path/filepath"
	"testing"

	"hebbkit.local/hebbkit/internal/want"

	"hebbkit.local/hebbkit"
)

func TestSaveTreatsPathsAsAShellDoes(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(t.TempDir())
	table := hebbkit.NewTable("v")
	table.Add(1)
	want.NoError(t, hebbkit.Save("~/out/a.csv", table.Frame()))
	want.Numbers(t, hebbkit.ReadCSV(filepath.Join(home, "out", "a.csv")), "v", 0, 1)

	want.NoError(t, os.Chmod(filepath.Join(home, "out", "a.csv"), 0o600))
	table.Add(2)
	for link, target := range map[string]string{"existing.csv": "a.csv", "dangling.csv": "b.csv"} {
		want.NoError(t, os.Symlink(filepath.Join("out", target), filepath.Join(home, link)))
		want.NoError(t, hebbkit.Save(filepath.Join(home, link), table))
		want.Numbers(t, hebbkit.ReadCSV("~/out/"+target), "v", 0, 1, 2)
	}
	if info, err := os.Stat(filepath.Join(home, "out", "a.csv")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a private file became %v: %v", info, err)
	}
}
