package hebbkit_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/want"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// TestMain keeps the tests out of the user's cache.
func TestMain(m *testing.M) {
	if name := os.Getenv("HEBBKIT_TEST_PROGRAM"); name != "" {
		programs[name]()
		return
	}
	want.OwnCache(m)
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

func awkward(name string) string { return filepath.Join("testdata", "awkward", name) }
