package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/cmd/internal/cell"
)

func takesWholeCell(line string) bool {
	command, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return slices.Contains([]string{"%%writefile", "%%script", "%%bash", "%%sh", "%%gx"}, command)
}

// standIn parses a cell, and returns the one that GoNB gets: the commands that are its own, and an empty program.
func (run *execution) standIn(source string) (_ string, err error) {
	if first, rest, _ := strings.Cut(strings.TrimPrefix(source, "//gonb:"), "\n"); takesWholeCell(first) {
		return run.relayedScript(strings.TrimSpace(first)) + "\n" + rest, nil
	}
	run.cell, err = cell.Parse(run.number, source)
	if err != nil {
		return "", err
	}
	var metadata struct{ CellID string }
	_ = json.Unmarshal(run.request.metadata, &metadata) // only some front ends name their cells
	run.cell.ID = metadata.CellID
	if err := checkInputs(run.cell.Commands); err != nil {
		return "", err
	}
	var lines []string
	for _, command := range run.cell.Commands {
		if forGoNB := run.carryOut(command); forGoNB != "" {
			lines = append(lines, forGoNB)
		}
	}
	if run.cell.HasCode() || run.memory.Load().NeedsPurge() {
		lines = append(lines, "%noautoget", "func main() {}") // the build fetches what is missing
	}
	return strings.Join(lines, "\n"), nil
}

// checkInputs refuses to let Go code wait for a prompt that GoNB gives only to a shell command.
func checkInputs(commands []string) error {
	waiting := ""
	for _, command := range commands {
		if name := strings.Fields(command)[0]; name == "%with_inputs" || name == "%with_password" {
			waiting = name
		} else if strings.HasPrefix(name, "!") {
			waiting = ""
		}
	}
	if waiting == "" {
		return nil
	}
	return errors.New(waiting + " serves only a line below it that starts with !. " +
		`Go code asks for input with gonbui.RequestInput("Prompt: ", false), and then reads it with fmt.Scan`)
}

// carryOut does a command that is the front's own, or else returns it as GoNB should get it.
func (run *execution) carryOut(command string) (forGoNB string) {
	switch fields := strings.Fields(command); fields[0] {
	case "%ls", "%list":
		run.print("stdout", strings.Join(append(run.memory.Load().List(), ""), "\n"))
		return ""
	case "%who", "%whos":
		run.listVariables()
		return ""
	case "%rm", "%remove":
		run.forget(fields[1:])
		return ""
	case "%reset":
		if len(fields) == 1 {
			run.memory.Store(&cell.Memory{})
		}
	case "%%", "%main":
		return "%args" + strings.TrimPrefix(command, fields[0])
	case "%exec":
		if len(fields) > 1 {
			command = strings.Replace(command, " "+fields[1], "", 1)
		}
		return "%args" + strings.TrimPrefix(command, fields[0])
	case "%test":
		if tests := run.cell.Tests(); len(fields) == 1 && len(tests) > 0 {
			return command + fmt.Sprintf(" -test.v -test.run=^(%s)$ -test.bench=^(%[1]s)$", strings.Join(tests, "|"))
		}
	}
	return run.relayedShell(command)
}

func (run *execution) listVariables() {
	if rows := run.memory.Load().Who(); len(rows) > 1 {
		run.table(rows)
	} else {
		run.print("stdout", "There are no variables yet.\n")
	}
}

func (run *execution) forget(names []string) {
	for _, name := range names {
		memory, found := run.memory.Load().Without(name)
		if !found {
			run.print("stderr", name+" is not declared.\n")
		}
		run.memory.Store(&memory)
	}
}
