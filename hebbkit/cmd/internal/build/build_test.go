package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/snapshot"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newModule(t *testing.T) (*Module, Call) {
	t.Helper()
	goCommand, err := exec.LookPath("go")
	check(t, err)
	source, err := filepath.Abs("../../../..")
	check(t, err)
	m := &Module{Go: goCommand, Source: source, Dir: t.TempDir(), Changed: func() {}}
	check(t, m.Init(t.Context()))
	return m, Call{Output: filepath.Join(m.Dir, "cell"), Env: append(os.Environ(), "GOWORK=off")}
}

func output(t *testing.T, m *Module, call Call, code string, imports ...string) string {
	t.Helper()
	_, err := m.Refresh(t.Context(), call)
	check(t, err)
	check(t, m.Build(t.Context(), call, code, imports))
	printed, err := exec.Command(call.Output).CombinedOutput()
	check(t, err)
	return string(printed)
}

func TestTheDirectBuildFollowsGosOwnSettings(t *testing.T) {
	if runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("this compiles the runtime again, for another level of amd64")
	}
	m, call := newModule(t)
	settings := filepath.Join(t.TempDir(), "env")
	call.Env = append(slices.DeleteFunc(call.Env, func(v string) bool {
		return strings.HasPrefix(v, "GOAMD64=")
	}), "GOENV="+settings)
	const code = "package main\nimport \"runtime/debug\"\nfunc main() { info, _ := debug.ReadBuildInfo(); " +
		"print(info.String()) }"
	for _, level := range []string{"v1", "v2"} {
		check(t, os.WriteFile(settings, []byte("GOAMD64="+level+"\n"), 0o600)) // as "go env -w" does
		if got := output(t, m, call, code, "runtime/debug"); !strings.Contains(got, "GOAMD64="+level) {
			t.Errorf("at %s the program says\n%s", level, got)
		}
	}
}

func TestEmbeddedFilesComeFromTheNotebooksFolder(t *testing.T) {
	m, call := newModule(t)
	folder := t.TempDir()
	check(t, os.Mkdir(filepath.Join(folder, "my texts"), 0o755))
	check(t, os.WriteFile(filepath.Join(folder, "my texts", "a.txt"), []byte("inside"), 0o600))
	call.Env = append(call.Env, "GONB_DIR="+folder)
	const code = "package main\nimport _ \"embed\"\n//go:embed \"my texts/*.txt\"\nvar text string\n" +
		"func main() { print(text) }"
	if got := output(t, m, call, code, "embed"); got != "inside" {
		t.Errorf("got %q", got)
	}
}

func TestSymbolsAreThoseOfLibraries(t *testing.T) {
	m, call := newModule(t)
	const path = "hebbkit.local/hebbkit/internal/snapshot"
	const code = "package main\nimport \"" + path +
		"\"\nfunc main() { snapshot.Open(\"\", snapshot.Symbols{List: []snapshot.Symbol{{}}[:0]}, nil) }"
	check(t, m.Build(t.Context(), call, code, []string{path}))
	if _, err := m.Symbols(call.Output); err == nil {
		t.Error("a program without symbols gave no error")
	}
	call.Symbols = true
	check(t, m.Build(t.Context(), call, code+"\n", []string{path}))
	symbols, err := m.Symbols(call.Output)
	check(t, err)
	inOrder := slices.IsSortedFunc(symbols.List, func(a, b snapshot.Symbol) int {
		return int(int64(a.Address - b.Address))
	})
	if !inOrder || !strings.Contains(symbols.Names, "\nos.Stdout\n") ||
		strings.Contains(symbols.Names, "\nmain.main\n") {
		t.Errorf("got %d symbols, in order: %v", len(symbols.List), inOrder)
	}
}

func TestNamesakesAreToldApartByTheirMembers(t *testing.T) {
	m, _ := newModule(t)
	for member, want := range map[string]string{"Intn": "math/rand", "IntN": "math/rand/v2", "Text": "crypto/rand"} {
		if got := m.Find("rand", []string{member}); got != want {
			t.Errorf("rand.%s is in %q, want %q", member, got, want)
		}
	}
}
