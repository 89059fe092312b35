// Package display puts tables, pictures and progress bars in front of the
// user: into the cell's output in a notebook, and as text anywhere else.
package display

import (
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// NotRun starts the notice that stands in for a result whose public data is not to be had.
const NotRun = "Not run: "

// The kernel tells cells of its private folder, the notebook's and the project's.
const (
	KernelEnv  = "HEBBKIT_KERNEL"
	FolderEnv  = "HEBBKIT_KERNEL_FOLDER"
	ProjectEnv = "HEBBKIT_KERNEL_PROJECT"
)

// InNotebook reports whether the program is a notebook cell, and not a shell command in one.
func InNotebook() bool { return os.Getenv(KernelEnv) != "" && os.Getenv("GONB_PIPE") != "" }

// InLab reports whether someone is watching the cell in JupyterLab, which sets
// a variable that nbconvert does not.
func InLab() bool { return InNotebook() && os.Getenv("JPY_SESSION_NAME") != "" }

// HTML shows html in a notebook, with plain as its text form, and prints plain
// anywhere else. An untrusted notebook keeps tags and inline styles, but drops
// <style>, <script> and <svg>.
func HTML(html, plain string) {
	if !InNotebook() {
		fmt.Println(strings.TrimSuffix(plain, "\n"))
		return
	}
	send(page("", html, plain))
}

func page(id, html, plain string) Record {
	return Record{ID: id, Data: map[string]any{"text/html": html, "text/plain": plain}}
}

// PNG shows a picture in a notebook, width CSS pixels wide, with alt as its text form.
func PNG(png []byte, width int, alt string) {
	send(Record{
		Data:     map[string]any{"image/png": png, "text/plain": alt},
		Metadata: map[string]any{"image/png": map[string]int{"width": width}},
	})
}

// Saved says in a notebook where a file went. One within the project is named
// from there, as in Lab's file browser, and has a link in Lab.
func Saved(file string) {
	file, err := filepath.Abs(file)
	if err != nil || !InNotebook() {
		return
	}
	name, link := file, ""
	for _, root := range []string{os.Getenv(FolderEnv), os.Getenv(ProjectEnv)} {
		if within, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(within) {
			name = within
			link, _ = filepath.Rel(os.Getenv(FolderEnv), file) // both are absolute
		}
	}
	markup := "<code>" + html.EscapeString(name) + "</code>"
	if link != "" && InLab() {
		markup = fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString((&url.URL{Path: link}).String()), markup)
	}
	send(page("", "<p>Saved "+markup+"</p>", "Saved "+name))
}

func newID() string { return "hebbkit-" + strconv.FormatUint(rand.Uint64(), 36) }
