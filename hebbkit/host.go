package hebbkit

import (
	"embed"
	"fmt"
	"os"

	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
)

// source lets the cache tell when the code behind a result has changed.
//
//go:embed */*.go */*/*.go */*/*.s
var source embed.FS

func init() { cache.Source, work.Watch = source, user{} }

// user is told of work in a notebook's cell, or else on standard error, so that a command's output stays clean.
type user struct{}

func (user) Start(label string, steps int) (advance func(int), done func()) {
	progress := display.StartProgress(label, steps)
	return progress.Add, progress.Done
}

func (user) Notice(text string) {
	if display.InNotebook() {
		Show(text)
	} else {
		fmt.Fprintln(os.Stderr, "hebbkit:", text)
	}
}

func (user) Saved(path string) { display.Saved(files.Expand(path)) }

func (user) Absent(err error) {
	if display.InNotebook() {
		report(err)
	}
}
