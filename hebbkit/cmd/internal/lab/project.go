// Package lab sets up Jupyter and the kit's kernel, and runs and exports
// notebooks with them.
package lab

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/version"
)

// tracks are the folders of the course, in the order of reading.
var tracks = []string{"data-science", "papers", "research"}

func isTrack(folder string) bool { return slices.Contains(tracks, folder) }

// A Project is a folder of notebooks and the copy of the kit that they run.
type Project struct {
	dir     string    // holds notebooks/ and data/
	source  string    // holds the kit's go.mod; dir itself in a checkout
	home    string    // holds what is installed, for all projects
	bundled fs.FS     // the repository's files, as built into the command
	log     io.Writer // for news of slow steps
	goTool  toolchain // once it has been found
}

// Open returns the checkout around the working directory. If there is none, it
// returns the working directory as a project that runs the bundled source.
func Open(bundled fs.FS, log io.Writer) (*Project, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("the Go kernel needs Linux or macOS; on Windows, run it under WSL")
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	p := &Project{dir: here, home: filepath.Join(cache, "hebbkit-jupyter"), bundled: bundled, log: log}
	if checkout, found := findCheckout(here); found {
		p.dir, p.source = checkout, checkout
		return p, nil
	}
	if bundled == nil {
		return nil, errors.New("this folder is not in a checkout of hebbkit: " +
			"go to one, or install the command with go install ./hebbkit/cmd/hebbkit")
	}
	if isTrack(filepath.Base(here)) {
		here = filepath.Dir(here)
	}
	if filepath.Base(here) == "notebooks" {
		p.dir = filepath.Dir(here)
	}
	p.source, err = p.unpackSource()
	return p, err
}

func findCheckout(dir string) (string, bool) {
	declaresKit := regexp.MustCompile(`(?m)^module hebbkit\.local\s*$`)
	for {
		if goMod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && declaresKit.Match(goMod) {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// unpackSource writes the bundled source to a folder named after its content,
// so that different versions of the command never share one.
func (p *Project) unpackSource() (string, error) {
	content := sha256.New()
	err := fs.WalkDir(p.bundled, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := fs.ReadFile(p.bundled, name)
		content.Write(fmt.Appendf(nil, "%s %x\n", name, sha256.Sum256(file)))
		return err
	})
	if err != nil {
		return "", err
	}
	commit := version.Commit()
	dir := filepath.Join(p.home, "source", shortHash(string(content.Sum(nil)), commit))
	return dir, installOnce(dir, func() error {
		return cmp.Or(os.CopyFS(dir, p.bundled), files.Write(filepath.Join(dir, version.CommitFile), []byte(commit)))
	})
}

// notebooks returns the given files, or else the project's whole suite in order.
func (p *Project) notebooks(files []string) ([]string, error) {
	if len(files) > 0 && checkExist(files) == nil {
		return files, nil
	}
	if err := p.layOut(); err != nil {
		return nil, err
	}
	if len(files) > 0 {
		return files, checkExist(files)
	}
	for _, folder := range append([]string{"."}, tracks...) {
		names, _ := fs.Glob(os.DirFS(p.dir), path.Join("notebooks", folder, "*.ipynb")) // the pattern is valid
		for _, name := range names {
			files = append(files, filepath.Join(p.dir, name))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no notebooks in %s", filepath.Join(p.dir, "notebooks"))
	}
	return files, nil
}

func checkExist(files []string) error {
	for _, file := range files {
		if _, err := os.Stat(file); err != nil {
			return fmt.Errorf("%s: %w", file, errors.Unwrap(err))
		}
	}
	return nil
}

func (p *Project) say(format string, args ...any) {
	_, _ = fmt.Fprintf(p.log, format+"\n", args...)
}
