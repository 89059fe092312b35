package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestRequestsAreAnsweredAsTheProtocolSays(t *testing.T) {
	t.Parallel()
	kernel := startKernel(t, newCheckout(t))
	ask := func(channel, kind string, content object) *answer {
		return kernel.finish(kernel.send(channel, kind, content))
	}
	withoutReply := func(a *answer) string {
		return fmt.Sprint(slices.DeleteFunc(a.kinds, func(kind string) bool {
			return strings.HasSuffix(kind, "_reply")
		}))
	}

	if got := withoutReply(ask("control", "interrupt_request", object{})); got != "[busy idle]" {
		t.Errorf("an interrupt published %s", got)
	}
	for code, want := range map[string]string{
		"1 + 2":          "complete",
		"%%bash\necho (": "complete",
		"func f() {":     "incomplete",
		"x := 1 +":       "incomplete",
		"`raw":           "incomplete",
		"x := := 1":      "invalid",
	} {
		if got := ask("shell", "is_complete_request", object{"code": code}).reply["status"]; got != want {
			t.Errorf("%q is %s, want %s", code, got, want)
		}
	}

	kernel.want("n := 1", "")
	for _, code := range []string{
		"n++\nfmt.Println(n)\nprobe.Show(\"a\")\ngonbui.DisplayHTML(\"b\")", "!echo c", "panic(1)",
	} {
		a := ask("shell", "execute_request", object{"code": code, "silent": true})
		if got := withoutReply(a); got != "[busy idle]" || a.reply["execution_count"] != 1.0 {
			t.Errorf("silent %q published %s, and has the count %v", code, got, a.reply["execution_count"])
		}
	}
	a := ask("shell", "execute_request", object{"code": "n", "store_history": false})
	if a.text != "2\n" || a.reply["execution_count"] != 1.0 {
		t.Errorf("a cell outside the history gave %+v", a)
	}
}

func TestTheKernelEndsWithItsFrontEnd(t *testing.T) {
	t.Parallel()
	frontEnd := exec.Command("sleep", "3600")
	check(t, frontEnd.Start())
	kernel := startKernel(t, newCheckout(t), fmt.Sprint("JPY_PARENT_PID=", frontEnd.Process.Pid))
	running := kernel.start("fmt.Println(os.Getpid())\ntime.Sleep(time.Hour)")
	cell := strings.TrimSpace(kernel.await(running, func(a *answer) bool { return a.text != "" }).text)
	check(t, frontEnd.Process.Kill())
	_ = frontEnd.Wait() // it says that it was killed
	select {
	case <-kernel.ended:
	case <-time.After(patience):
		t.Fatal("the kernel lives on")
	}
	eventually(t, "the cell's program to end", func() bool {
		state, _ := run(".", "ps", "-o", "state=", "-p", cell)
		return state == "" || strings.HasPrefix(state, "Z")
	})
}

// A second version of Go would need the network, so here a script only says that it is another.
func TestTheKernelBuildsItselfAgainForAnotherGo(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	goCommand, err := exec.LookPath("go")
	check(t, err)
	script := filepath.Join(t.TempDir(), "go")
	pretend := func(version string) {
		write(
			t,
			script,
			fmt.Sprintf("#!/bin/sh\nif [ \"$1\" = env ]; then %q \"$@\" | sed s/%s/%s/; else exec %[1]q \"$@\"; fi\n",
				goCommand, runtime.Version(), version),
		)
		check(t, os.Chmod(script, 0o755))
	}
	pretend(runtime.Version())
	kernel := startKernelWith(t, checkout, []string{"-go", script})
	kernel.want("n := 20\ntwice := func() int { return 2 * n }", "")
	pretend("go1.99.0")
	kernel.want(
		"n++", "Go is now go1.99.0, so the kernel is being built again…",
		"twice()", "42",
		"thrice()", "!Line 1: undefined: thrice. Did you mean twice?…")
}
