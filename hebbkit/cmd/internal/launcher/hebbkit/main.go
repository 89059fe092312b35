// Hebbkit is what "go tool hebbkit" runs. The go command compiles in silence, so this
// small program has it compile the real one, says so if that takes long, and then gives way to it.
package main

import (
	"errors"
	"hash/crc64"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"hebbkit.local/hebbkit/cmd/internal/launcher"
	"hebbkit.local/hebbkit/internal/version"
)

func main() {
	name := "command"
	if len(os.Args) > 1 && os.Args[1] == "lab" {
		name = "labonly"
	}
	program, err := compile(name)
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

// compile keeps a program for each checkout, which go leaves alone if it is up to date.
func compile(name string) (program string, err error) {
	module, errModule := exec.Command("go", "env", "GOMOD").Output()
	cache, errCache := os.UserCacheDir()
	errSource := os.Setenv(version.SourceEnv, filepath.Dir(string(module)))
	if err := errors.Join(errModule, errCache, errSource); err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "hebbkit", "commands",
		strconv.FormatUint(crc64.Checksum(module, crc64.MakeTable(crc64.ISO)), 16))
	build := exec.Command("go", "build", "-buildvcs=false", launcher.Lean,
		"-o", folder+"/", "hebbkit.local/hebbkit/cmd/internal/launcher/"+name)
	build.Stderr = os.Stderr
	defer time.AfterFunc(3*time.Second, func() {
		say("Compiling hebbkit. The first time, this can take half a minute or more.")
	}).Stop()
	return filepath.Join(folder, name), build.Run()
}

func say(line string) { _, _ = os.Stderr.WriteString(line + "\n") }
