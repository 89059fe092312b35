package table

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/internal/workbook"
)

var errEmpty = errors.New("the file is empty")

// Read joins the files that the paths name, as files, folders or patterns.
// Unless they name just one file, it adds the column fileColumn.
func Read(paths []string, f Format, fileColumn string) (*Table, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	found, err := Find(paths)
	if err != nil {
		return nil, err
	}
	var t *Table
	if len(paths) == 1 && found[0] == files.Expand(paths[0]) {
		t, err = readFile(found[0], f)
	} else {
		t, err = join(found, f, fileColumn)
	}
	if err != nil {
		return nil, err
	}
	names := t.Names()
	for _, name := range f.Text {
		if !containsFold(names, name) {
			return nil, fmt.Errorf("no column %q to keep as text; %s has %s", name, t.Path(), List(names))
		}
	}
	for _, c := range t.Columns {
		c.IsText = c.IsText || containsFold(f.Text, c.Name)
	}
	return t, nil
}

func join(paths []string, f Format, fileColumn string) (*Table, error) {
	each, err := work.Parallel(len(paths), func(i int) (*Table, error) {
		t, err := readFile(paths[i], f)
		if errors.Is(err, errEmpty) { // An aborted session leaves such a file.
			return &Table{notices: []notice{{what: "passed over, as empty.", path: paths[i]}}}, nil
		}
		return t, err
	})
	if err != nil {
		return nil, err
	}
	all, origins := &Table{}, packer{}
	for i, name := range shortNames(paths) {
		known := all.Names()
		isKnown := func(name string) bool { return name != "" && containsFold(known, name) }
		if len(known) > 0 && each[i].Columns != nil && !slices.ContainsFunc(each[i].Names(), isKnown) {
			return nil, fmt.Errorf("%s has no column in common with %s; "+
				"move it, or choose the files with a pattern such as sub*.csv", paths[i], all.Path())
		}
		all.append(each[i])
		for range each[i].Rows() {
			origins.add(escape(name))
		}
	}
	if all.Columns == nil {
		return nil, fmt.Errorf("%s: %w", paths[0], errEmpty)
	}
	origin := origins.column(fileColumn, ',')
	origin.IsText = true
	all.addOwn(origin)
	all.FileColumn = origin.Name
	return all, nil
}

func readFile(path string, f Format) (*Table, error) {
	kind, err := files.KindOf(path)
	if err != nil {
		return nil, err
	}
	var t *Table
	switch kind {
	case files.Text:
		t, err = readText(path, f, parse)
	case files.JSON:
		t, err = readText(path, f, readJSON)
	case files.Workbook:
		t, err = readWorkbook(path, f)
	case files.NPZ, files.NPY, files.MAT:
		t, err = readArrays(path, kind, f)
	default:
		err = errors.New("it is an archive; unpack it, and give the folder")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t.files[0].path = path
	for i := range t.notices {
		t.notices[i].path = path
	}
	return t, nil
}

func readText(path string, f Format, parse func(text string, f Format) (*Table, error)) (*Table, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := decode(content, f.Encoding)
	if err != nil {
		return nil, err
	}
	return parse(text, f)
}

// parse tells JSON by its content, since JATOS saves it as .txt.
func parse(text string, f Format) (*Table, error) {
	if isJSON(text) {
		return readJSON(text, f)
	}
	return readDelimited(text, f)
}

func readWorkbook(path string, f Format) (*Table, error) {
	sheet, err := workbook.Read(path, f.Sheet)
	if err != nil {
		return nil, err
	}
	f.Separator = ","
	t, err := readDelimited(strings.ToValidUTF8(sheet.CSV, "\uFFFD"), f)
	if err == nil && len(sheet.Later) > 0 {
		t.note(fmt.Sprintf("the sheet %q was read, and not %s. Format.Sheet chooses.", sheet.Name, List(sheet.Later)))
	}
	return t, err
}
