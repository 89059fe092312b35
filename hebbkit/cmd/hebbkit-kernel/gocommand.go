package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"hebbkit.local/hebbkit/cmd/internal/build"
	"hebbkit.local/hebbkit/internal/display"
)

const (
	goEnv    = "HEBBKIT_KERNEL_GO"
	goSocket = "go"
)

// A goCall is what GoNB asked of the go command.
type goCall struct {
	Args, Env []string
	Dir       string
}

// actAsGo passes GoNB's own calls to the front, and any other to the real go command.
func actAsGo(args []string) error {
	dir := os.Getenv("GONB_TMP_DIR")
	here, errHere := os.Stat(".")
	module, errModule := os.Stat(dir)
	if errHere == nil && errModule == nil && os.SameFile(here, module) {
		switch output := slices.Index(args, "-o") + 1; {
		case slices.Equal(args, []string{"get"}), slices.Equal(args, []string{"get", "-t"}):
			return nil // it would ask the network about every module; the build fetches what is missing
		case slices.Equal(args, []string{"mod", "init", filepath.Base(dir)}),
			output > 0 && output < len(args) &&
				(args[output] == filepath.Join(dir, filepath.Base(dir)) || filepath.Ext(args[output]) == ".wasm"):
			return askFront(goCall{args, os.Environ(), dir})
		}
	}
	program := os.Getenv(goEnv)
	return fmt.Errorf("running %s: %w",
		program, syscall.Exec(program, append([]string{program}, args...), os.Environ()))
}

func askFront(call goCall) error {
	front, err := net.Dial("unix", filepath.Join(os.Getenv(display.KernelEnv), goSocket))
	if err != nil {
		return err
	}
	if err := json.NewEncoder(front).Encode(call); err != nil {
		return err
	}
	answer, err := io.ReadAll(front)
	if string(answer) != "ok" {
		return errors.Join(err, errors.New(string(answer)))
	}
	return nil
}

func (f *front) serveGo(calls net.Listener) {
	for {
		caller, err := calls.Accept()
		if err != nil {
			return
		}
		var call goCall
		answer := "ok"
		err = json.NewDecoder(caller).Decode(&call)
		if err == nil {
			err = f.answerGo(call)
		}
		if err != nil {
			answer = err.Error()
		}
		_, _ = io.WriteString(caller, answer) // a caller that has gone needs no answer
		_ = caller.Close()
	}
}

func (f *front) answerGo(call goCall) error {
	if call.Args[0] == "mod" {
		first := f.module.Dir == ""
		if first {
			f.module.Dir = call.Dir
			defer close(f.moduleMade)
		}
		err := f.module.Init(context.Background())
		if first {
			// This gets ready while the user reads. A cell will report any error.
			f.preparing.Go(func() { _ = buildScriptRunner(f.alive, f.module, build.Call{Env: call.Env}) })
		}
		return err
	}
	output := slices.Index(call.Args, "-o") + 1
	if run := f.running.Load(); run != nil {
		return run.build(build.Call{
			Test:   call.Args[0] == "test",
			Output: call.Args[output],
			Flags:  call.Args[output+1:],
			Env:    call.Env,
		})
	}
	return errors.New("no cell is running")
}
