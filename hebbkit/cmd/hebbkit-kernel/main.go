// Kernel is what Jupyter runs as the "Go (hebbkit)" kernel: a front that stands
// between Jupyter and an unmodified GoNB.
//
// The front remembers declarations and values, composes each cell's program, explains
// errors and answers Tab. GoNB carries out the % and ! commands, and runs the
// program with its displays, input and widgets. It is sent an empty program in
// each cell's place. When it calls the go command on its PATH to build that, it
// gets this program under another name, and the front builds the real one.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"hebbkit.local/hebbkit/internal/fetch"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/version"
)

func main() {
	var err error
	switch filepath.Base(os.Args[0]) {
	case "go":
		err = actAsGo(os.Args[1:])
	case "goimports": // GoNB insists on one, but the front finds a cell's imports
	case "hebbkit-fetch":
		err = runFetch(os.Args[1:])
	default:
		err = launch()
		if err != nil {
			err = fmt.Errorf("hebbkit kernel: %w", err)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// paths say where the kernel's parts are.
type paths struct{ source, project, tools, goCommand string }

func launch() error {
	var p paths
	flag.StringVar(&p.source, "source", "", "folder with the kit's go.mod")
	flag.StringVar(&p.project, "project", "", "folder with notebooks/ and data/")
	flag.StringVar(&p.tools, "tools", "", "folder with gonb and gopls")
	flag.StringVar(&p.goCommand, "go", "", "the real go command")
	forOlder := flag.Bool(compileFlag, false, "compile one cell for a kernel that an older Go built")
	flag.Parse()
	if *forOlder {
		return compileForOlder(os.Stdin, os.Stdout)
	}
	if _, err := os.Stat(p.goCommand); err != nil { // an upgrade may have moved it
		p.goCommand = cmp.Or(goOnPath(), p.goCommand)
	}
	for _, needed := range []string{p.source, p.tools, p.goCommand} {
		if _, err := os.Stat(needed); err != nil {
			return fmt.Errorf(`%w; run "hebbkit kernel install" again`, err)
		}
	}
	own := filepath.Dir(os.Args[0])
	err := errors.Join(
		os.Setenv(
			"PATH",
			strings.Join([]string{own, os.Getenv("PATH"), filepath.Dir(p.goCommand)}, string(os.PathListSeparator)),
		),
		os.Setenv("GOWORK", "off"),
		os.Setenv("HEBBKIT_DATA", dataFolder(p.project, os.Getenv("HEBBKIT_DATA"))),
		os.Setenv(goEnv, p.goCommand),
		os.Setenv(version.SourceEnv, p.source),
		os.Setenv(fetch.HelperEnv, filepath.Join(own, "hebbkit-fetch")),
		os.Setenv(files.WorkbookHelperEnv, filepath.Join(own, "hebbkit-workbook")),
	)
	if err != nil {
		return err
	}
	return serve(p, flag.Arg(0))
}

// goOnPath returns the go command itself, and no link or launcher, or "".
func goOnPath() string {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return ""
	}
	return filepath.Join(strings.TrimSpace(string(root)), "bin", "go")
}

// runFetch downloads on behalf of a cell: see package fetch.
func runFetch(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: hebbkit-fetch URL TIMEOUT")
	}
	timeout, err := time.ParseDuration(args[1])
	if err != nil {
		return err
	}
	return fetch.Stream(os.Stdout, args[0], timeout)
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
