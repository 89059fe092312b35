package hebbkit_test

import (
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// TestMain keeps the tests out of the user's cache.
func TestMain(m *testing.M) {
	if name := os.Getenv("HEBBKIT_TEST_PROGRAM"); name != "" {
		programs[name]()
		return
	}
	dir, err := os.MkdirTemp("", "hebbkit-test")
	if err == nil {
		err = os.Setenv("HEBBKIT_CACHE", dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	m.Run()
}

// runProgram runs one of programs in a process of its own, as a cell is run.
func runProgram(t *testing.T, name string, env ...string) (output string, failed bool) {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(append(os.Environ(), "HEBBKIT_TEST_PROGRAM="+name, "TMPDIR="+t.TempDir()), env...)
	out, err := cmd.CombinedOutput()
	return string(out), err != nil
}

func asCSV(t *testing.T, df dataframe.DataFrame) string {
	t.Helper()
	var text strings.Builder
	if err := hebbkit.WriteCSV(&text, df); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantError(t *testing.T, err error, mention string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), mention) {
		t.Errorf("got error %v, want one that mentions %q", err, mention)
	}
}

// wantNumbers checks a whole column. A NaN wants a missing value.
func wantNumbers(t *testing.T, df dataframe.DataFrame, column string, tolerance float64, want ...float64) {
	t.Helper()
	if df.Err != nil || !slices.Contains(df.Names(), column) {
		t.Errorf("no column %s among %v: %v", column, df.Names(), df.Err)
		return
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= tolerance || math.IsNaN(a) && math.IsNaN(b) }
	if got := df.Col(column).Float(); !slices.EqualFunc(got, want, near) {
		t.Errorf("%s: got %v, want %v", column, got, want)
	}
}

func wantText(t *testing.T, df dataframe.DataFrame, column string, want ...string) {
	t.Helper()
	if df.Err != nil || !slices.Contains(df.Names(), column) {
		t.Errorf("no column %s among %v: %v", column, df.Names(), df.Err)
	} else if got := df.Col(column).Records(); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", column, got, want)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func awkward(name string) string { return filepath.Join("testdata", "awkward", name) }

func fileOf(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
