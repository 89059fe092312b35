package lab

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
)

// A ledger lists the fingerprint and name of each file as the command wrote it
// into a project, below a line with the format's version.
const (
	ledgerName   = ".hebbkit-files"
	ledgerFormat = "hebbkit files 1\n"
)

// unlisted is the ledger of the releases that kept none.
//
//go:embed unlisted.txt
var unlisted string

// layOut gives a project that is not a checkout the notebooks, and the files they
// refer to. It renews the notebooks and docs that are still as it wrote them.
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
	entries, understood := strings.CutPrefix(string(stored), ledgerFormat)
	ledger := strings.SplitAfter(entries, "\n")
	for _, pattern := range []string{"notebooks/*.ipynb", "notebooks/*.md", "data/*.*", "data/*/*", "docs/*.md"} {
		names, err := fs.Glob(p.bundled, pattern)
		if err != nil {
			return err
		}
		for _, name := range names {
			content, err := fs.ReadFile(p.bundled, name)
			if err != nil {
				return err
			}
			entry := ledgerEntry(name, content)
			target := filepath.Join(p.dir, name)
			if info, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
				present, _ := os.ReadFile(target) // what cannot be read is not ours
				switch theirs := ledgerEntry(name, present); {
				case theirs == entry:
					content = nil
				case !understood || !slices.Contains(ledger, theirs) ||
					!info.Mode().IsRegular() || path.Ext(name) == ".csv":
					continue
				default:
					p.say("Updated %s, which you had not edited.", name)
				}
			}
			if content != nil {
				if err := files.Write(target, content); err != nil {
					return err
				}
			}
			ledger = append(slices.DeleteFunc(ledger, func(old string) bool {
				return strings.HasSuffix(old, " "+name+"\n")
			}), entry)
		}
	}
	slices.Sort(ledger)
	if next := []byte(ledgerFormat + strings.Join(ledger, "")); understood && !bytes.Equal(next, stored) {
		return files.Write(filepath.Join(p.dir, ledgerName), next)
	}
	return nil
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
