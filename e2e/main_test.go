package e2e

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	bundle "hebbkit.local" // also ties Go's cached test results to the source and notebooks
	"hebbkit.local/hebbkit/dataset"
)

var (
	repository string // the root of this checkout
	command    string // hebbkit, built from it
)

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		fmt.Println("skipping the Jupyter tests in short mode")
		return
	}
	scratch, err := os.MkdirTemp("", "hebbkit-e2e-")
	if err == nil {
		err = setUp(scratch)
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, "setting up:", err)
	}
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

// setUp builds the command and has it install Jupyter and the kernel. Nothing
// after that may use the network.
func setUp(scratch string) (err error) {
	repository, err = filepath.Abs("..")
	if err != nil {
		return err
	}
	data := os.Getenv("HEBBKIT_DATA")
	if data == "" {
		data = "data"
	}
	if !filepath.IsAbs(data) {
		data = filepath.Join(repository, data)
	}
	command = filepath.Join(scratch, "hebbkit")
	empty := filepath.Join(scratch, "empty.ipynb")
	err = errors.Join(
		os.Setenv("HEBBKIT_DATA", data),
		os.Setenv("HEBBKIT_OFFLINE", "1"),
		os.WriteFile(empty, notebookOf(), 0o644),
	)
	if err != nil {
		return err
	}
	for _, argv := range [][]string{
		{"go", "mod", "download"}, // some modules are needed only by cells
		{"go", "build", "-o", command, "./hebbkit/cmd/hebbkit"},
		{command, "notebooks", empty},
	} {
		if out, err := run(repository, argv...); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
	}
	return os.Setenv("GOPROXY", "off")
}

func run(dir string, argv ...string) (output string, err error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func mustRun(t *testing.T, dir string, argv ...string) {
	t.Helper()
	if out, err := run(dir, argv...); err != nil {
		t.Fatalf("%q: %v\n%s", argv, err, out)
	}
}

// skipIfHumansMissing skips a test whose output shows that it needed the
// participants' data, provided that the data really is absent.
func skipIfHumansMissing(t *testing.T, output string) {
	t.Helper()
	if !strings.Contains(output, dataset.ErrUnavailable.Error()) {
		return
	}
	for _, experiment := range []string{"1a", "1b"} {
		if _, err := dataset.Humans(experiment); errors.Is(err, dataset.ErrUnavailable) {
			t.Skip(err)
		}
	}
}

// probeSource is a package of the kit through which test cells reach display.
const probeSource = `package probe

import (
	"time"

	"hebbkit.local/hebbkit/internal/display"
)

// Show displays a word in bold.
func Show(word string) { display.HTML("<b>"+word+"</b>", "shown "+word) }

func Work(seconds int) {
	progress := display.StartProgress("working", 10*seconds)
	defer progress.Done()
	for range 10 * seconds {
		time.Sleep(100 * time.Millisecond)
		progress.Add(1)
	}
}
`

// newCheckout copies the repository to a folder with a space in its name, and
// adds the package probe.
func newCheckout(t *testing.T) string {
	t.Helper()
	dir := newProjectFolder(t, "a checkout")
	check(t, os.CopyFS(dir, bundle.Files))
	write(t, filepath.Join(dir, "hebbkit", "probe", "probe.go"), probeSource)
	return dir
}

// newProjectFolder returns an empty folder. Any kernel built for it goes when
// the test ends.
func newProjectFolder(t *testing.T, name string) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	dir := filepath.Join(parent, name)
	check(t, os.Mkdir(dir, 0o755))
	t.Cleanup(func() {
		cache, err := os.UserCacheDir()
		check(t, err)
		projects := filepath.Join(cache, "hebbkit-jupyter", "projects")
		specs, err := fs.Glob(os.DirFS(projects), "*/kernels/hebbkit/kernel.json")
		check(t, err)
		for _, spec := range specs {
			content, err := os.ReadFile(filepath.Join(projects, spec))
			if err == nil && strings.Contains(string(content), dir) {
				project, _, _ := strings.Cut(spec, "/")
				check(t, os.RemoveAll(filepath.Join(projects, project)))
			}
		}
	})
	return dir
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	check(t, err)
	return string(content)
}

func write[T string | []byte](t *testing.T, file string, content T) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(file), 0o755))
	check(t, os.WriteFile(file, []byte(content), 0o644))
}

func wantContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.2000s", part, text)
		}
	}
}
