package main

import (
	"path"
	"strings"
	"unicode/utf8"

	"hebbkit.local/hebbkit/cmd/internal/build"
	"hebbkit.local/hebbkit/cmd/internal/cell"
)

// typed returns a request's cell, and its cursor in bytes. Jupyter counts characters.
func typed(request message) (source string, cursor int) {
	var asked struct {
		Code   string
		Cursor int `json:"cursor_pos"`
	}
	request.read(&asked)
	characters := []rune(asked.Code)
	return string(characters), len(string(characters[:max(0, min(asked.Cursor, len(characters)))]))
}

// ask leaves answer empty if there is none, for whatever reason.
func (f *front) ask(method, source string, cursor int, answer any) {
	var names []string
	for _, known := range build.Common {
		names = append(names, path.Base(known))
	}
	if file, offset := f.memory.Load().Typing(source, cursor, names, f.module.Find); file != "" {
		_ = f.gopls.ask(f.module.Dir, method, file, offset, answer)
	}
}

func (f *front) complete(request message) object {
	source, cursor := typed(request)
	if !f.gopls.installed() {
		return notYetCompleting(source, cursor)
	}
	var list struct{ Items []struct{ Label string } }
	f.ask("textDocument/completion", source[:cursor], cursor, &list)
	matches := []string{}
	for _, item := range list.Items {
		if from, to := cell.WordAt(item.Label, 0); to-from == len(item.Label) && item.Label != "_" {
			matches = append(matches, item.Label)
		}
	}
	from, _ := cell.WordAt(source, cursor)
	return object{
		"matches":      matches,
		"metadata":     object{},
		"cursor_start": utf8.RuneCountInString(source[:from]),
		"cursor_end":   utf8.RuneCountInString(source[:cursor]),
	}
}

func (f *front) inspect(request message) object {
	source, cursor := typed(request)
	var hover struct{ Contents struct{ Value string } }
	f.ask("textDocument/hover", source, cell.Subject(source, cursor), &hover)
	if !f.gopls.installed() {
		hover.Contents.Value = stillSettingUp
	}
	data := object{}
	if text := hover.Contents.Value; text != "" {
		data = object{"text/markdown": text, "text/plain": text}
	}
	return object{"found": len(data) > 0, "data": data, "metadata": object{}}
}

const stillSettingUp = "Completion is still being set up. Try again in a minute."

// notYetCompleting says so in the only place that a list of matches has. Choosing one leaves the code as it is.
func notYetCompleting(source string, cursor int) object {
	from, _ := cell.WordAt(source, cursor)
	word := source[from:cursor]
	start := utf8.RuneCountInString(source[:from])
	end := utf8.RuneCountInString(source[:cursor])
	// JupyterLab would take a single match without showing it.
	matches := []string{word, word + " "}
	unbroken := func(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") } // or its rows would overlap
	described := []object{
		{"text": matches[0], "start": start, "end": end, "type": unbroken("Completion is still being set up.")},
		{"text": matches[1], "start": start, "end": end, "type": unbroken("Try again in a minute.")},
	}
	return object{
		"matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": described},
	}
}

func isComplete(request message) object {
	source, _ := typed(request)
	first, _, _ := strings.Cut(source, "\n")
	_, err := cell.Parse(0, source)
	switch {
	case err == nil || takesWholeCell(first):
		return object{"status": "complete"}
	case cell.Incomplete(source):
		return object{"status": "incomplete", "indent": "\t"}
	}
	return object{"status": "invalid"}
}
