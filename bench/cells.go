package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
)

// cells times both kernels from one client, which is Python's.
func cells(b *bench) error {
	if b.python == "" {
		fmt.Println("Left out: this needs -python.")
		return nil
	}
	program, err := b.build("./hebbkit/cmd/hebbkit", "")
	if err != nil {
		return err
	}
	kernels := "JUPYTER_DATA_DIR=" + filepath.Join(b.dir, "jupyter")
	install := exec.Command(program, "kernel", "install")
	install.Env = append(install.Environ(), kernels)
	if _, err := output(install); err != nil {
		return err
	}
	client, err := b.cold(runtime.NumCPU(), b.python, "-B", "bench/peers/cells.py", b.dir, strconv.Itoa(2*b.repeats))
	if err != nil {
		return err
	}
	client.Env = append(client.Env, kernels)
	out, err := output(client)
	if err != nil {
		return err
	}
	var took struct{ Plot, Seaborn, Bootstrap, Plain, Fresh float64 }
	if err := json.Unmarshal(out, &took); err != nil {
		return err
	}
	header("Edited cell", "Time", "Beside", "Time", "Ratio")
	compare := func(ours string, time float64, theirs string, other float64) {
		row(ours, milliseconds(time), theirs, milliseconds(other), times(time/other))
	}
	compare("Learning curves", took.Plot, "seaborn, with standard errors", took.Seaborn)
	compare("Learning curves", took.Plot, "seaborn, with its default bootstrap", took.Bootstrap)
	compare("One printed line, after 31 declarations", took.Plain, "The same in a fresh kernel", took.Fresh)
	return nil
}
