package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bundle "hebbkit.local"
	"hebbkit.local/hebbkit/dataset"
)

func codeCell(id, source string) map[string]any {
	return map[string]any{
		"cell_type":       "code",
		"id":              id,
		"source":          source,
		"metadata":        struct{}{},
		"outputs":         []any{},
		"execution_count": nil,
	}
}

// notebookOf makes a notebook of code cells.
func notebookOf(sources ...string) []byte {
	cells := []any{}
	for i, source := range sources {
		cells = append(cells, codeCell(fmt.Sprint("cell-", i), source))
	}
	notebook, _ := json.Marshal(map[string]any{ // cannot fail for these types
		"nbformat": 4, "nbformat_minor": 5, "cells": cells,
		"metadata": map[string]any{
			"kernelspec": map[string]string{"name": "hebbkit", "display_name": "Go (hebbkit)", "language": "go"},
		},
	})
	return notebook
}

type cell struct {
	Type    string `json:"cell_type"`
	Source  any    // whole, or as a list of lines
	Outputs []struct {
		Text []string
		Data struct {
			Plain []string `json:"text/plain"`
		}
	}
}

func cellsOf(t *testing.T, file string) []cell {
	t.Helper()
	var notebook struct{ Cells []cell }
	check(t, json.Unmarshal([]byte(read(t, file)), &notebook))
	return notebook.Cells
}

func (c cell) text() string {
	if lines, ok := c.Source.([]any); ok {
		return fmt.Sprint(lines...)
	}
	return fmt.Sprint(c.Source)
}

func (c cell) code() string {
	if c.Type != "code" {
		return ""
	}
	return c.text()
}

func (c cell) outputs() (texts []string) {
	for _, output := range c.Outputs {
		texts = append(texts, strings.Join(append(output.Text, output.Data.Plain...), ""))
	}
	return texts
}

// outputsOf returns the text of each output in a notebook file, in order.
func outputsOf(t *testing.T, file string) (texts []string) {
	t.Helper()
	for _, c := range cellsOf(t, file) {
		texts = append(texts, c.outputs()...)
	}
	return texts
}

func wantOutputs(t *testing.T, file string, want ...string) {
	t.Helper()
	if got := outputsOf(t, file); fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("got outputs\n%q\nwant\n%q", got, want)
	}
}

func suite(t *testing.T) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(repository), "notebooks/[a-z]*/[0-9][0-9]-*.ipynb")
	if err != nil || len(names) == 0 {
		t.Fatalf("found no notebooks: %v", err)
	}
	return append([]string{startHere}, names...)
}

// besideShippedData returns a new folder with what the repository has in data/.
func besideShippedData(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	data, err := fs.Sub(bundle.Files, "data")
	check(t, err)
	check(t, os.CopyFS(filepath.Join(dir, "data"), data))
	return dir
}

func TestEveryNotebookRuns(t *testing.T) {
	t.Parallel()
	for _, name := range suite(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(besideShippedData(t), name)
			write(t, file, read(t, filepath.Join(repository, name)))
			if size := len(read(t, file)); size > 1_500_000 {
				t.Errorf("the notebook takes %d bytes, over the limit of 1.5 MB", size)
			}
			stored := cellsOf(t, file)
			blanks, attempts := attemptsAt(t, file)
			appendAttempts(t, file, attempts)
			out, err := run(repository, command, "notebooks", file)
			skipIfHumansMissing(t, out)
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			wantVerdicts(t, file, append(blanks, attempts...))
			wantSameResults(t, stored, cellsOf(t, file))
		})
	}
}

