package lab

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/files"
)

// Execute runs the notebooks, or the whole suite if none is given, and stores
// their outputs in them. One that fails, or that would lose results for want of
// data, is left as it was, and the rest still run.
func (p *Project) Execute(files []string) error {
	files, err := p.notebooks(files)
	if err != nil {
		return err
	}
	nbconvert, err := p.findAppWithKernel("nbconvert")
	if err != nil {
		return err
	}
	if err := p.buildForCells(); err != nil {
		return err
	}
	nbconvert.env = withVariable(nbconvert.env, "JPY_SESSION_NAME", "") // inherited in Lab's terminals

	var failures []string
	for _, file := range files {
		start := time.Now()
		if err := p.execute(nbconvert, file); errors.Is(err, errLesser) {
			p.say("kept %s: %v", filepath.Base(file), err)
			continue
		} else if err != nil {
			failures = append(failures, fmt.Sprintf("%s: %v", filepath.Base(file), err))
			p.say("FAIL %s", filepath.Base(file))
			continue
		}
		p.say("ok   %s (%.0f s)", filepath.Base(file), time.Since(start).Seconds())
	}
	if len(failures) > 0 {
		return errors.New(strings.Join(failures, "; "))
	}
	return nil
}

func (p *Project) execute(nbconvert app, file string) error {
	file, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	before, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	notebook, err := parseNotebook(before)
	if err != nil {
		return err
	}
	toProject, err := filepath.Rel(filepath.Dir(file), p.dir)
	if err != nil {
		return err
	}

	cmd := nbconvert.command("--to=notebook", "--execute", "--stdin", "--stdout",
		"--allow-errors", // or nbconvert returns nothing, and garbles what the failed cell printed
		"--ExecutePreprocessor.kernel_name="+kernelName,
		"--ExecutePreprocessor.timeout=-1",
		// On a busy machine, wait for output that nbconvert would otherwise drop.
		"--ExecutePreprocessor.startup_timeout=300",
		"--ExecutePreprocessor.iopub_timeout=300",
		"--ExecutePreprocessor.raise_on_iopub_timeout=True")
	var stderr bytes.Buffer
	cmd.Dir = filepath.Dir(file)
	cmd.Stdin = bytes.NewReader(before)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		p.say("%s", strings.TrimSpace(stderr.String()))
		return fmt.Errorf("nbconvert failed: %w", err)
	}
	executed, err := parseNotebook(out)
	if err != nil {
		return fmt.Errorf("reading nbconvert's result: %w", err)
	}
	complete := completeCells(notebook)
	adoptOutputs(notebook, executed, pathScrubber(p.dir, toProject))
	for i, cell := range children(notebook, "cells") {
		if failed(cell) {
			p.say("%s", describeFailure(cell))
			return fmt.Errorf("cell %d failed", i+1)
		}
	}
	for i, cell := range children(notebook, "cells") {
		if missing := notRun(cell); missing != "" && complete[i] {
			return fmt.Errorf("%w. %s", errLesser, missing)
		}
	}
	after, err := formatNotebook(notebook)
	if err != nil {
		return err
	}
	return replaceUnlessEdited(file, before, after)
}

func replaceUnlessEdited(file string, before, after []byte) error {
	now, err := os.ReadFile(file)
	switch {
	case err != nil:
		return err
	case !bytes.Equal(now, before):
		return errors.New("it was edited while it ran, so the edit is kept and the outputs are not")
	case bytes.Equal(now, after):
		return nil
	}
	return files.Write(file, after)
}

var errLesser = errors.New("it holds results that this run could not make")

// completeCells marks the cells whose stored outputs lack no data.
func completeCells(notebook object) (complete []bool) {
	for _, cell := range children(notebook, "cells") {
		complete = append(complete, len(children(cell, "outputs")) > 0 && notRun(cell) == "")
	}
	return complete
}

// notRun returns a cell's notice that data was missing, if it has one.
func notRun(cell object) string {
	for _, output := range children(cell, "outputs") {
		data, _ := output["data"].(object)
		if text := joinText(data["text/plain"]); strings.HasPrefix(text, display.NotRun) {
			return text
		}
	}
	return ""
}

// failed reports whether a cell ended in an error that its tags do not expect.
func failed(cell object) bool {
	isError := func(output object) bool { return output["output_type"] == "error" }
	if !slices.ContainsFunc(children(cell, "outputs"), isError) {
		return false
	}
	tags, _ := child(cell, "metadata")["tags"].([]any)
	return !slices.Contains(tags, any("raises-exception"))
}

// describeFailure quotes a cell, then what it printed and its error.
func describeFailure(cell object) string {
	var report strings.Builder
	for line := range strings.Lines(joinText(cell["source"])) {
		report.WriteString("| " + line)
	}
	report.WriteString("\n")
	for _, output := range children(cell, "outputs") {
		report.WriteString(joinText(output["text"]) + joinText(output["evalue"]))
	}
	colours := regexp.MustCompile("\x1b\\[[0-9;]*m")
	return strings.TrimSpace(colours.ReplaceAllString(report.String(), ""))
}
