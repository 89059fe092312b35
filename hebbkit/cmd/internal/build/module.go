package build

import (
	"cmp"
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
	built  map[string]*executable // by its path

	names    sync.Once
	namesake map[string][]listed
}

// An executable is one that can be used again for the same code.
type executable struct {
	code    string
	symbols *snapshot.Symbols // once they have been read
}

// A Call is how GoNB asked for a build.
type Call struct {
	Test   bool
	Output string
	Flags  []string // from %goflags
	Env    []string
	// Symbols asks for a program whose symbols can be read.
	Symbols bool
	// Package is the program's folder in the module. GoNB writes to the top one, whenever a cell starts.
	Package string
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
	path := filepath.Join(m.Dir, file)
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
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
	if _, err := os.Stat(call.Output); err == nil && m.built[call.Output].has(code) {
		return nil
	}
	delete(m.built, call.Output)
	// The linker, which takes most of a cell's time, is spared debugging tables and
	// collecting garbage. Panics keep their stack traces.
	call.Env = append([]string{"GOGC=off", "GOMEMLIMIT=768MiB"}, call.Env...)
	if call.Test || strings.Contains(code, embedDirective) || slices.Contains(imports, "C") {
		return m.buildWithGo(ctx, call, code)
	}
	build := m.buildWithGo
	if m.loaded.plain {
		build = m.buildWithTools
	}
	if err := build(ctx, call, code); err != nil {
		return err
	}
	m.built[call.Output] = &executable{code: code}
	return nil
}

func (e *executable) has(code string) bool { return e != nil && e.code == code }

func (c Call) linkerFlags() []string {
	if c.Symbols {
		return []string{"-w"}
	}
	return []string{"-s", "-w"}
}

func (m *Module) buildWithGo(ctx context.Context, call Call, code string) error {
	file, verb := "main.go", []string{"build"}
	if call.Test {
		file, verb = "main_test.go", []string{"test", "-c", "-vet=off"}
	}
	file = filepath.Join(call.Package, file)
	if err := cmp.Or(m.write(file, []byte(code)), m.bringEmbedded(code, call.Folder())); err != nil {
		return err
	}
	options := []string{"-o", call.Output, "-ldflags=" + strings.Join(call.linkerFlags(), " ")}
	_, err := m.run(ctx, call.Env, m.Go, slices.Concat(verb, options, call.flags(), []string{"./" + call.Package})...)
	return err
}

func (m *Module) buildWithTools(ctx context.Context, call Call, code string) error {
	forCompiler, forLinker := m.loaded.importConfigs()
	file := filepath.Join(call.Package, "main.go")
	err := errors.Join(
		m.write(file, []byte(code)), m.write("compile.cfg", forCompiler), m.write("link.cfg", forLinker))
	if err != nil {
		return err
	}
	env := call.Env
	for name, value := range m.loaded.settings { // the tools do not read what "go env -w" has set
		env = append(env, name+"="+value)
	}
	for _, step := range [][]string{
		{
			"compile", "-o", "main.a", "-p", "main", "-complete", "-dwarf=false",
			"-pack", "-importcfg", "compile.cfg", file,
		},
		slices.Concat([]string{"link", "-o", call.Output}, call.linkerFlags(),
			[]string{"-importcfg", "link.cfg", "main.a"}),
	} {
		if _, err := m.run(ctx, env, filepath.Join(m.loaded.settings["GOTOOLDIR"], step[0]), step[1:]...); err != nil {
			return err
		}
	}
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
