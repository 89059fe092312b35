package lab

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	bundle "hebbkit.local"
	"hebbkit.local/hebbkit/internal/files"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(content)
}

func parse(t *testing.T, text string) object {
	t.Helper()
	notebook, err := parseNotebook([]byte(text))
	check(t, err)
	return notebook
}

func TestOutputsAreNormalised(t *testing.T) {
	original := parse(t,
		`{"cells": [{"cell_type": "code", "metadata": {"tags": ["<mine>"], "execution": {"at": "noon"}}}]}`)
	executed := parse(t, `{"cells": [{"execution_count": 1, "id": "random", "outputs": [
		{"output_type": "stream", "name": "stdout", "text": "on"},
		{"output_type": "stream", "name": "stderr", "text": ["/tmp/gonb_0123abcd/main.go\n"]},
		{"output_type": "display_data", "data": {}, "metadata": {}},
		{"output_type": "stream", "name": "stdout", "text": ["e\n", "two\n"]},
		{"output_type": "display_data", "data": {"text/plain": "/kit/data/a.csv, /my/kit/b", `+
		`"image/png": "/kit/AA=="}}]}]}`)
	adoptOutputs(original, executed, pathScrubber("/kit", ".."))
	delete(original, "metadata")

	got, err := formatNotebook(original)
	check(t, err)
	want, err := formatNotebook(parse(
		t, `{"cells": [{"cell_type": "code", "execution_count": 1, "metadata": {"tags": ["<mine>"]}, "outputs": [
		{"output_type": "stream", "name": "stdout", "text": ["one\n", "two\n"]},
		{"output_type": "stream", "name": "stderr", "text": ["gonb/main.go\n"]},
		{"output_type": "display_data", "data": {"text/plain": ["../data/a.csv, /my/kit/b"], `+
			`"image/png": "/kit/AA=="}}]}]}`,
	))
	check(t, err)
	if string(got) != string(want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestOtherFilesAreNotNotebooks(t *testing.T) {
	for _, text := range []string{"", "# Title", "null", "[]", "{}", `{"cells": 1}`} {
		if _, err := parseNotebook([]byte(text)); err == nil || !strings.Contains(err.Error(), "not a notebook") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAnEditDuringARunIsKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.ipynb")
	check(t, files.Write(file, []byte("edited")))
	if err := replaceUnlessEdited(file, []byte("before"), []byte("after")); err == nil || read(t, file) != "edited" {
		t.Errorf("got %v and %q", err, read(t, file))
	}
}

func TestAFailedInstallIsStartedAfresh(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "tool")
	debris, attempts := filepath.Join(dir, "debris"), 0
	install := func() error {
		attempts++
		if attempts == 1 {
			return errors.Join(files.Write(debris, nil), io.ErrUnexpectedEOF)
		}
		return nil
	}
	if err := installOnce(dir, install); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Fatalf("got %v", err)
	}
	check(t, installOnce(dir, install))
	check(t, installOnce(dir, install))
	if _, err := os.Stat(debris); err == nil || attempts != 2 {
		t.Errorf("%d attempts; debris removed: %v", attempts, err != nil)
	}
}

func TestJupyterIsInstalledWithPipWhenCondaFails(t *testing.T) {
	bin := t.TempDir()
	dir := filepath.Join(t.TempDir(), "private jupyter")
	for name, script := range map[string]string{
		"conda":   "exit 1",
		"python3": `/bin/mkdir -p "$3/bin" && /bin/ln -s "` + bin + `/venv" "$3/bin/python"`,
		"venv":    `echo "$@" > "$0.called"`,
	} {
		check(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	}
	t.Setenv("PATH", bin)
	p := Project{log: io.Discard}
	check(t, p.install("JupyterLab", dir, "jupyterlab"))
	if called := read(t, dir, "bin", "python.called"); !strings.HasPrefix(called, "-m pip install --quiet jupyterlab") {
		t.Errorf("python was called with %s", called)
	}

	t.Setenv("PATH", t.TempDir())
	err := p.install("JupyterLab", dir, "jupyterlab")
	if err == nil || !strings.Contains(err.Error(), "micromamba, conda or python3") {
		t.Errorf("with no package manager: got %v", err)
	}
}

func TestLayOutKeepsEdits(t *testing.T) {
	p := Project{dir: t.TempDir(), bundled: fstest.MapFS{
		"notebooks/a.ipynb": {Data: []byte("a")},
		"notebooks/b.ipynb": {Data: []byte("b")},
	}}
	check(t, files.Write(filepath.Join(p.dir, "notebooks", "a.ipynb"), []byte("mine")))
	files, err := p.notebooks(nil)
	check(t, err)
	if len(files) != 2 || read(t, files[0]) != "mine" || read(t, files[1]) != "b" {
		t.Errorf("laid out %q", files)
	}
	if _, err := p.notebooks([]string{"absent.ipynb"}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v for an absent notebook", err)
	}
}

func TestSiteLinks(t *testing.T) {
	project := t.TempDir()
	check(t, files.Write(filepath.Join(project, "figures", "1.png"), []byte("picture")))
	check(t, files.Write(filepath.Join(project, "docs", "a.md"), []byte("## The end\n[b](b.md)")))
	check(t, files.Write(filepath.Join(project, "docs", "b.md"), []byte("[a](a.md#the-end)")))
	notebookPage := func(name, text string) page {
		pg := markdownPage(filepath.Join(project, "notebooks", name+".ipynb"), text)
		pg.name = name
		return pg
	}
	s := site{dir: t.TempDir(), project: project, pages: []page{
		markdownPage(filepath.Join(project, "notebooks", "README.md"), "# Course"),
		notebookPage(
			"a",
			"# A\n[1](b%20c.ipynb#Part) [2](README.md) ![3](../figures/1.png) "+
				"[4](https://example.org/a.ipynb) [5](#here)",
		),
		notebookPage("b c", "# B <i>\n[doc](../docs/a.md)"),
	}}
	check(t, s.link())

	cells := children(s.pages[1].notebook, "cells")
	for i, want := range []string{
		`<nav><a href="index.html">Contents</a> · <a href="b%20c.html">B &lt;i&gt; →</a></nav>`,
		"# A\n[1](b%20c.html#Part) [2](index.html) ![3](project/figures/1.png) " +
			"[4](https://example.org/a.ipynb) [5](#here)",
	} {
		if got := joinText(cells[i]["source"]); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for i, want := range []string{
		"<a id=\"the-end\"></a>\n\n## The end\n[b](project-docs-b.html)", "[a](project-docs-a.html#the-end)",
	} {
		if got := joinText(children(s.docs[i].notebook, "cells")[1]["source"]); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if read(t, s.dir, "project", "figures", "1.png") != "picture" {
		t.Error("the linked picture was not copied")
	}
}

func TestAnUpgradeRenewsOnlyWhatWasNotEdited(t *testing.T) {
	notebook := func(source, outputs string) string {
		return `{"cells": [{"cell_type": "code", "source": "` + source + `", "outputs": [` + outputs + `]}]}`
	}
	release := func(text string) fstest.MapFS {
		bundle := fstest.MapFS{}
		for _, name := range []string{
			"notebooks/ran.ipynb", "notebooks/edited.ipynb", "docs/read.md", "docs/edited.md", "data/example.csv",
		} {
			bundle[name] = &fstest.MapFile{Data: []byte(notebook(text, ""))}
		}
		return bundle
	}
	p := Project{dir: t.TempDir(), bundled: release("first"), log: io.Discard}
	check(t, p.layOut())
	got, want := read(t, p.dir, ledgerName), read(t, "testdata", "hebbkit-files-1")
	if !strings.Contains(got, strings.SplitAfter(want, "\n")[1]) {
		t.Errorf("the ledger is\n%s", got)
	}
	for name, content := range map[string]string{
		ledgerName: read(t, "testdata", "hebbkit-files-1"), "notebooks/ran.ipynb": notebook("first", "{}"),
		"notebooks/edited.ipynb": notebook("mine", ""), "docs/edited.md": "mine",
	} {
		check(t, files.Write(filepath.Join(p.dir, name), []byte(content)))
	}
	check(t, p.layOut())
	if read(t, p.dir, "notebooks/ran.ipynb") != notebook("first", "{}") {
		t.Error("outputs were lost without an upgrade")
	}
	for _, version := range []string{"second", "third"} {
		p.bundled = release(version)
		check(t, p.layOut())
		for name, want := range map[string]string{
			"notebooks/ran.ipynb":    version,
			"docs/read.md":           version,
			"notebooks/edited.ipynb": "mine",
			"docs/edited.md":         "mine",
			"data/example.csv":       "first",
		} {
			if got := read(t, p.dir, name); !strings.Contains(got, want) {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
}

func TestLaterOptionsOverrideEarlierOnes(t *testing.T) {
	got := withoutOverridden(
		strings.Fields("--ip=127.0.0.1 --ServerApp.root_dir=/a --allow-root --port=1 --ip ::1 --notebook-dir=/b " +
			"--allow-root --ServerApp.port=2 --port-retries=0"),
	)
	want := "--ip ::1 --notebook-dir=/b --allow-root --ServerApp.port=2 --port-retries=0"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestAnOldJupyterLabIsPassedOver(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	p := Project{home: t.TempDir(), log: io.Discard}
	check(t, files.Write(filepath.Join(p.home, "jupyter", ".installed"), nil))
	for version, folder := range map[string]string{"3.6.8": p.home, "4.0.0": bin, "10.1.0": bin} {
		check(t, os.WriteFile(filepath.Join(bin, "jupyter"), []byte("#!/bin/sh\necho "+version), 0o755))
		if lab, err := p.findApp("lab"); err != nil || !strings.HasPrefix(lab.argv[0], folder) {
			t.Errorf("with %s on the PATH: %q, %v", version, lab.argv, err)
		}
	}
}

// The ledger and the two notebooks are as that release wrote them, but for their outputs.
func TestAnUpgradeMovesOnlyTheNotebooksThatWereNotEdited(t *testing.T) {
	const edited, unedited = "notebooks/03-manual-gating.ipynb", "notebooks/16-playground.ipynb"
	p := Project{dir: t.TempDir(), bundled: bundle.Files, log: io.Discard}
	mine := strings.Replace(read(t, "testdata/4bf56b5", edited), "Gating by hand", "My notes", 1)
	for name, content := range map[string]string{
		ledgerName: read(t, "testdata/4bf56b5/hebbkit-files"),
		edited:     mine,
		unedited:   read(t, "testdata/4bf56b5", unedited),
	} {
		check(t, files.Write(filepath.Join(p.dir, name), []byte(content)))
	}
	for range 2 {
		found, err := p.notebooks(nil)
		check(t, err)
		all := strings.ReplaceAll(strings.Join(found, " "), p.dir+"/", "")
		if !strings.HasPrefix(all, edited+" "+firstNotebook+" notebooks/data-science/01-") ||
			strings.Count(all, "playground") != 1 || read(t, p.dir, edited) != mine {
			t.Errorf("the folder has %s", all)
		}
	}
}
