package lab

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"hebbkit.local/hebbkit/cmd/internal/launcher"
	"hebbkit.local/hebbkit/internal/fetch"
	"hebbkit.local/hebbkit/internal/files"
)

const (
	kernelName  = "hebbkit"
	kernelTitle = "Go (hebbkit)"
)

// GoNB and gopls are pinned in a module of their own, which keeps
// their many requirements out of the kit's.
var (
	//go:embed tools.mod
	toolsMod string
	//go:embed tools.sum
	toolsSum string
)

// InstallKernel registers the project's kernel with every Jupyter and editor of
// this user, and returns the file that it wrote.
func (p *Project) InstallKernel() (string, error) {
	dataDir, err := userJupyterDir()
	if err != nil {
		return "", err
	}
	file, err := p.registerKernel(dataDir)
	if err != nil {
		return "", err
	}
	if err := p.buildForCells(); err != nil {
		return "", err
	}
	return file, p.buildCompletion()
}

func userJupyterDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), err
}

// kernelDir belongs to this project alone, so two checkouts never run each
// other's source.
func (p *Project) kernelDir() string {
	return filepath.Join(p.home, "projects", shortHash(p.dir, p.source))
}

// registerKernel builds all that the kernel needs to start, and describes it in one of Jupyter's data folders.
func (p *Project) registerKernel(dataDir string) (string, error) {
	goTool, err := p.findGo()
	if err != nil {
		return "", err
	}
	var kernel string
	var builds errgroup.Group
	builds.Go(func() error { return p.buildTool(goTool, "github.com/janpfeifer/gonb", "GoNB") })
	builds.Go(func() (err error) { kernel, err = p.buildKernel(goTool); return err })
	if err := builds.Wait(); err != nil {
		return "", err
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv": []string{
			kernel, "-source", p.source, "-project", p.dir, "-tools",
			filepath.Join(p.toolsDir(goTool), "bin"), "-go", goTool.path,
			"{connection_file}",
		},
		"display_name":   kernelTitle,
		"language":       "go",
		"interrupt_mode": "message",
	}, "", "  ")
	if err != nil {
		return "", err
	}
	file := filepath.Join(dataDir, "kernels", kernelName, "kernel.json")
	return file, files.Write(file, spec)
}

// buildCompletion builds gopls, which takes longest. A running kernel finds it at the next Tab.
func (p *Project) buildCompletion() error {
	return p.buildTool(p.goTool, "golang.org/x/tools/gopls", "gopls, for Tab and Shift-Tab")
}

// toolsDir differs with the version of Go, since gopls understands only the one that built it.
func (p *Project) toolsDir(goTool toolchain) string {
	return filepath.Join(p.home, "tools", shortHash(toolsMod, goTool.version))
}

func (p *Project) buildTool(goTool toolchain, pkg, title string) error {
	module := filepath.Join(p.toolsDir(goTool), path.Base(pkg))
	program := filepath.Join(p.toolsDir(goTool), "bin", path.Base(pkg))
	return installOnce(module, func() error {
		p.say("Building %s. This happens once.", title)
		err := errors.Join(
			files.Write(filepath.Join(module, "go.mod"), []byte(toolsMod)),
			files.Write(filepath.Join(module, "go.sum"), []byte(toolsSum)),
		)
		if err != nil {
			return err
		}
		return goTool.build("building "+path.Base(pkg), module, program, "", pkg)
	})
}

// usedByCells are the packages that most cells import.
var usedByCells = []string{
	"./hebbkit", "./hebbkit/paper", "./hebbkit/report", "./hebbkit/course", "./hebbkit/internal/kept",
	"github.com/janpfeifer/gonb/gonbui",
}

// buildForCells compiles the kit, and the program that reads workbooks for a cell.
func (p *Project) buildForCells() error {
	if err := p.goTool.build("compiling the kit", p.source, "", fetch.CellTag, usedByCells...); err != nil {
		return err
	}
	return p.buildWorkbookReader()
}

func (p *Project) buildWorkbookReader() error {
	bin := filepath.Join(p.kernelDir(), "bin")
	return whileLocked(filepath.Join(bin, "workbook"), func() error {
		return p.goTool.build("building the reader of workbooks", p.source, bin+"/", "",
			"./hebbkit/cmd/internal/hebbkit-workbook")
	})
}

// buildKernel compiles the kernel's programs, downloads what cells will need, and returns the path of the kernel.
func (p *Project) buildKernel(goTool toolchain) (string, error) {
	bin := filepath.Join(p.kernelDir(), "bin")
	return filepath.Join(bin, "kernel"), whileLocked(bin, func() error {
		if _, err := os.Stat(bin); err != nil {
			p.say("Building the kernel for %s.", p.source)
		}
		if _, err := goTool.download(p.source, fetch.CellTag, usedByCells...); err != nil {
			return fmt.Errorf("downloading what the kit needs: %w", err)
		}
		programs := []string{"./hebbkit/cmd/" + launcher.Kernel, "./hebbkit/cmd/internal/relay"}
		if err := goTool.build("building the kernel", p.source, bin+"/", "", programs...); err != nil {
			return err
		}
		// Jupyter, GoNB and cells look for the kernel under these names.
		for _, name := range []string{"kernel", "go", "goimports", "hebbkit-fetch"} {
			if err := relink(filepath.Join(bin, name), launcher.Kernel); err != nil {
				return fmt.Errorf("building the kernel: %w", err)
			}
		}
		return nil
	})
}

// relink makes a symbolic link, in place of anything else of that name.
func relink(link, target string) error {
	if now, _ := os.Readlink(link); now == target {
		return nil
	}
	if err := os.RemoveAll(link); err != nil {
		return err
	}
	return os.Symlink(target, link)
}
