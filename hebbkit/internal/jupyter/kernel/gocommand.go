package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/fetch"
)

const kitModule = "hebbkit.local"

// runGo adjusts the three calls that GoNB makes in a notebook's module.
func runGo(args []string) error {
	if inNotebookModule() {
		switch {
		case len(args) == 3 && args[0] == "mod" && args[1] == "init":
			return initModule(args[2])
		case slices.Equal(args, []string{"get"}):
			return getMissingModules()
		case len(args) > 0 && args[0] == "build":
			return build(args[1:])
		}
	}
	return become(os.Getenv(goEnv), args...)
}

func inNotebookModule() bool {
	here, errHere := os.Stat(".")
	module, errModule := os.Stat(os.Getenv("GONB_TMP_DIR"))
	return errHere == nil && errModule == nil && os.SameFile(here, module)
}

// initModule starts from the kit's own requirements, so that cells get the
// versions already downloaded and compiled.
func initModule(name string) error {
	source := os.Getenv(sourceEnv)
	for _, file := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(source, file))
		if err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o644); err != nil {
			return err
		}
	}
	if err := writeKnownPackages(); err != nil {
		return err
	}
	return become(os.Getenv(goEnv), "mod", "edit", "-module="+name,
		"-droptool="+kitModule+"/hebbkit/internal/tool/hebbkit",
		"-require="+kitModule+"@v0.0.0", "-replace="+kitModule+"="+source)
}

// getMissingModules stands in for "go get", which asks the network about every
// module in every cell. Listing packages fetches only what is missing.
func getMissingModules() error {
	cell, err := parseImports("main.go")
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(cell, func(i importSpec) bool { return !alwaysPresent(i.path) }) {
		return nil
	}
	list := exec.Command(os.Getenv(goEnv), "list", "-mod=mod", "-deps", ".")
	list.Stderr = os.Stderr
	return list.Run()
}

func alwaysPresent(importPath string) bool {
	host, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(host, ".") || host == kitModule || slices.Contains(commonPackages, importPath)
}

// build spares the linker, which takes most of a cell's time, from writing
// debugging tables, collecting garbage and linking net/http. Panics keep their
// stack traces, and flags from %goflags come later and win.
func build(args []string) error {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		if err := errors.Join(os.Setenv("GOGC", "off"), os.Setenv("GOMEMLIMIT", "768MiB")); err != nil {
			return err
		}
	}
	flags := []string{"build", "-buildvcs=false", "-ldflags=-s -w"}
	if !strings.Contains(os.Getenv("GOFLAGS"), "-tags") { // ours would replace the user's
		flags = append(flags, "-tags="+fetch.CellTag)
	}
	return become(os.Getenv(goEnv), append(flags, args...)...)
}
