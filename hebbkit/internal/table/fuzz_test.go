package table

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzParse(f *testing.F) {
	f.Add("title\nname,value\na,1\nvalue,name\n2,b\n\nthe end\n")
	f.Add("\"a\"\t\"b\"\n\"1\"\t2,5\tNA\n")
	f.Add("sep=;\na;b;;\r\r\n\"x \"y\" z\";1.330;;note\r\r\nEND OF FILE")
	f.Add(`{"id":1,"data":"[{\"a\":{\"b\":[1]}}]"} [[{"a":null}]]`)
	f.Add(`{"columns":["a"],"index":["x"],"data":[[1]]}`)
	f.Add(`{"a":{"0":1},"b":{"0":2}}`)
	f.Fuzz(func(t *testing.T, content string) {
		text, err := decode([]byte(content), "")
		if err != nil {
			return
		}
		table, err := parse(text, Format{})
		if err != nil {
			return
		}
		for _, c := range table.Columns {
			v, err := table.Values(c, "", false)
			if n := len(v.Numbers) + len(v.Text); err == nil && n != table.Rows() {
				t.Fatalf("column %q has %d of %d rows", c.Name, n, table.Rows())
			}
		}
	})
}

func FuzzWrite(f *testing.F) {
	f.Add("a", "b", "1", "'=x", "NA")
	f.Fuzz(func(t *testing.T, first, second, a, b, c string) {
		valid := utf8.ValidString(strings.Join([]string{first, second, a, b, c}, " "))
		if first == "" || second == "" || a == "" || !valid {
			return
		}
		columns := []Output{
			{Name: first, Values: Values{Kind: Text, Text: []string{a, b}}},
			{Name: second, Values: Values{Kind: Text, Text: []string{c, a}}},
		}
		var file bytes.Buffer
		if err := Write(&file, columns); err != nil {
			t.Fatal(err)
		}
		table, err := parse(file.String(), Format{})
		if err != nil || len(table.Columns) != len(columns) {
			t.Fatalf("%q: %v", &file, err)
		}
		for i, want := range columns {
			got, err := table.Values(table.Columns[i], "", false)
			if err != nil || table.Columns[i].Name != want.Name || !slices.Equal(got.Text, want.Text) {
				t.Fatalf("%q: column %d is %v, %v", &file, i+1, got, err)
			}
		}
	})
}

func FuzzShortNumber(f *testing.F) {
	f.Add("-912.125")
	f.Add("0,12345678901234")
	f.Fuzz(func(t *testing.T, cell string) {
		got, _, ok := shortNumber(cell)
		want, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		if ok && (err != nil || math.Float64bits(got) != math.Float64bits(want)) {
			t.Fatalf("%q is %v, not %v (%v)", cell, got, want, err)
		}
	})
}
