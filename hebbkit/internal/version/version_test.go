package version

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func TestTheCitationAndTheChangelogHaveThisVersion(t *testing.T) {
	for file, line := range map[string]string{"CITATION.cff": "version: ", "CHANGELOG.md": "## "} {
		text, err := os.ReadFile(filepath.Join("..", "..", "..", file))
		_, first, _ := strings.Cut(string(text), "\n"+line)
		if !strings.HasPrefix(first, Number+"\n") {
			t.Errorf("%s does not start with version %s: %v", file, Number, err)
		}
	}
}

func TestOnlyTheKitsOwnStampIsItsCommit(t *testing.T) {
	stamp := []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789ab"}, {Key: "vcs.modified", Value: "true"}}
	for module, want := range map[string]string{"hebbkit.local": "0123456.modified", "mystudy": ""} {
		if got := stampedIn(&debug.BuildInfo{Main: debug.Module{Path: module}, Settings: stamp}); got != want {
			t.Errorf("%s: got %q, want %q", module, got, want)
		}
	}
}

func TestACopyOfTheSourceKnowsItsCommit(t *testing.T) {
	source := t.TempDir()
	t.Setenv(SourceEnv, source)
	if got := String(); got != Number {
		t.Errorf("with no commit it is %q", got)
	}
	if err := os.WriteFile(filepath.Join(source, CommitFile), []byte("0123456"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := String(); got != Number+"+0123456" {
		t.Errorf("got %q", got)
	}
}
