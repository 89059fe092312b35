package lab

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"hebbkit.local/hebbkit/cmd/internal/launcher"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/fetch"
)

// A toolchain is the go command that builds the kit, and so every cell.
type toolchain struct {
	path, version string
	quiet         bool // while JupyterLab has the terminal
}

func (p *Project) findGo() (toolchain, error) {
	if p.goTool.path != "" {
		return p.goTool, nil
	}
	out, err := toolchain{path: "go"}.command(p.source, "env", "GOROOT", "GOVERSION").Output()
	if err != nil {
		return toolchain{}, fmt.Errorf("notebooks need a working go command: %w", err)
	}
	root, version, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	p.goTool = toolchain{path: filepath.Join(root, "bin", "go"), version: version}
	return p.goTool, nil
}

func (t toolchain) command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(t.path, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	return cmd
}

// download fetches the modules that the patterns need, and counts the packages that are still to be compiled.
func (t toolchain) download(dir, tags string, patterns ...string) (stale int, err error) {
	arguments := []string{
		"list", "-buildvcs=false", launcher.Lean, "-tags=" + tags, "-deps", "-f", "{{if .Stale}}{{.ImportPath}}{{end}}",
	}
	err = fetch.Retry(func() error {
		list := t.command(dir, append(arguments, patterns...)...)
		if !t.quiet {
			list.Stderr = os.Stderr // downloads, and why they fail
		}
		names, err := list.Output()
		stale = len(bytes.Fields(names))
		return err
	})
	return stale, err
}

// build compiles the packages that match the patterns, with a progress bar, and puts
// any programs in output unless that is empty.
func (t toolchain) build(label, dir, output, tags string, patterns ...string) error {
	stale, err := t.download(dir, tags, patterns...)
	if err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	if t.quiet {
		stale = 0
	}
	lines := lineCounter{progress: display.StartProgress(label, stale)}
	defer lines.progress.Done()

	args := []string{"build", "-v", "-buildvcs=false", launcher.Lean, "-tags=" + tags, "-ldflags=-s -w"}
	if output != "" {
		args = append(args, "-o", output)
	}
	build := t.command(dir, append(args, patterns...)...)
	build.Stderr = &lines
	if err := build.Run(); err != nil {
		said := lines.text.String()
		if _, complaint, found := strings.Cut(said, "# "); found { // skip the names printed by -v
			said = complaint
		}
		return fmt.Errorf("%s: %w: %s", label, err, oneLine(said))
	}
	return nil
}

// A lineCounter advances a progress bar by one step for each line written.
type lineCounter struct {
	progress *display.Progress
	text     bytes.Buffer
}

func (c *lineCounter) Write(p []byte) (int, error) {
	c.progress.Add(bytes.Count(p, []byte("\n")))
	return c.text.Write(p)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
