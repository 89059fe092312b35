package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// program is the command as "go install" builds it.
func (b *bench) program() string {
	return keep(b, "program", func() string {
		program := filepath.Join(b.dir, "hebbkit")
		must(finish(exec.Command("go", "build", "-o", program, "./hebbkit/cmd/hebbkit")))
		return program
	})
}

func finish(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}

// commands run from start to exit. A worker starts them, since a child's peak memory begins at its parent's.
func (b *bench) commands() []job {
	if b.python == "" {
		return nil
	}
	of := func(name, size, peer string, arguments func(n int) string) job {
		return job{"hebbkit " + name, size, peer, func(n int) measurement {
			line := strings.Join([]string{b.program(), arguments(n)}, " ")
			return func() (sample, error) { return b.ask("commands", line, n) }
		}}
	}
	return []job{
		of("train", networksSize, "commands", func(n int) string { return fmt.Sprint("train --runs ", 50*n) }),
		of("analyze", trialsSize, "", func(n int) string { return "analyze " + b.trialsFile(n) }),
		of("analyze --report", trialsSize, "", func(n int) string {
			return "analyze --report report.html " + b.trialsFile(n)
		}),
		of("continual", "2 tasks of 1,000 MNIST digits, on 100 units", "", func(n int) string {
			return fmt.Sprint("continual --tasks 2 --gain gradient --hidden 100 --per-class ", 200*n)
		}),
		of("figures", "the paper, at either size", "", func(int) string { return "figures --out figures" }),
	}
}

// cells are edited and run again, in both kernels, by one client.
func (b *bench) cells() (jobs []job) {
	if b.python == "" {
		return nil
	}
	for _, cell := range [][2]string{
		{"plot of curves", networksSize},
		{"plot of a file", trialsSize},
		{"plot with a function", trialsSize},
		{"plot of a wide table", wideSize},
		{"count of a wide table's rows", wideSize},
		{"regression on a file", trialsSize},
		{"printed line", "after 30 declarations"},
	} {
		jobs = append(jobs, job{"cell: " + cell[0], cell[1], "cells", func(n int) measurement {
			b.trialsFile(n)
			b.wideFile(n)
			keep(b, "kernel", func() bool {
				install := exec.Command(b.program(), "kernel", "install")
				install.Env = append(install.Environ(), "JUPYTER_DATA_DIR="+filepath.Join(b.dir, "jupyter"))
				must(finish(install))
				return true
			})
			return func() (sample, error) { return b.ask("cells", "Go cell: "+cell[0], n) }
		}})
	}
	return jobs
}
