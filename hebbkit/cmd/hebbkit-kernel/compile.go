package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/types"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"hebbkit.local/hebbkit/cmd/internal/build"
	"hebbkit.local/hebbkit/cmd/internal/cell"
	"hebbkit.local/hebbkit/cmd/internal/launcher"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/snapshot"
)

// A compilation is all that is needed to make a cell's program.
type compilation struct {
	memory cell.Memory
	cell   *cell.Cell
	call   build.Call
	failed []string
}

// A cell is run by one of these two programs, in the module's folder.
const (
	ownProgram   = "cell"
	scriptRunner = "scripts/run"
)

// build makes the cell's real program, where GoNB asked for the empty one.
func (run *execution) build(call build.Call) error {
	c := compilation{memory: *run.memory.Load(), cell: run.cell, call: call, failed: run.failed}
	if c.target() == cell.Browser { // GoNB declares where the output goes
		standIn, _ := os.ReadFile(filepath.Join(run.module.Dir, "main.go")) // without it, those names are undefined
		c.memory = c.memory.WithDeclarations(string(standIn))
	} else {
		c.call.Output = filepath.Join(run.module.Dir, ownProgram)
	}
	program, err := run.compile(c)
	if err == nil && c.target() != cell.Browser {
		executable := c.call.Output
		if program.Script != nil {
			executable = filepath.Join(run.module.Dir, scriptRunner)
		}
		err = cmp.Or(run.instruct(program, executable), run.writeLauncher(call.Output, executable))
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	if err != nil {
		run.failure = err
		return err
	}
	run.program, run.workDir = program, call.Folder()
	return run.stopped.Err()
}

func (c compilation) target() cell.Target {
	switch {
	case c.call.Test:
		return cell.Test
	case filepath.Ext(c.call.Output) == ".wasm":
		return cell.Browser
	}
	return cell.Ordinary
}

func (run *execution) compile(c compilation) (*cell.Program, error) {
	run.awaitPreparation()
	version, err := run.module.Refresh(run.stopped, c.call)
	if err != nil {
		return nil, err
	}
	if strings.Fields(version)[0] != strings.Fields(runtime.Version())[0] {
		return run.compileWithNewer(c, version)
	}
	return c.in(run.stopped, run.module)
}

// awaitPreparation is needed because the packages' types cannot be read by two at once. It explains a long wait.
func (run *execution) awaitPreparation() {
	const id, patience = "preparing", 3 * time.Second
	ready := make(chan struct{})
	go func() { run.preparing.Wait(); close(ready) }()
	select {
	case <-ready:
	case <-time.After(patience):
		if os.Getenv("JPY_SESSION_NAME") != "" { // someone is watching
			const text = "Compiling the kit. The first time, this takes about 20 seconds."
			run.show(display.Record{ID: id, Data: object{"text/html": "<small>" + text + "</small>"}})
			defer run.show(display.Record{ID: id})
		}
		<-ready
	}
}

func (c compilation) in(ctx context.Context, module *build.Module) (*cell.Program, error) {
	program, err := c.memory.Compile(c.cell, cell.Surroundings{
		Target:     c.target(),
		Find:       module.Find,
		Importer:   importer(ctx, module, c.call),
		OtherCells: func() []string { return append(savedCells(c.cell), c.failed...) },
	})
	if err != nil {
		return nil, err
	}
	if program.Script != nil {
		return program, buildScriptRunner(ctx, module, c.call)
	}
	c.call.Symbols = program.Plan != nil
	if err := module.Build(ctx, c.call, program.Source, program.Imports); err != nil {
		return nil, program.Explain(err.Error())
	}
	return program, nil
}

func importer(ctx context.Context, module *build.Module, call build.Call) func([]string) (types.Importer, error) {
	return func(paths []string) (types.Importer, error) { return module.Importer(ctx, call, paths) }
}

// buildScriptRunner does nothing if that program is up to date.
func buildScriptRunner(ctx context.Context, module *build.Module, call build.Call) error {
	source, imports, err := cell.ScriptRunner(importer(ctx, module, call))
	if err != nil {
		return err
	}
	call.Output = filepath.Join(module.Dir, scriptRunner)
	call.Package = filepath.Dir(scriptRunner)
	call.Symbols = true
	return module.Build(ctx, call, source, imports)
}

// A kernel can read the types of packages only if the same version of Go compiled them. After an
// upgrade it therefore builds itself again, for the next start. Until then the new one compiles its cells.

const compileFlag = "compile"

type (
	delegation struct {
		compilation
		goCommand, source, dir string
	}
	delegated struct {
		program *cell.Program
		failure string
	}
)

func (run *execution) compileWithNewer(c compilation, version string) (*cell.Program, error) {
	self := filepath.Join(run.programs, launcher.Kernel)
	if run.rebuiltFor != version {
		run.note("Go is now " + version +
			", so the kernel is being built again. This happens once, and takes a minute or two.")
		rebuild := exec.CommandContext(run.stopped, run.module.Go,
			"build", "-buildvcs=false", launcher.Lean, "-ldflags=-s -w", "-o", self, "./hebbkit/cmd/hebbkit-kernel")
		rebuild.Dir = run.module.Source
		if said, err := rebuild.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building the kernel again: %w\n%s", err, said)
		}
		run.rebuiltFor = version
	}
	request, err := snapshot.Marshal(delegation{c, run.module.Go, run.module.Source, run.module.Dir}, math.Inf(1))
	if err != nil {
		return nil, err
	}
	var complaints strings.Builder
	newer := exec.CommandContext(run.stopped, self, "-"+compileFlag)
	newer.Stdin, newer.Stderr = bytes.NewReader(request), &complaints
	answer, err := newer.Output()
	if err != nil {
		return nil, fmt.Errorf("the tools have changed too much for this kernel: restart it (%w)\n%.500s",
			err, &complaints)
	}
	result, err := snapshot.Unmarshal[delegated](answer)
	if err == nil && result.program == nil {
		err = errors.New(result.failure)
	}
	return result.program, err
}

func compileForOlder(from io.Reader, to io.Writer) error {
	request, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	d, err := snapshot.Unmarshal[delegation](request)
	if err != nil {
		return err
	}
	var result delegated
	result.program, err = d.in(context.Background(),
		&build.Module{Go: d.goCommand, Source: d.source, Dir: d.dir, Changed: func() {}})
	if err != nil {
		result.failure = err.Error()
	}
	answer, err := snapshot.Marshal(result, math.Inf(1))
	if err == nil {
		_, err = to.Write(answer)
	}
	return err
}
