package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/cmd/internal/cell"
	"hebbkit.local/hebbkit/internal/display"
)

// savedCells returns the code cells of the notebook that a cell is in, as that was last saved.
// JupyterLab names the notebook. Otherwise, or if it has been renamed, it is the one in its folder that has the cell.
func savedCells(running *cell.Cell) []string {
	folder := os.Getenv(display.FolderEnv)
	if sources, _ := readCells(filepath.Join(folder, filepath.Base(os.Getenv("JPY_SESSION_NAME")))); sources != nil {
		return sources
	}
	names, _ := fs.Glob(os.DirFS(folder), "*.ipynb") // the pattern is sound
	for _, name := range names {
		sources, ids := readCells(filepath.Join(folder, name))
		if running.ID != "" && slices.Contains(ids, running.ID) || slices.Contains(sources, running.Source()) {
			return sources
		}
	}
	return nil
}

// readCells returns none from what is not a notebook.
func readCells(file string) (sources, ids []string) {
	var notebook struct {
		Cells []struct {
			Kind   string `json:"cell_type"`
			ID     string
			Source json.RawMessage // text, or a list of lines
		}
	}
	content, err := os.ReadFile(file)
	if err != nil || json.Unmarshal(content, &notebook) != nil {
		return nil, nil
	}
	for _, c := range notebook.Cells {
		lines := []string{""}
		if c.Kind == "code" && (json.Unmarshal(c.Source, &lines[0]) == nil || json.Unmarshal(c.Source, &lines) == nil) {
			sources, ids = append(sources, strings.Join(lines, "")), append(ids, c.ID)
		}
	}
	return sources, ids
}
