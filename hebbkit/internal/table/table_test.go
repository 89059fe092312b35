package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// readPairs returns the name and value columns as text.
func readPairs(text string, recognise func([]string) int) (string, error) {
	r, err := NewReader(strings.NewReader(text), Options{Recognise: recognise})
	if err != nil {
		return "", err
	}
	name, value := slices.Index(r.Header, "name"), slices.Index(r.Header, "value")
	if name < 0 || value < 0 {
		return "", fmt.Errorf("header %q", r.Header)
	}
	var pairs []string
	for r.Next() {
		v, err := r.Number(value)
		if err != nil {
			return "", err
		}
		pairs = append(pairs, fmt.Sprint(r.Text(name), "=", v))
	}
	return strings.Join(pairs, " "), r.Err()
}

func knownNames(cells []string) (n int) {
	for _, name := range []string{"name", "value"} {
		if slices.Contains(cells, name) {
			n++
		}
	}
	return n
}

func TestSavedFormsReadAlike(t *testing.T) {
	const clean = "name,value\n007,0.5\nJosé,-1.234\nc,\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	for form, text := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 tabs":     utf16,
		"Windows-1252":    strings.ReplaceAll(clean, "é", "\xe9"),
		"late accent":     strings.Repeat("title", 500) + "\n" + clean,
		"semicolons":      "name;value\n007;0,5\nJosé;-1,234\nc;NA\n",
		"quoted commas":   "name,value\n007,\"0,5\"\nJosé,\"-1,234\"\nc,#N/A\n",
		"separator line":  "sep=;\nname;value\n007;0.5\nJosé;-1.234\nc;nan\n",
		"title":           "The \"first\" study\n\n" + clean,
		"padded title":    "Study,\n,\n" + clean + ",\n\n",
		"spaces":          "name , value\n007, 0.5\n \"José\", −1.234\nc, \n",
		"pandas index":    ",name,value\n0,007,5e-1\n1,José,-1.234\n2,c,\n",
		"R row names":     "\"name\"\t\"value\"\n\"1\"\t\"007\"\t0.5\n\"2\"\t\"José\"\t-1.234\n\"3\"\t\"c\"\tNA\n",
		"trailing commas": strings.ReplaceAll(clean, "\n", ",\n"),
	} {
		for _, recognise := range []func([]string) int{nil, knownNames} {
			if got, err := readPairs(text, recognise); err != nil || got != "007=0.5 José=-1.234 c=NaN" {
				t.Errorf("%s (by names: %v): %q, %v", form, recognise != nil, got, err)
			}
		}
	}
}

func TestFaultsAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "empty",
		" \n\n":                             "empty",
		"PK\x03\x04\x00":                    "not a text table",
		"title\n\nname,value\na,1\n\nb,x\n": `row 6, column "value": "x" is not a number`,
		"name,value\na,0x10\n":              "not a number",
		"name\tvalue\na\t1,234\n":           `row 2, column "value": "1,234" is ambiguous`,
		"name;value\na;0,5\nb;1.234\n":      `row 3, column "value": "1.234" is ambiguous`,
		"name,value\na,1\nb,1,5\nc,2\n":     "row 3 has 3 columns",
		"name,value\na,1\nb\n":              "row 3 has only 1",
		"name,value\na,\"1\nb,2\n":          "row 2 has a stray or unclosed",
		strings.Repeat("a", 2*maxRowBytes):  "limit of 4 MB",
		"name,value\n" + strings.Repeat("a", 2*maxRowBytes): "limit of 4 MB",
	} {
		if _, err := readPairs(text, knownNames); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", Quote(text), err, want)
		}
	}
}

func TestShapes(t *testing.T) {
	for text, want := range map[string]string{
		"1,5;2,5\n3,5;4,5\n":     `["1,5" "2,5"]["3,5" "4,5"]`,
		"1,2,3\n4,5,6\n":         `["1" "2" "3"]["4" "5" "6"]`,
		"rt\n0,5\n1\n1,5\n2,5\n": `["rt"]["0,5"]["1"]["1,5"]["2,5"]`,
		"full name\nA B\n":       `["full name"]["A B"]`,
	} {
		r, err := NewReader(strings.NewReader(text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for r.HeaderIsData(); r.Next(); {
			got += fmt.Sprintf("%q", r.cells)
		}
		if got != want || r.Err() != nil {
			t.Errorf("%q: got %s, %v", text, got, r.Err())
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add("title\nname,value\na,1\n")
	f.Add("\"a\"\t\"b\"\n\"1\"\t2,5\tNA\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := NewReader(strings.NewReader(text), Options{Recognise: knownNames})
		for err == nil && r.Next() {
			if len(r.cells) != len(r.Header) {
				t.Fatalf("row %q under header %q", r.cells, r.Header)
			}
			_, err = r.Number(0)
		}
	})
}
