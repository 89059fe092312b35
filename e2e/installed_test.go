package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestInstalledCommandNeedsNoCheckout(t *testing.T) {
	t.Parallel()
	checkout, bin := newCheckout(t), t.TempDir()
	mustRun(t, checkout, "env", "GOBIN="+bin, "go", "install", "./hebbkit/cmd/hebbkit")
	check(t, os.RemoveAll(checkout))
	installed := filepath.Join(bin, "hebbkit")

	folder := newProjectFolder(t, "my notes")
	first := filepath.Join(folder, startHere)
	edited := notebookOf("%%\n_, err := os.Stat(\"../data/example_trials.csv\")\nprobe.Show(fmt.Sprint(err))")
	write(t, first, edited)

	lab := startLab(t, installed, folder)
	if status := lab.status(t, "/api/contents/data/example_trials.csv", lab.token); status != 200 {
		t.Errorf("JupyterLab answers %d for the example data", status)
	}
	if status := lab.status(t, "/api/contents", ""); status != 403 {
		t.Errorf("JupyterLab answers %d without the token, want 403", status)
	}
	if read(t, first) != string(edited) {
		t.Fatal("the user's notebook was overwritten")
	}
	for _, name := range suite(t) {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
	mustRun(t, folder, installed, "notebooks", startHere)
	wantOutputs(t, first, "shown <nil>")
}

func TestKernelInstallLeavesOtherKernelsAlone(t *testing.T) {
	t.Parallel()
	dataDir := t.TempDir()
	other := filepath.Join(dataDir, "kernels", "gonb", "kernel.json")
	write(t, other, "{}")
	mustRun(t, repository, "env", "JUPYTER_DATA_DIR="+dataDir, command, "kernel", "install")

	var spec struct {
		Argv  []string
		Title string `json:"display_name"`
	}
	check(t, json.Unmarshal([]byte(read(t, filepath.Join(dataDir, "kernels", "hebbkit", "kernel.json"))), &spec))
	if _, err := os.Stat(spec.Argv[0]); err != nil || spec.Title != "Go (hebbkit)" {
		t.Errorf("registered %+v: %v", spec, err)
	}
	if read(t, other) != "{}" {
		t.Error("another kernel was changed")
	}

	// The kernel just registered is the repository's, which has no package probe.
	checkout := newCheckout(t)
	file := filepath.Join(checkout, "own.ipynb")
	write(t, file, notebookOf("%%\nprobe.Show(\"own source\")"))
	mustRun(t, checkout, "env", "JUPYTER_DATA_DIR="+dataDir, "JUPYTER_PATH="+dataDir, command, "notebooks", file)
	wantOutputs(t, file, "shown own source")
}

func TestUsersFilesNeverStopTheCommandFromCompiling(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "notebooks", "Anna's notes.ipynb"), notebookOf())
	write(t, filepath.Join(checkout, "notebooks", "exp 2: pilot.ipynb"), notebookOf())
	write(t, filepath.Join(checkout, "study", "go.mod"), "module study\n")
	write(t, filepath.Join(checkout, "study", "README.md"), "# My study\n")
	mustRun(t, checkout, "go", "vet", "./hebbkit/cmd/hebbkit")
	check(t, os.Remove(filepath.Join(checkout, startHere)))
	mustRun(t, checkout, "go", "tool", "hebbkit", "help")
}
