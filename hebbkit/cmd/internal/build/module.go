package build

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"hebbkit.local/hebbkit/cmd/internal/launcher"
	"hebbkit.local/hebbkit/internal/fetch"
	"hebbkit.local/hebbkit/internal/snapshot"
)

const kitModule = "hebbkit.local"

// A Module is the folder in which a notebook's cells are built.
type Module struct {
	Go, Source, Dir string // the go command, the kit's folder and the module's own

	// Changed is called when packages that were loaded turn out to be stale.
	Changed func()

	mu     sync.Mutex
	loaded *packages
	built  string // the code of the program that is in the module's folder

	names    sync.Once
	namesake map[string][]listed
}

// A Call is how GoNB asked for a build.
type Call struct {
	Test   bool
	Output string
	Flags  []string // from %goflags
	Env    []string
	// Symbols asks for a program whose symbols can be read.
	Symbols bool
}

// Init starts from the kit's own requirements, so that cells get the versions
// already downloaded and compiled. The module's path lets cells' programs import the kit's internal packages.
func (m *Module) Init(ctx context.Context) error {
	for _, file := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(m.Source, file))
		if err != nil {
			return err
		}
		if err := m.write(file, content); err != nil {
			return err
		}
	}
	_, err := m.run(ctx, os.Environ(), m.Go, "mod", "edit", "-module="+snapshot.TestMain,
		"-droptool="+kitModule+"/hebbkit/cmd/internal/launcher/hebbkit",
		"-require="+kitModule+"@v0.0.0", "-replace="+kitModule+"="+m.Source)
	return err
}

func (m *Module) write(file string, content []byte) error {
	return os.WriteFile(filepath.Join(m.Dir, file), content, 0o644)
}

var chatter = regexp.MustCompile(`(?m)^go: (finding|downloading|found) .*\n`)

// run returns a tool's output. Its complaints are the error.
func (m *Module) run(ctx context.Context, env []string, program string, args ...string) ([]byte, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = m.Dir, env, &complaints, 100*time.Millisecond
	out, err := cmd.Output()
	if err != nil {
		said := string(out) + complaints.String()
		if program == m.Go {
			said = complaints.String()
		}
		if said != "" {
			err = errors.New(chatter.ReplaceAllString(strings.ReplaceAll(said, m.Dir+"/", ""), ""))
		}
	}
	return out, err
}

// flags put the user's after ours, where they win.
func (c Call) flags() []string {
	flags := []string{"-buildvcs=false", launcher.Lean}
	if !slices.ContainsFunc(c.Env, func(v string) bool {
		return strings.HasPrefix(v, "GOFLAGS=") && strings.Contains(v, "-tags")
	}) {
		flags = append(flags, "-tags="+fetch.CellTag)
	}
	return append(flags, c.Flags...)
}

// Build makes a program of code, which imports the given packages.
func (m *Module) Build(ctx context.Context, call Call, code string, imports []string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.load(ctx, call, imports); err != nil {
		return err
	}
	file := "main.go"
	if call.Test {
		file = "main_test.go"
	}
	if err := m.write(file, []byte(code)); err != nil {
		return err
	}
	// The linker, which takes most of a cell's time, is spared debugging tables and
	// collecting garbage. Panics keep their stack traces.
	env := append([]string{"GOGC=off", "GOMEMLIMIT=768MiB"}, call.Env...)
	lean := []string{"-s", "-w"}
	if call.Symbols {
		lean = lean[1:]
	}
	if call.Test || !m.loaded.plain || strings.Contains(code, embedDirective) || slices.Contains(imports, "C") {
		m.built = ""
		verb := []string{"build"}
		if call.Test {
			verb = []string{"test", "-c", "-vet=off"}
		}
		if err := m.bringEmbedded(code, call.Folder()); err != nil {
			return err
		}
		args := slices.Concat(verb, []string{"-o", call.Output, "-ldflags=" + strings.Join(lean, " ")}, call.flags())
		_, err := m.run(ctx, env, m.Go, args...)
		return err
	}
	if _, err := os.Stat(call.Output); err == nil && m.built == code {
		return nil
	}
	m.built = ""
	forCompiler, forLinker := m.loaded.importConfigs()
	if err := errors.Join(m.write("compile.cfg", forCompiler), m.write("link.cfg", forLinker)); err != nil {
		return err
	}
	for name, value := range m.loaded.settings { // the tools do not read what "go env -w" has set
		env = append(env, name+"="+value)
	}
	for _, step := range [][]string{
		{
			"compile", "-o", "main.a", "-p", "main", "-complete", "-dwarf=false",
			"-pack", "-importcfg", "compile.cfg", file,
		},
		slices.Concat([]string{"link", "-o", call.Output}, lean, []string{"-importcfg", "link.cfg", "main.a"}),
	} {
		if _, err := m.run(ctx, env, filepath.Join(m.loaded.settings["GOTOOLDIR"], step[0]), step[1:]...); err != nil {
			return err
		}
	}
	m.built = code
	return nil
}

// Folder is where the cell runs.
func (c Call) Folder() (folder string) {
	for _, variable := range c.Env {
		if dir, found := strings.CutPrefix(variable, "GONB_DIR="); found {
			folder = dir
		}
	}
	return folder
}
