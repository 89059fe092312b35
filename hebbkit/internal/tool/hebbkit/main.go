// Hebbkit is what "go tool hebbkit" runs. The go command compiles in silence, so this
// small program has it compile the real one, says so if that takes long, and then gives way to it.
package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"

	"hebbkit.local/hebbkit/internal/tool"
)

func main() {
	program, err := compile()
	if err == nil {
		_ = syscall.Exec(program, append([]string{"hebbkit"}, os.Args[1:]...), os.Environ()) // returns on Windows
		command := exec.Command(program, os.Args[1:]...)
		command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
		err = command.Run()
	}
	if err != nil {
		if _, explained := errors.AsType[*exec.ExitError](err); !explained {
			say("hebbkit: " + err.Error())
		}
		os.Exit(1)
	}
}

func compile() (program string, err error) {
	build := exec.Command("go", "tool", "-n", "hebbkit-command")
	flags, _ := exec.Command("go", "env", "GOFLAGS").Output() // the build reports any fault
	build.Env, build.Stderr = append(os.Environ(), "GOFLAGS="+tool.Lean+" "+string(bytes.TrimSpace(flags))), os.Stderr
	defer time.AfterFunc(3*time.Second, func() {
		say("Compiling hebbkit. The first time, this takes about half a minute.")
	}).Stop()
	path, err := build.Output()
	return string(bytes.TrimSpace(path)), err
}

func say(line string) { _, _ = os.Stderr.WriteString(line + "\n") }
