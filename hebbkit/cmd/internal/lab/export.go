package lab

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"hebbkit.local/hebbkit/internal/files"
)

// ExportHTML writes the notebooks, or the whole suite if none is given, to dir
// as linked pages with an index. It shows the outputs they hold and runs nothing.
func (p *Project) ExportHTML(dir string, files []string) error {
	wholeSuite := len(files) == 0
	files, err := p.notebooks(files)
	if err != nil {
		return err
	}
	pages, err := readPages(files)
	if err != nil {
		return err
	}
	index := listingPage(pages)
	if wholeSuite {
		readme := filepath.Join(p.dir, "notebooks", "README.md")
		switch text, err := os.ReadFile(readme); {
		case err == nil:
			index = markdownPage(readme, string(text))
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
	}
	s := site{dir: dir, project: p.dir, pages: append([]page{index}, pages...)}
	if err := s.link(); err != nil {
		return err
	}
	nbconvert, err := p.findApp("nbconvert")
	if err != nil {
		return err
	}
	return s.render(nbconvert)
}

func readPages(files []string) ([]page, error) {
	var pages []page
	for _, file := range files {
		next, err := readPage(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if next.name == indexName ||
			slices.ContainsFunc(pages, func(other page) bool { return other.name == next.name }) {
			return nil, fmt.Errorf("%s: there is already a page called %s.html", file, next.name)
		}
		pages = append(pages, next)
	}
	return pages, nil
}

// wrapCode mends nbconvert's style, which cuts off long lines.
const wrapCode = `<style>.highlight pre { white-space: pre-wrap !important; overflow-wrap: anywhere !important ` +
	`}</style>`

func (s *site) render(nbconvert app) error {
	staging, err := os.MkdirTemp("", "hebbkit-html-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	var staged []string
	for i, pg := range s.all() {
		child(pg.notebook, "metadata")["title"] = pg.title()
		describePictures(pg.notebook)
		content, err := formatNotebook(pg.notebook)
		if err != nil {
			return err
		}
		// nbconvert takes file names as patterns, so it gets plain ones.
		staged = append(staged, filepath.Join(staging, fmt.Sprintf("%d.ipynb", i)))
		if err := files.Write(staged[i], content); err != nil {
			return err
		}
	}
	cmd := nbconvert.command(append([]string{"--to=html", "--no-prompt", "--log-level=ERROR"}, staged...)...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("nbconvert failed: %w: %s", err, oneLine(string(out)))
	}
	for i, pg := range s.all() {
		content, err := os.ReadFile(filepath.Join(staging, fmt.Sprintf("%d.html", i)))
		if err != nil {
			return err
		}
		content = bytes.Replace(content, []byte("</head>"), []byte(wrapCode+"</head>"), 1)
		if err := files.Write(filepath.Join(s.dir, pg.name+".html"), content); err != nil {
			return err
		}
	}
	return nil
}

// describePictures turns each picture's text form into its alternative text.
func describePictures(notebook object) {
	for _, cell := range children(notebook, "cells") {
		for _, output := range children(cell, "outputs") {
			if data, _ := output["data"].(object); data["image/png"] != nil {
				child(output, "metadata")["alt"] = cmp.Or(joinText(data["text/plain"]), "A picture")
			}
		}
	}
}
