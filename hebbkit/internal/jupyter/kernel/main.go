// Kernel starts GoNB with the kit at hand. Jupyter runs it as the "Go (hebbkit)"
// kernel.
//
// GoNB has no settings for what a notebook's module holds or how cells are
// built, but it finds go and goimports on the PATH. This program is linked
// there under both names, adjusts those calls and hands over to the real tools.
// Linked as hebbkit-fetch, it downloads on behalf of cells: see package fetch.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"hebbkit.local/hebbkit/internal/fetch"
)

// The launcher tells its other selves where things are through the environment.
const (
	sourceEnv = "HEBBKIT_KERNEL_SOURCE"
	toolsEnv  = "HEBBKIT_KERNEL_TOOLS"
	goEnv     = "HEBBKIT_KERNEL_GO"
)

func main() {
	var err error
	switch filepath.Base(os.Args[0]) {
	case "go":
		err = runGo(os.Args[1:])
	case "goimports":
		err = runGoimports(os.Args[1:])
	case "hebbkit-fetch":
		if err = runFetch(os.Args[1:]); err != nil {
			fmt.Fprintln(os.Stderr, err) // the cell puts it in context
			os.Exit(1)
		}
	default:
		err = launch()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "hebbkit kernel:", err)
		os.Exit(1)
	}
}

func launch() error {
	source := flag.String("source", "", "folder with the kit's go.mod")
	project := flag.String("project", "", "folder with notebooks/ and data/")
	tools := flag.String("tools", "", "folder with gonb, goimports and gopls")
	goCommand := flag.String("go", "", "the real go command")
	flag.Parse()
	for _, needed := range []string{*source, *tools, *goCommand} {
		if _, err := os.Stat(needed); err != nil {
			return fmt.Errorf(`%w; run "hebbkit kernel install" again`, err)
		}
	}
	path := []string{filepath.Dir(os.Args[0]), *tools, os.Getenv("PATH"), filepath.Dir(*goCommand)}
	err := errors.Join(
		os.Setenv("PATH", strings.Join(path, string(os.PathListSeparator))),
		os.Setenv("GOWORK", "off"),
		os.Setenv("HEBBKIT_DATA", dataFolder(*project, os.Getenv("HEBBKIT_DATA"))),
		os.Setenv(sourceEnv, *source),
		os.Setenv(toolsEnv, *tools),
		os.Setenv(goEnv, *goCommand),
		os.Setenv(fetch.HelperEnv, filepath.Join(filepath.Dir(os.Args[0]), "hebbkit-fetch")),
	)
	if err != nil {
		return err
	}
	// GoNB would fill Jupyter's terminal with routine messages and stack traces.
	args := []string{"-kernel", flag.Arg(0), "-logtostderr=false", "-log_file=" + os.DevNull, "-stderrthreshold=ERROR"}
	if os.Getenv("HEBBKIT_HEADLESS") != "" {
		args = append(args, "-raw_error") // compiler errors as text, for a terminal
	}
	return become(filepath.Join(*tools, "gonb"), args...)
}

func runFetch(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: hebbkit-fetch URL TIMEOUT")
	}
	timeout, err := time.ParseDuration(args[1])
	if err != nil {
		return err
	}
	data, err := fetch.Get(args[0], timeout)
	if err == nil {
		_, err = os.Stdout.Write(data)
	}
	return err
}

// dataFolder is absolute, because cells run in their notebook's folder.
func dataFolder(project, chosen string) string {
	switch {
	case chosen == "":
		return filepath.Join(project, "data")
	case filepath.IsAbs(chosen):
		return chosen
	}
	return filepath.Join(project, chosen)
}

// become replaces this process by program. It returns only on failure.
func become(program string, args ...string) error {
	return fmt.Errorf("running %s: %w", program, syscall.Exec(program, append([]string{program}, args...), os.Environ()))
}
