package jupyter

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

const firstNotebook = "notebooks/00-start-here.ipynb"

// Lab replaces this process by JupyterLab, serving the project on loopback with
// Jupyter's own token. labArgs go to JupyterLab. It returns only on failure.
func (p *Project) Lab(labArgs []string) error {
	if err := p.layOut(); err != nil {
		return err
	}
	lab, err := p.findAppWithKernel("lab")
	if err != nil {
		return err
	}
	args := []string{
		"--ip=127.0.0.1",
		"--ServerApp.root_dir=" + p.dir,
		"--MappingKernelManager.default_kernel_name=" + kernelName,
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
	}
	if _, err := os.Stat(filepath.Join(p.dir, firstNotebook)); err == nil {
		args = append(args, "--LabApp.default_url=/lab/tree/"+firstNotebook)
	}
	if os.Geteuid() == 0 { // as in most containers
		args = append(args, "--allow-root")
	}
	p.say("Starting JupyterLab. Press Ctrl-C twice to stop it.")
	return fmt.Errorf("starting JupyterLab: %w", syscall.Exec(lab.argv[0], slices.Concat(lab.argv, args, labArgs), lab.env))
}
