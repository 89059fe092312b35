package lab

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"hebbkit.local/hebbkit/internal/fetch"
)

// An app is one of Jupyter's subcommands, ready to run.
type app struct {
	argv []string
	env  []string
}

func (a app) command(args ...string) *exec.Cmd {
	cmd := exec.Command(a.argv[0], slices.Concat(a.argv[1:], args)...)
	cmd.Env = slices.Clone(a.env)
	return cmd
}

// findApp prefers the user's own Jupyter, if it has the subcommand in version 4 or later.
func (p *Project) findApp(subcommand string) (app, error) {
	if own, err := exec.LookPath("jupyter"); err == nil {
		version, err := exec.Command(own, subcommand, "--version").Output()
		if old := regexp.MustCompile(`(?m)^[0-3]\.\S*`).Find(version); old != nil {
			p.say("Passing over %s, whose %s is version %s.", own, subcommand, old)
		} else if err == nil {
			return app{argv: []string{own, subcommand}, env: os.Environ()}, nil
		}
	}
	dir := filepath.Join(p.home, "jupyter")
	err := installOnce(dir, func() error {
		return p.install("JupyterLab", dir, "jupyterlab>=4,<5", "nbconvert>=7,<8")
	})
	if err != nil {
		err = fmt.Errorf("%w; or put your own jupyter on the PATH", err)
	}
	return app{argv: []string{filepath.Join(dir, "bin", "jupyter-"+subcommand)}, env: os.Environ()}, err
}

// findAppWithKernel is findApp, with this project's kernel ahead of any other of
// the same name.
func (p *Project) findAppWithKernel(subcommand string) (app, error) {
	var a app
	var setUp errgroup.Group
	setUp.Go(func() (err error) { a, err = p.findApp(subcommand); return err })
	setUp.Go(func() error { _, err := p.registerKernel(p.kernelDir()); return err })
	err := setUp.Wait()
	if err != nil {
		return app{}, err
	}
	a.env = withVariable(a.env, "JUPYTER_PATH", searchFirst(p.kernelDir(), "JUPYTER_PATH"))
	if data := os.Getenv("HEBBKIT_DATA"); data != "" {
		data, err = filepath.Abs(data)
		if err != nil {
			return app{}, err
		}
		a.env = withVariable(a.env, "HEBBKIT_DATA", data)
	}
	return a, nil
}

// searchFirst puts a folder before those in an environment variable.
func searchFirst(dir, variable string) string {
	return strings.Join(append([]string{dir}, filepath.SplitList(os.Getenv(variable))...), string(os.PathListSeparator))
}

func withVariable(env []string, name, value string) []string {
	others := slices.DeleteFunc(slices.Clone(env), func(v string) bool { return strings.HasPrefix(v, name+"=") })
	return append(others, name+"="+value)
}

// install tries each package manager that the user has, until one works.
func (p *Project) install(what, dir string, packages ...string) error {
	create := slices.Concat([]string{
		"create", "--yes", "--quiet", "--prefix", dir, "--override-channels", "--channel", "conda-forge",
	}, packages)
	recipes := [][][]string{
		{slices.Concat([]string{"micromamba"}, create)},
		{slices.Concat([]string{"conda"}, create)},
		{
			{"python3", "-m", "venv", dir},
			slices.Concat([]string{filepath.Join(dir, "bin", "python"), "-m", "pip", "install", "--quiet"}, packages),
		},
	}
	for _, steps := range recipes {
		manager := steps[0][0]
		if _, err := exec.LookPath(manager); err != nil {
			continue
		}
		p.say("Installing %s in %s with %s. This happens once.", what, dir, manager)
		err := fetch.Retry(func() error { return errors.Join(os.RemoveAll(dir), runSteps(steps)) })
		if err == nil {
			return nil
		}
		p.say("That failed: %v", err)
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	return fmt.Errorf("could not install %s: it takes a network connection, "+
		"and micromamba, conda or python3 with venv", what)
}

func runSteps(steps [][]string) error {
	for _, argv := range steps {
		if out, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", filepath.Base(argv[0]), err, out)
		}
	}
	return nil
}
