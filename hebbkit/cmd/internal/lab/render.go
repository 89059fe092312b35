package lab

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"

	"hebbkit.local/hebbkit/internal/files"
)

//go:embed page.html.j2
var pageTemplate []byte

// render has nbconvert write the pages.
func (s *site) render(nbconvert app) error {
	staging, err := os.MkdirTemp("", "hebbkit-html-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	template := filepath.Join(staging, "page.html.j2")
	if err := files.Write(template, pageTemplate); err != nil {
		return err
	}
	arguments := []string{"--to=html", "--no-prompt", "--log-level=ERROR", "--template-file=" + template}
	for i, pg := range s.all() {
		child(pg.notebook, "metadata")["title"] = pg.title()
		describePictures(pg.notebook)
		content, err := formatNotebook(pg.notebook)
		if err != nil {
			return err
		}
		// nbconvert takes file names as patterns, so it gets plain ones.
		staged := filepath.Join(staging, fmt.Sprintf("%d.ipynb", i))
		if err := files.Write(staged, content); err != nil {
			return err
		}
		arguments = append(arguments, staged)
	}
	if out, err := nbconvert.command(arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("nbconvert failed: %w: %s", err, oneLine(string(out)))
	}
	for i, pg := range s.all() {
		content, err := os.ReadFile(filepath.Join(staging, fmt.Sprintf("%d.html", i)))
		if err != nil {
			return err
		}
		if err := files.Write(filepath.Join(s.dir, pg.name+".html"), s.withoutDeadLinks(content)); err != nil {
			return err
		}
	}
	return nil
}

// withoutDeadLinks leaves only the words of a link to something that is not in the site, such as a saved result.
func (s *site) withoutDeadLinks(content []byte) []byte {
	link := regexp.MustCompile(`(?s)<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>`)
	pages := map[string]bool{}
	for _, pg := range s.all() {
		pages[pg.name+".html"] = true
	}
	return link.ReplaceAllFunc(content, func(whole []byte) []byte {
		parts := link.FindSubmatch(whole)
		address, err := url.Parse(html.UnescapeString(string(parts[1])))
		if err != nil || address.Scheme != "" || address.Host != "" || address.Path == "" || pages[address.Path] {
			return whole
		}
		if _, err := os.Stat(filepath.Join(s.dir, address.Path)); err == nil && filepath.IsLocal(address.Path) {
			return whole
		}
		return parts[2]
	})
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

// copyMathJax gives a site its own copy of the script that draws formulas, which Jupyter's makers package.
func (p *Project) copyMathJax(site string) error {
	dir := filepath.Join(p.home, "mathjax")
	err := installOnce(dir, func() error { return p.install("MathJax", dir, "jupyter-server-mathjax") })
	if err != nil {
		return err
	}
	// the pattern is valid
	found, _ := fs.Glob(os.DirFS(dir), "lib/python*/site-packages/jupyter_server_mathjax/static")
	if found == nil {
		return fmt.Errorf("%s lacks MathJax: delete it, and try again", dir)
	}
	static := os.DirFS(filepath.Join(dir, found[0]))
	return fs.WalkDir(static, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(static, name)
		if err != nil {
			return err
		}
		return files.Write(filepath.Join(site, "mathjax", name), content)
	})
}
