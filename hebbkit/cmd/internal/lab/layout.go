package lab

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
)

const (
	ledgerName   = ".hebbkit-files"
	ledgerFormat = "hebbkit files 1\n"
)

// unlisted is the ledger of the releases that kept none.
//
//go:embed unlisted.txt
var unlisted string

// A ledger has a line for each file that the command wrote into a project, with its fingerprint and its name.
type ledger []string

// layOut gives a project that is not a checkout the notebooks, and the files they refer to.
// Of the files that are still as it wrote them, it renews those that have changed, and removes those that have moved.
func (p *Project) layOut() error {
	if p.dir == p.source {
		return nil
	}
	stored, err := os.ReadFile(filepath.Join(p.dir, ledgerName))
	if errors.Is(err, fs.ErrNotExist) {
		stored, err = []byte(unlisted), nil
	}
	if err != nil {
		return err
	}
	lines, understood := strings.CutPrefix(string(stored), ledgerFormat)
	var written ledger
	if understood {
		written = slices.Collect(strings.Lines(lines))
	}
	names, err := p.startingFiles()
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := p.renew(name, &written); err != nil {
			return err
		}
	}
	if err := p.retireAllBut(names, &written); err != nil {
		return err
	}
	slices.Sort(written)
	if next := []byte(ledgerFormat + strings.Join(written, "")); understood && !bytes.Equal(next, stored) {
		return files.Write(filepath.Join(p.dir, ledgerName), next)
	}
	return nil
}

func (p *Project) startingFiles() (names []string, err error) {
	err = fs.WalkDir(p.bundled, ".", func(name string, entry fs.DirEntry, err error) error {
		folder, _, _ := strings.Cut(name, "/")
		if err == nil && !entry.IsDir() && slices.Contains([]string{"notebooks", "data", "docs"}, folder) {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// isExampleData is true of the files that are never renewed, since a user's own results may rest on them.
func isExampleData(name string) bool {
	return strings.HasSuffix(name, ".csv") && !strings.HasPrefix(name, "data/long_runs/")
}

func (p *Project) renew(name string, written *ledger) error {
	content, err := fs.ReadFile(p.bundled, name)
	if err != nil {
		return err
	}
	target := filepath.Join(p.dir, name)
	entry := ledgerEntry(name, content)
	switch _, absent := os.Lstat(target); {
	case errors.Is(absent, fs.ErrNotExist):
		err = files.Write(target, content)
	case p.entryOf(name) == entry:
	case slices.Contains(*written, p.entryOf(name)) && !isExampleData(name):
		p.say("Updated %s, which you had not edited.", name)
		err = files.Write(target, content)
	default:
		return nil
	}
	written.forget(name)
	*written = append(*written, entry)
	return err
}

// retireAllBut leaves an edited file where it is, and from then on it is the user's.
func (p *Project) retireAllBut(current []string, written *ledger) error {
	for _, entry := range slices.Clone(*written) {
		name := nameIn(entry)
		if slices.Contains(current, name) || !filepath.IsLocal(name) || isExampleData(name) {
			continue
		}
		if p.entryOf(name) == entry {
			p.say("Removed %s, which you had not edited. This release has it elsewhere.", name)
			if err := os.Remove(filepath.Join(p.dir, name)); err != nil {
				return err
			}
		}
		written.forget(name)
	}
	return nil
}

func (l *ledger) forget(name string) {
	*l = slices.DeleteFunc(*l, func(entry string) bool { return nameIn(entry) == name })
}

func nameIn(entry string) string {
	_, name, _ := strings.Cut(strings.TrimSuffix(entry, "\n"), " ")
	return name
}

// entryOf describes a file as it is now. A link, or what cannot be read, is not ours and has no entry.
func (p *Project) entryOf(name string) string {
	info, errStat := os.Lstat(filepath.Join(p.dir, name))
	content, errRead := os.ReadFile(filepath.Join(p.dir, name))
	if errStat != nil || errRead != nil || !info.Mode().IsRegular() {
		return ""
	}
	return ledgerEntry(name, content)
}

// ledgerEntry takes a notebook's fingerprint from what a person writes in it, so
// that to run and save it is not to edit it.
func ledgerEntry(name string, content []byte) string {
	written := []string{string(content)}
	if notebook, err := parseNotebook(content); err == nil {
		written = nil
		for _, cell := range children(notebook, "cells") {
			tags, _ := child(cell, "metadata")["tags"].([]any)
			written = append(written, fmt.Sprint(cell["cell_type"], tags), joinText(cell["source"]))
		}
	}
	return shortHash(written...) + " " + name + "\n"
}