func TestKernel(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	notebook := func(t *testing.T, sources ...string) string {
		file := filepath.Join(checkout, "notebooks", filepath.Base(t.Name())+".ipynb")
		write(t, file, notebookOf(sources...))
		return file
	}

	t.Run("output is in order and repeats exactly", func(t *testing.T) {
		const rounds = 100
		file := notebook(t,
			fmt.Sprintf("%%%%\nfor i := range %d { fmt.Print(i); fmt.Println(); probe.Show(strconv.Itoa(i)) }", rounds),
			"%%\nprobe.Work(1)\nfmt.Println(os.Args[0])")
		var want []string
		for i := range rounds {
			want = append(want, fmt.Sprintln(i), fmt.Sprint("shown ", i))
		}
		mustRun(t, checkout, command, "notebooks", file)
		wantOutputs(t, file, append(want, "gonb\n")...)
		first := read(t, file)
		mustRun(t, checkout, command, "notebooks", file)
		if read(t, file) != first {
			t.Error("a second run changed the notebook")
		}
	})

	t.Run("known names need no import and can be reused", func(t *testing.T) {
		file := notebook(t,
			"%%\nfmt.Println(dataframe.New(series.Ints([]int{4, 5})).Nrow(), utf8.RuneLen('α'))",
			"var task = struct{ Name string }{\"mine\"}\n%%\nfmt.Println(task.Name)",
			"import series \"strings\"\n%%\nfmt.Println(series.ToUpper(\"alias\"))",
			"import \"gonum.org/v1/gonum/stat/combin\"\n%%\nfmt.Println(combin.Binomial(5, 2))")
		mustRun(t, checkout, command, "notebooks", file)
		wantOutputs(t, file, "2 2\n", "mine\n", "ALIAS\n", "10\n")
	})

	t.Run("an edit to the kit shows in the next cell", func(t *testing.T) {
		write(t, filepath.Join(checkout, "hebbkit", "probe", "edited.go"), "package probe\nconst Edition = 1\n")
		file := notebook(t,
			"%%\nfmt.Println(probe.Edition)",
			"!printf 'package probe\\nconst Edition = 2\\n' > ../hebbkit/probe/edited.go",
			"%%\nfmt.Println(probe.Edition)")
		mustRun(t, checkout, command, "notebooks", file)
		wantOutputs(t, file, "1\n", "2\n")
	})

	t.Run("the data folder is absolute", func(t *testing.T) {
		file := notebook(t, "%%\ndata := os.Getenv(\"HEBBKIT_DATA\")\nfmt.Println(filepath.IsAbs(data), data)")
		for setting, want := range map[string]string{
			"":           "../data",
			"mine":       "../hebbkit/mine",
			"/elsewhere": "/elsewhere",
		} {
			mustRun(t, filepath.Join(checkout, "hebbkit"), "env", "HEBBKIT_DATA="+setting, command, "notebooks", file)
			wantOutputs(t, file, "true "+want+"\n")
		}
	})

	t.Run("results are not replaced for want of data", func(t *testing.T) {
		file := notebook(
			t,
			"%%\nif os.Getenv(\"WITH_PEOPLE\") != \"\" { hebbkit.Show(\"a result\") } else { "+
				"hebbkit.Show(hebbkit.Humans()) }",
		)
		mustRun(t, checkout, "env", "WITH_PEOPLE=1", command, "notebooks", file)
		out, err := run(checkout, "env", "HEBBKIT_DATA="+t.TempDir(), command, "notebooks", file)
		check(t, err)
		wantContains(t, out, "kept ", dataset.ErrUnavailable.Error())
		wantOutputs(t, file, "a result")
	})

	t.Run("a failing cell is named and nothing is written", func(t *testing.T) {
		for source, cause := range map[string]string{
			"%%\npanic(\"out\" + \" of trees\")": "Line 2: out of trees",
			"%%\nprobe.Missing()":                "undefined: probe.Missing",
		} {
			file := notebook(t, "%%\nfmt.Println(1)", source)
			before := read(t, file)
			out, err := run(checkout, command, "notebooks", file)
			if err == nil || read(t, file) != before {
				t.Errorf("got error %v, and the file changed: %v", err, read(t, file) != before)
			}
			wantContains(t, out, cause, "hebbkit: "+filepath.Base(file)+": cell 2 failed\n")
		}
	})
}

func TestBundleHoldsEveryNotebookAndNoDownloads(t *testing.T) {
	docs, err := fs.Glob(os.DirFS(repository), "docs/*.md")
	check(t, err)
	for _, name := range append(docs, suite(t)...) {
		if _, err := fs.Stat(bundle.Files, name); err != nil {
			t.Error(err)
		}
	}
	data, err := fs.ReadDir(bundle.Files, "data")
	check(t, err)
	for _, entry := range data {
		if !slices.Contains([]string{"README.md", "example_trials.csv", "simulated_garden", "long_runs"},
			entry.Name()) {
			t.Errorf("data/%s is built into the command", entry.Name())
		}
	}
}
