package hebbkit_test

import (
	"log"
	"os"
	"os/exec"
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
