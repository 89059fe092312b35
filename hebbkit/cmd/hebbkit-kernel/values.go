package main

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"hebbkit.local/hebbkit/cmd/internal/cell"
	"hebbkit.local/hebbkit/internal/kept"
	"hebbkit.local/hebbkit/internal/script"
	"hebbkit.local/hebbkit/internal/snapshot"
)

// instruct leaves a program its script, if it has one, and tells it which values to load.
func (f *front) instruct(program *cell.Program, executable string) (err error) {
	if program.Script != nil {
		if err := leave(filepath.Join(f.values, script.File), *program.Script); err != nil {
			return err
		}
	}
	if program.Plan == nil {
		return nil
	}
	plan := *program.Plan
	plan.Symbols, err = f.module.Symbols(executable)
	if err != nil {
		return err
	}
	return leave(filepath.Join(f.values, kept.PlanFile), plan)
}

func leave[T any](path string, value T) error {
	content, err := snapshot.Marshal(value, math.Inf(1))
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

// remember takes over all that a cell has left, now that it has succeeded.
func (run *execution) remember() error {
	var report kept.Report
	if run.program.Plan != nil {
		content, err := os.ReadFile(filepath.Join(run.values, kept.ReportFile))
		if err == nil {
			report, err = snapshot.Unmarshal[kept.Report](content)
		}
		if errors.Is(err, fs.ErrNotExist) {
			run.print("stderr",
				"The cell ended through os.Exit, so no variable has changed. To end a cell early, use return.\n")
		} else if err != nil {
			return err
		}
	}
	memory, notices := run.program.Succeeded(report)
	run.memory.Store(&memory)
	for _, notice := range notices {
		run.note(notice)
	}
	return nil
}

// sweepValues deletes every file that no variable needs.
func (f *front) sweepValues() {
	needed := f.memory.Load().Files()
	files, _ := os.ReadDir(f.values) // if the folder has gone, the next cell that needs it says so
	for _, file := range files {
		if !needed[file.Name()] {
			_ = os.Remove(filepath.Join(f.values, file.Name()))
		}
	}
}
