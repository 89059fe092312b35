//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/cmd/internal/cell"
	"hebbkit.local/hebbkit/internal/display"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAbandonedFoldersAreRemoved(t *testing.T) {
	parent := t.TempDir()
	living, remove, err := privateFolder(parent)
	check(t, err)
	defer remove()
	crashed, other := filepath.Join(parent, folderPrefix+"crashed"), filepath.Join(parent, folderPrefix+"notes")
	check(t, os.Mkdir(crashed, 0o700))
	check(t, os.Mkdir(other, 0o700))
	check(t, os.WriteFile(filepath.Join(crashed, lockName), nil, 0o600))
	removeAbandoned(parent)
	for folder, want := range map[string]bool{living: true, crashed: false, other: true} {
		if _, err := os.Stat(folder); (err == nil) != want {
			t.Errorf("%s: %v", folder, err)
		}
	}
}

func TestANotebookIsFoundByItsNameOrItsCell(t *testing.T) {
	folder := t.TempDir()
	for name, cells := range map[string]string{
		"a.ipynb": `{"cell_type": "code", "id": "1", "source": ["x := 1\n", "x"]}, {"cell_type": "markdown", ` +
			`"source": "text"}`,
		"b.ipynb": `{"cell_type": "code", "id": "2", "source": "y := 2"}`,
	} {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(`{"cells": [`+cells+`]}`), 0o600))
	}
	t.Setenv(display.FolderEnv, folder)
	for _, c := range []struct {
		session, id string
		want        []string
	}{
		{"/somewhere/a.ipynb", "", []string{"x := 1\nx"}},
		{"renamed.ipynb", "2", []string{"y := 2"}},
		{"", "3", nil},
	} {
		t.Setenv("JPY_SESSION_NAME", c.session)
		if got := savedCells(&cell.Cell{ID: c.id}); !slices.Equal(got, c.want) {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}

func TestAPathStaysOneWordInTheShell(t *testing.T) {
	const path = `my "own" $HOME's; folder`
	got, err := exec.Command("bash", "-c", "printf %s "+shellQuoted(path)).Output()
	if err != nil || string(got) != path {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestOnlyAShellCommandTakesInputs(t *testing.T) {
	if checkInputs([]string{"%with_inputs", "!read x"}) != nil ||
		checkInputs([]string{"!ls", "%with_password"}) == nil {
		t.Error("the wrong one was refused")
	}
}

func TestTabSaysWhenItIsNotReady(t *testing.T) {
	f := &front{gopls: &gopls{program: filepath.Join(t.TempDir(), "gopls")}}
	reply := f.complete(message{content: encode(object{"code": "hebbkit.Tr", "cursor_pos": 10})})
	if !strings.Contains(string(encode(reply)), "set\u00a0up") || reply["matches"].([]string)[0] != "Tr" {
		t.Errorf("got %v", reply)
	}
}
