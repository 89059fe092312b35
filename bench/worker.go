package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A worker is a Python that has loaded one module of bench/peers, and measures its jobs when asked.
type worker struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

func (b *bench) ask(module, name string, n int) (s sample, err error) {
	if b.workers[module] == nil {
		cmd := exec.Command(b.python, "-B", "bench/peers/worker.py", module, b.dir)
		// An OpenBLAS that is told which kernels to use may be slower than it could be.
		cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
		cmd.Env = append(cmd.Env, "JUPYTER_DATA_DIR="+filepath.Join(b.dir, "jupyter"))
		cmd.Stderr = os.Stderr
		requests, errIn := cmd.StdinPipe()
		replies, errOut := cmd.StdoutPipe()
		if err := cmp.Or(errIn, errOut, cmd.Start()); err != nil {
			return s, err
		}
		b.workers[module] = &worker{cmd, requests, json.NewDecoder(replies)}
	}
	_, err = fmt.Fprintln(b.workers[module].requests, n, name)
	return s, cmp.Or(err, b.workers[module].replies.Decode(&s))
}

func (b *bench) stopWorkers() (err error) {
	for _, w := range b.workers {
		err = errors.Join(err, w.requests.Close(), w.process.Wait())
	}
	return err
}
