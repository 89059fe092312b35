package lab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// An object is part of a notebook. Keeping it as plain JSON keeps every field
// that this package knows nothing of.
type object = map[string]any

func parseNotebook(content []byte) (object, error) {
	var notebook object
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	if err := decoder.Decode(&notebook); err != nil {
		return nil, fmt.Errorf("not a notebook: %w", err)
	}
	if _, ok := notebook["cells"].([]any); !ok {
		return nil, errors.New("not a notebook: it has no cells")
	}
	return notebook, nil
}

// formatNotebook lays a notebook out as Jupyter does.
func formatNotebook(notebook object) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(notebook)
	return out.Bytes(), err
}

// child returns the object under key, adding an empty one if there is none.
func child(parent object, key string) object {
	found, ok := parent[key].(object)
	if !ok {
		found = object{}
		parent[key] = found
	}
	return found
}

// children returns the objects in the list under key.
func children(parent object, key string) []object {
	list, _ := parent[key].([]any)
	var objects []object
	for _, item := range list {
		if o, ok := item.(object); ok {
			objects = append(objects, o)
		}
	}
	return objects
}

// joinText reads text that is stored either whole or as a list of lines.
func joinText(stored any) string {
	lines, ok := stored.([]any)
	if !ok {
		lines = []any{stored}
	}
	var text strings.Builder
	for _, line := range lines {
		s, _ := line.(string)
		text.WriteString(s)
	}
	return text.String()
}

func splitText(text string) []any {
	lines := []any{}
	for line := range strings.Lines(text) {
		lines = append(lines, line)
	}
	return lines
}
