package e2e

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// patience bounds every wait. It is long because tests share a busy machine.
const patience = 3 * time.Minute

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

type labServer struct {
	address, token string
	process        *os.Process
	exited         chan struct{}
}

// startLab runs "hebbkit lab" in dir, with none of the user's Jupyter settings,
// until the test ends.
func startLab(t *testing.T, hebbkit, dir string, options ...string) labServer {
	t.Helper()
	scratch := t.TempDir()
	log, err := os.Create(filepath.Join(scratch, "log"))
	check(t, err)
	write(
		t,
		filepath.Join(scratch, "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"),
		`{"fetchNews": "false"}`,
	)
	write(t, filepath.Join(scratch, "lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"),
		`{"windowingMode": "none"}`)

	cmd := exec.Command(hebbkit, "lab", "--no-browser", "--port", freePort(t), "--",
		"--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly")
	cmd.Args = append(cmd.Args, options...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	cmd.Env = append(cmd.Environ(), "JUPYTER_CONFIG_DIR="+scratch, "JUPYTER_DATA_DIR="+scratch)
	check(t, cmd.Start())
	exited := make(chan struct{})
	go func() { _ = cmd.Wait(); close(exited) }()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		<-exited
		check(t, log.Close())
	})

	var match []string
	eventually(t, "JupyterLab's address", func() bool {
		select {
		case <-exited:
			t.Fatalf("hebbkit lab stopped:\n%s", read(t, log.Name()))
		default:
		}
		match = regexp.MustCompile(`(http://127\.0\.0\.1:\d+\S*?)/lab\S*\?token=(\w+)\s`).
			FindStringSubmatch(read(t, log.Name()))
		return match != nil
	})
	lab := labServer{address: match[1], token: match[2], process: cmd.Process, exited: exited}
	eventually(t, "JupyterLab to answer", func() bool { return lab.status(t, "/api", "") == 200 })
	return lab
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	check(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// status returns the HTTP status of a path, or 0 if nothing answers.
func (l labServer) status(t *testing.T, path, token string) int {
	t.Helper()
	response, err := http.Get(l.address + path + "?token=" + token)
	if err != nil {
		return 0
	}
	check(t, response.Body.Close())
	return response.StatusCode
}

const connected = `window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.connectionStatus ` +
	`=== "connected"`

// A tab shows one notebook in JupyterLab.
type tab struct {
	*rod.Page
	t *testing.T
}

// openInLab starts JupyterLab in dir and opens a notebook in it.
func openInLab(t *testing.T, dir, notebook string, options ...string) tab {
	t.Helper()
	lab := startLab(t, command, dir, options...)
	b := openPage(t, lab.address+"/lab/tree/"+notebook+"?token="+lab.token)
	b.waitFor(connected)
	return b
}

// openPage opens an address in a headless Chromium that can reach no other machine.
// If HEBBKIT_SCREENSHOTS names a folder, a picture of the last state goes there.
func openPage(t *testing.T, address string) tab {
	t.Helper()
	chromium, found := launcher.LookPath()
	if !found {
		t.Skip("the browser tests need Chromium or Chrome")
	}
	process := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	control, err := process.Launch()
	check(t, err)
	t.Cleanup(func() { process.Kill(); process.Cleanup() })
	browser := rod.New().ControlURL(control)
	check(t, browser.Connect())
	page, err := browser.Page(proto.TargetCreateTarget{URL: address})
	check(t, err)

	b := tab{Page: page, t: t}
	t.Cleanup(func() { b.keepPicture("end") })
	return b
}

// prefer gives the system a light or a dark theme.
func (b tab) prefer(scheme string) {
	b.t.Helper()
	check(b.t, proto.EmulationSetEmulatedMedia{
		Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	}.Call(b))
}

func (b tab) keepPicture(of string) {
	b.t.Helper()
	if folder := os.Getenv("HEBBKIT_SCREENSHOTS"); folder != "" {
		picture, err := b.Screenshot(false, nil)
		check(b.t, err)
		write(b.t, filepath.Join(folder, b.t.Name()+"-"+of+".png"), picture)
	}
}

func (b tab) eval(expression string) *proto.RuntimeRemoteObject {
	b.t.Helper()
	result, err := b.Timeout(patience).Eval("() => " + expression)
	check(b.t, err)
	return result
}

func (b tab) holds(condition string) bool {
	b.t.Helper()
	return b.eval("Boolean(" + condition + ")").Value.Bool()
}

func (b tab) waitFor(condition string) {
	b.t.Helper()
	eventually(b.t, condition, func() bool {
		result, err := b.Timeout(patience).Eval("() => Boolean(" + condition + ")") // fails while the page loads
		return err == nil && result.Value.Bool()
	})
}

// do runs one of JupyterLab's commands to its end, and start does not wait.
func (b tab) do(command string) {
	b.t.Helper()
	b.eval("jupyterapp.commands.execute(" + strconv.Quote(command) + ").then(() => true)")
}

func (b tab) start(command string) {
	b.t.Helper()
	b.eval("void jupyterapp.commands.execute(" + strconv.Quote(command) + ")")
}

// text joins the text of all elements that match a selector.
func (b tab) text(selector string) string {
	b.t.Helper()
	return b.eval("[...document.querySelectorAll(" + strconv.Quote(selector) +
		`)].map(e => e.textContent).join("\n")`).Value.Str()
}

// pressAtEndOfCell puts the cursor after the active cell's code and types keys together.
func (b tab) pressAtEndOfCell(keys ...input.Key) {
	b.t.Helper()
	b.do("notebook:enter-edit-mode")
	b.eval(
		`(e => { e.focus(); e.setCursorPosition(e.getPositionAt(e.model.sharedModel.getSource().length)) ` +
			`})(jupyterapp.shell.currentWidget.content.activeCell.editor)`,
	)
	check(b.t, b.KeyActions().Press(keys...).Do())
}
