package lab

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// ExportHTML writes the notebooks, or the whole suite if none is given, to dir
// as linked pages with an index. It shows the outputs they hold and runs nothing.
func (p *Project) ExportHTML(dir string, files []string) error {
	wholeSuite := len(files) == 0
	files, err := p.notebooks(files)
	if err != nil {
		return err
	}
	pages, err := p.readPages(files)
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
	if err := p.copyMathJax(dir); err != nil {
		return err
	}
	return s.render(nbconvert)
}

// readPages names the page of a notebook in a track after both, as in papers-01-forgetting.
func (p *Project) readPages(files []string) ([]page, error) {
	var pages []page
	for _, file := range files {
		next, err := readPage(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if track, _ := filepath.Rel(filepath.Join(p.dir, "notebooks"), filepath.Dir(next.origin)); isTrack(track) {
			next.name = track + "-" + next.name
		}
		if next.name == indexName ||
			slices.ContainsFunc(pages, func(other page) bool { return other.name == next.name }) {
			return nil, fmt.Errorf("%s: there is already a page called %s.html", file, next.name)
		}
		pages = append(pages, next)
	}
	return pages, nil
}
