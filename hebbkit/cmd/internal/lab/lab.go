package lab

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"hebbkit.local/hebbkit/internal/fetch"
	"hebbkit.local/hebbkit/internal/files"
)

const firstNotebook = "notebooks/start-here.ipynb"

// Lab runs JupyterLab until it is stopped, serving the project on loopback with
// Jupyter's own token. Of two options for one setting, the later counts.
func (p *Project) Lab(options []string) error {
	if err := p.layOut(); err != nil {
		return err
	}
	lab, err := p.findAppWithKernel("lab")
	if err != nil {
		return err
	}
	config := filepath.Join(p.kernelDir(), "config")
	const settings = `{
	"@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
	"@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineWrap": true}},
	"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}
}`
	if err := files.Write(filepath.Join(config, "labconfig", "default_setting_overrides.json"),
		[]byte(settings)); err != nil {
		return err
	}
	lab.env = withVariable(lab.env, "JUPYTER_CONFIG_PATH", searchFirst(config, "JUPYTER_CONFIG_PATH"))
	defaults := []string{
		"--ip=127.0.0.1",
		"--ServerApp.root_dir=" + p.dir,
		"--MappingKernelManager.default_kernel_name=" + kernelName,
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
	}
	if _, err := os.Stat(filepath.Join(p.dir, firstNotebook)); err == nil &&
		!slices.ContainsFunc(options, func(o string) bool { return setting(o) == "root_dir" }) {
		defaults = append(defaults, "--LabApp.default_url=/lab/tree/"+firstNotebook)
	}
	if os.Geteuid() == 0 { // as in most containers
		defaults = append(defaults, "--allow-root")
	}
	p.goTool.quiet = true
	go p.finishSetUp()
	p.say("Starting JupyterLab. Press Ctrl-C twice to stop it.")
	return p.supervise(lab.command(withoutOverridden(append(defaults, options...))...))
}

// finishSetUp builds what a first cell does not need.
// The kernel compiles the kit as soon as it starts, so for up to a minute that has the processor to itself.
func (p *Project) finishSetUp() {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(4 * time.Second) {
		if stale, _ := p.goTool.download(p.source, fetch.CellTag, "./hebbkit"); stale == 0 {
			break
		}
	}
	if err := p.buildWorkbookReader(); err != nil {
		p.say("Cells will not read workbooks: %v", err)
	}
	if err := p.buildCompletion(); err != nil {
		p.say("Tab will not complete names: %v", err)
	}
}

// setting gives one name to all the spellings of an option that Lab sets.
func setting(option string) string {
	match := regexp.MustCompile(
		`^--(?:\w+\.)?(ip|port|root_dir|notebook_dir|default_kernel_name|default_url|check_for_updates_class|` +
			`allow_root|no_browser)(=|$)`,
	).
		FindStringSubmatch("--" + strings.ReplaceAll(strings.TrimPrefix(option, "--"), "-", "_"))
	if match == nil || !strings.HasPrefix(option, "--") {
		return ""
	}
	return strings.Replace(match[1], "notebook_dir", "root_dir", 1)
}

// withoutOverridden is needed because Jupyter refuses an option that is given twice.
func withoutOverridden(options []string) (kept []string) {
	for i, option := range options {
		name := setting(option)
		valueFollows := i+1 < len(options) && !strings.HasPrefix(options[i+1], "-")
		if name == "" || valueFollows ||
			!slices.ContainsFunc(options[i+1:], func(later string) bool { return setting(later) == name }) {
			kept = append(kept, option)
		}
	}
	return kept
}

// supervise takes Ctrl-C on the server's behalf. Under "go tool" one press arrives
// twice, from the terminal and from go, and Jupyter would take that for two.
func (p *Project) supervise(server *exec.Cmd) error {
	const echo, secondPress = 250 * time.Millisecond, 5 * time.Second
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	server.Stdout = os.Stdout
	server.Stderr = os.Stderr
	server.SysProcAttr = ownProcessGroup()
	if err := server.Start(); err != nil {
		return fmt.Errorf("starting JupyterLab: %w", err)
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Wait() }()
	for pressed := (time.Time{}); ; {
		select {
		case err := <-ended:
			if err != nil {
				return fmt.Errorf("JupyterLab ended: %w", err)
			}
			return nil
		case received := <-signals:
			if since := time.Since(pressed); received != os.Interrupt || since > echo && since < secondPress {
				_ = server.Process.Signal(syscall.SIGTERM) // it may have ended already
			} else if since > echo {
				pressed = time.Now()
				p.say("\nPress Ctrl-C again within five seconds to stop JupyterLab.")
			}
		}
	}
}
