package lab

import (
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
)

const indexName = "index"

// A page is a notebook on its way to becoming name.html.
type page struct {
	name     string
	origin   string // the absolute path of the file it came from, if any
	notebook object
}

func readPage(file string) (page, error) {
	origin, err := filepath.Abs(file)
	if err != nil {
		return page{}, err
	}
	content, err := os.ReadFile(origin)
	if err != nil {
		return page{}, err
	}
	notebook, err := parseNotebook(content)
	return page{name: strings.TrimSuffix(filepath.Base(file), ".ipynb"), origin: origin, notebook: notebook}, err
}

func markdownPage(origin, text string) page {
	notebook := object{"nbformat": 4, "nbformat_minor": 5, "cells": []any{markdownCell("contents", text)}}
	return page{name: indexName, origin: origin, notebook: notebook}
}

func listingPage(pages []page) page {
	text := "# Notebooks\n\n"
	for _, pg := range pages {
		text += "- " + pg.anchor(pg.title()) + "\n"
	}
	return markdownPage("", text)
}

func markdownCell(id, text string) object {
	return object{"cell_type": "markdown", "id": id, "metadata": object{}, "source": text}
}

// title is the first top-level heading.
func (pg page) title() string {
	heading := regexp.MustCompile(`(?m)^# +(.+)$`)
	for _, cell := range children(pg.notebook, "cells") {
		match := heading.FindStringSubmatch(joinText(cell["source"]))
		if match != nil && cell["cell_type"] == "markdown" {
			return match[1]
		}
	}
	return pg.name
}

func (pg page) address() string { return (&url.URL{Path: pg.name + ".html"}).String() }

func (pg page) anchor(text string) string {
	return fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(pg.address()), html.EscapeString(text))
}

// A site is an index, followed by pages in reading order.
type site struct {
	dir, project string
	pages        []page
	docs         []page // the project's Markdown files that they link to
}

func (s *site) all() []page { return slices.Concat(s.pages, s.docs) }

// link points the pages' links at each other, and adds a way from each notebook
// to its neighbours and the index.
func (s *site) link() error {
	target := regexp.MustCompile(`\]\([^)\s]+`)
	var failure error
	for i := 0; i < len(s.all()); i++ { // which grow as docs are found
		pg := s.all()[i]
		for _, cell := range children(pg.notebook, "cells") {
			if cell["cell_type"] != "markdown" {
				continue
			}
			cell["source"] = target.ReplaceAllStringFunc(joinText(cell["source"]), func(link string) string {
				address, err := s.resolve(pg, strings.TrimPrefix(link, "]("))
				failure = errors.Join(failure, err)
				return "](" + address
			})
		}
		if i > 0 {
			cells, _ := pg.notebook["cells"].([]any)
			bar := s.navigation(i)
			pg.notebook["cells"] = slices.Concat([]any{markdownCell("nav-top", bar)},
				cells, []any{markdownCell("nav-bottom", bar)})
		}
	}
	return failure
}

// resolve returns the address in the site of a link made from a page. The
// project's Markdown files become pages too, and its other files are copied.
func (s *site) resolve(from page, link string) (string, error) {
	address, err := url.Parse(link)
	if err != nil || address.Scheme != "" || address.Path == "" || filepath.IsAbs(address.Path) {
		return link, nil
	}
	file := filepath.Join(filepath.Dir(from.origin), address.Path)
	if i := slices.IndexFunc(s.all(), func(pg page) bool { return pg.origin == file }); i >= 0 {
		address.Path = s.all()[i].name + ".html"
		return address.String(), nil
	}
	inProject, err := filepath.Rel(s.project, file)
	if info, statErr := os.Stat(file); err != nil || statErr != nil || info.IsDir() || !filepath.IsLocal(inProject) {
		return link, nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return link, err
	}
	if name, isDoc := strings.CutSuffix(inProject, ".md"); isDoc {
		doc := markdownPage(file, anchorHeadings(string(content)))
		doc.name = "project-" + strings.ReplaceAll(name, string(filepath.Separator), "-")
		s.docs, address.Path = append(s.docs, doc), doc.name+".html"
		return address.String(), nil
	}
	address.Path = "project/" + filepath.ToSlash(inProject) // nbconvert would strip a "files/" prefix
	return address.String(), files.Write(filepath.Join(s.dir, address.Path), content)
}

func (s *site) navigation(i int) string {
	var links []string
	if i > 1 && i < len(s.pages) {
		links = append(links, s.pages[i-1].anchor("← "+s.pages[i-1].title()))
	}
	links = append(links, s.pages[0].anchor("Contents"))
	if i+1 < len(s.pages) {
		links = append(links, s.pages[i+1].anchor(s.pages[i+1].title()+" →"))
	}
	return "<nav>" + strings.Join(links, " · ") + "</nav>"
}

// anchorHeadings lets links reach headings by the lower-case names that GitHub gives them.
func anchorHeadings(markdown string) string {
	var anchored strings.Builder
	inCode, punctuation := false, regexp.MustCompile(`[^\pL\pN _-]`)
	for line := range strings.Lines(markdown) {
		inCode = inCode != strings.HasPrefix(line, "```")
		if !inCode && strings.HasPrefix(line, "##") {
			words := punctuation.ReplaceAllString(strings.ToLower(line), "")
			fmt.Fprintf(&anchored, "<a id=%q></a>\n\n", strings.Join(strings.Fields(words), "-"))
		}
		anchored.WriteString(line)
	}
	return anchored.String()
}
