package main

import (
	"path"
	"unicode/utf8"

	"hebbkit.local/hebbkit/internal/jupyter/build"
	"hebbkit.local/hebbkit/internal/jupyter/cell"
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
	var list struct{ Items []struct{ Label string } }
	f.ask("textDocument/completion", source[:cursor], cursor, &list)
	matches := []string{}
	for _, item := range list.Items {
		if from, to := cell.WordAt(item.Label, 0); to-from == len(item.Label) && item.Label != "_" {
			matches = append(matches, item.Label)
		}
	}
	from, _ := cell.WordAt(source, cursor)
	return object{"matches": matches, "metadata": object{}, "cursor_start": utf8.RuneCountInString(source[:from]), "cursor_end": utf8.RuneCountInString(source[:cursor])}
}

func (f *front) inspect(request message) object {
	source, cursor := typed(request)
	var hover struct{ Contents struct{ Value string } }
	f.ask("textDocument/hover", source, cell.Subject(source, cursor), &hover)
	data := object{}
	if text := hover.Contents.Value; text != "" {
		data = object{"text/markdown": text, "text/plain": text}
	}
	return object{"found": len(data) > 0, "data": data, "metadata": object{}}
}
