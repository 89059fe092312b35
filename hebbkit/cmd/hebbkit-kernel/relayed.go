package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// GoNB cuts what a program prints into pieces wherever they happen to end, which spoils a character
// that lies across two. So all that it runs prints through the program in ../relay.

// redirection is bash's way to print through the relay.
func (f *front) redirection() string {
	relay := shellQuoted(filepath.Join(f.programs, "relay"))
	return "> >(exec " + relay + ") 2> >(exec " + relay + " >&2)"
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// writeLauncher puts a script where GoNB expects a cell's program.
func (f *front) writeLauncher(script, program string) error {
	content := "#!/bin/bash\nexec -a \"$0\" " + shellQuoted(program) + " \"$@\" " + f.redirection() + "\n"
	if present, err := os.ReadFile(script); err == nil && string(present) == content {
		return nil
	}
	return os.WriteFile(script, []byte(content), 0o700)
}

// relayedShell leaves any command but one for the shell as it is.
func (f *front) relayedShell(command string) string {
	for _, mark := range []string{"!*", "!"} {
		if rest, isShell := strings.CutPrefix(command, mark); isShell {
			return mark + "exec " + f.redirection() + "; " + rest
		}
	}
	return command
}

// relayedScript takes the first line of a cell that is all for one of GoNB's commands.
func (f *front) relayedScript(first string) string {
	command, arguments, _ := strings.Cut(first, " ")
	switch command {
	case "%%bash", "%%sh":
		arguments = strings.TrimPrefix(command, "%%") + " " + arguments
	case "%%script":
	default:
		return first
	}
	return "%%script /bin/bash -c " + strconv.Quote(`exec "$@" `+f.redirection()) + " bash " + arguments
}
