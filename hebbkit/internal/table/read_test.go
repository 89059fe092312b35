package table_test

import (
	"path/filepath"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/table"
)

func TestWellFormedFilesAreReadAsTheyStand(t *testing.T) {
	checkTexts(t, map[string]expectation{
		"left,right\nright,left\nleft,right\n": {frame: "left,right|'right','left'|'left','right'"},
		"a,b,c\n1,,\n2,,\n3,x,y\n":             {frame: "a,b,c|1,,|2,,|3,'x','y'"},
		"Study:,Pilot\nwho,rt\na,1\n":          {frame: "Study:,Pilot|'who','rt'|'a','1'"},
		"who,age,rt\na,20,1\nwho,age,onset\n":  {frame: "who,age,rt|'a','20','1'|'who','age','onset'"},
		"who,rt\na,1\nno more data,\n":         {frame: "who,rt|'a',1|'no more data',"},
		"id,1,2\na,3,4\n":                      {frame: "id,1,2|'a',3,4"},
		"0,1,2\n3,4,5\n":                       {frame: "0,1,2|3,4,5"},
		",x\n0,5\n":                            {frame: "X0,x|0,5"},
		"full name\nA B\n":                     {frame: "full name|'A B'"},
		"keys\na|b\nc|d\n":                     {frame: "keys|'a|b'|'c|d'"},
		"key,n\n\" \",1\n":                     {frame: "key,n|' ',1"},
	})
}

func TestEveryRowThatIsPassedOverIsNamed(t *testing.T) {
	const clean = "who,rt|'a',870|'b',640"
	checkTexts(t, map[string]expectation{
		"Pilot\n\nwho,rt\na,870\nb,640\n":              {clean, "row 1: passed over, as above the header"},
		"Pilot,\n,\nwho,rt\na,870\nb,640\n":            {clean, "row 1: passed over, as above the header"},
		"who,rt\na,870\n\ufeffRT,Who\n640,b\nwho,rt\n": {clean, "rows 3, 5: passed over, as the header"},
		"Pilot\nwho,rt\na,870\nPilot\nwho,rt\nb,640\n": {clean, "rows 4–5: passed over, as the header"},
		"who,rt\na,870\n,\nb,640\n":                    {clean, "row 3: passed over, as blank"},
		"who,rt\na,870\nb,640\nEND OF FILE,\n":         {clean, "row 4: passed over, as the footer"},
		"who,rt\na,870\nb,640\n\nextraInfo\nsession,1": {clean, "rows 5–6: passed over, as the footer"},
		"who,rt\na,870\nb,640\nExported on 1 May\n":    {clean, "row 4: passed over, as notes below"},
		"who,rt,,\na,870,,late\nb,640,,\n,,,two ill\n": {clean, "row 4: the cells beside the table"},
		"a\tb\nx\t1\t2\ny\t3\t4\n":                     {"X0,a,b|'x',1,2|'y',3,4", "row 1: has one name too few"},
		"rt\n1\n\n2\n":                                 {"rt|1|2", "row 3: passed over, as blank"},
		"5.1,3.5,setosa\n4.9,3,setosa\n":               {"5.1,3.5,setosa|4.9,3,'setosa'", "taken for the header"},
		"a,b,c\n1,2,3\nEND OF FILE\na,b,c\n4,5,6\n":    {"a,b,c|1,2,3|4,5,6", "row 3: passed over, as the footer"},
		"who,rt\n\"two\nlines\",1\nwho,rt\n":           {"who,rt|'two\nlines',1", "row 3: passed over"},
	})
}

func TestADecimalMarkComesFromItsColumnAndTheSeparator(t *testing.T) {
	checkTexts(t, map[string]expectation{
		"a;b\n0,5;0.5\n1,250;1.250\n":    {frame: "a,b|0.5,0.5|1.25,1.25"},
		"a,b\nx,#DIV/0!\ny,1\n":          {frame: "a,b|'x',|'y',1"},
		"a;b\nx;1,234\n":                 {frame: "a,b|'x',1.234"},
		"a,b\nx,870\ny,1.330\n":          {"a,b|'x',870|'y',1.33", "could stand between thousands"},
		"a;b\nx;870\ny;1.330\n":          {"a,b|'x',870|'y',1330", "between its thousands"},
		"a,b\nx,870\ny,\"1,331\"\n":      {"a,b|'x',870|'y',1331", "between its thousands"},
		"a;b\nx;1.234,5\ny;1.000\n":      {frame: "a,b|'x',1234.5|'y',1000"},
		"a,b\nx,\"0,5\"\ny,\"-1,234\"\n": {"a,b|'x',0.5|'y',-1.234", "decimal commas"},
		"a;b\nx;0,5\ny;0.7\n":            {"a,b|'x','0,5'|'y','0.7'", "both decimal points and commas"},
		"rt\n0,5\n1\n1,5\n":              {frame: "rt|0.5|1|1.5"},
		"1,5;2,5\n3,5;4,5\n":             {"X0,X1|1.5,2.5|3.5,4.5", "taken for data"},
		"a,b\n0x10,9007199254740993\n":   {frame: "a,b|'0x10','9007199254740993'"},
		"a;b\nx;870\ny;1.331\n":          {frame: `error: row 3, column "b": "1.331" is ambiguous`},
		"a\tb\nx\t1,234\n":               {frame: `error: row 2, column "b": "1,234" is ambiguous`},
		"a;b\nx;0,5\ny;1.234\n":          {frame: `error: row 3, column "b": "1.234" is ambiguous`},
	})
}

func TestFaultsAreLocated(t *testing.T) {
	checkTexts(t, map[string]expectation{
		"":                                  {frame: "error: empty"},
		" \n\n":                             {frame: "error: empty"},
		"a\x00b":                            {frame: "error: not a text table"},
		"name,value\na,1\nb,1,5\nc,2\n":     {frame: "error: a.csv: row 3 has 3 columns"},
		"name,value\na,1\nb\n":              {frame: "error: row 3 has only 1"},
		"name,value\na,\"1\nb,2\n":          {frame: "error: row 2 has a stray or unclosed"},
		"a,b\n\"say \"x\", \"y\",z\",1,2\n": {frame: "error: row 2 has"},
		strings.Repeat("a", 5<<20):          {frame: "error: limit of 4 MB"},
	})
}

func TestAFormatStatesWhatWouldBeGuessed(t *testing.T) {
	for _, c := range []struct {
		text   string
		format table.Format
		want   string
	}{
		{"a,b\n\nc,d\n1,2\n", table.Format{Header: 3}, "c,d|1,2"},
		{"1,2\n3,4\n", table.Format{Header: 1}, "1,2|3,4"},
		{"a,1\nb,2\n", table.Format{NoHeader: true}, "X0,X1|'a',1|'b',2"},
		{"a,b\n1,2\nmean,2\n", table.Format{LastRow: 2}, "a,b|1,2"},
		{"a:b\n1:2\n", table.Format{Separator: ":"}, "a,b|1,2"},
		{"a;b\nx;1.331\n", table.Format{Decimal: ","}, "a,b|'x',1331"},
		{"a;b\nx;1.331\n", table.Format{Decimal: "."}, "a,b|'x',1.331"},
		{"a,b\nx,\"1,3\"\n", table.Format{Decimal: ","}, "a,b|'x',1.3"},
		{"a\n\xb3\n", table.Format{Encoding: "windows-1250"}, "a|'ł'"},
		{"a,b\n1.0,-999.0\n", table.Format{Text: []string{"A"}, Missing: []string{"-999"}}, "a,b|'1.0',"},
		{"a\n\nb\n", table.Format{Header: 2}, "error: row 2 is empty"},
		{"a\n", table.Format{Text: []string{"b"}}, `error: no column "b"`},
		{"a\n", table.Format{Header: 1, NoHeader: true}, "error: both"},
		{"a\n", table.Format{Separator: "::"}, "error: one ASCII character"},
		{"a\n", table.Format{Decimal: ";"}, "error: decimal mark"},
		{"a\n", table.Format{Encoding: "martian"}, "error: unknown encoding"},
	} {
		expectation{frame: c.want}.check(t, fileOf(t, "a.csv", c.text), c.format)
	}
}

func TestFilesAreJoinedByColumnName(t *testing.T) {
	dir := folderOf(t,
		"p10.csv", "RT;age\n0,75;30\n",
		"p2.csv", "id,rt\n007,0.5\n",
		"p2.json", `[{"rt": 0.5}]`,
		"p3.json", `{"rt": 1, "id": 3}`,
		"p4.csv", "",
		"p2.log", "noise", "notes.txt", "noise", "._p2.csv", "\x00", "~$p2.xlsx", "\x00",
		"old/p2.csv", "rt\n9\n", "new/p2.csv", "rt\n8\n",
	)
	for path, want := range map[string]expectation{
		dir: {"id,rt,age,file|'007',0.5,,'p2.csv'|'3',1,,'p3.json'|,0.75,30,'p10.csv'", "p4.csv: passed over"},

		filepath.Join(dir, "p1*.csv"):     {frame: "RT,age,file|0.75,30,'p10.csv'"},
		filepath.Join(dir, "*", "p2.csv"): {frame: "rt,file|8,'new/p2.csv'|9,'old/p2.csv'"},
		filepath.Join(dir, "q*"):          {frame: "error: no such file"},
		t.TempDir():                       {frame: "error: has no .csv"},

		folderOf(t, "a.csv", "x,y\n1,2\n", "b.csv", "u,v\n1,2\n"):    {frame: "error: b.csv has no column in common"},
		folderOf(t, "a.csv", "x,y\n1,2\n", "b.csv", "x,y\n1,2\n3\n"): {frame: "error: b.csv: row 3"},
	} {
		want.check(t, path, table.Format{})
	}
}

func TestJSON(t *testing.T) {
	expectation{frame: "error: JSON"}.check(t, fileOf(t, "a.json", "// A note\n[{\"a\": 1}]"), table.Format{})
	const (
		first  = `{"type": "survey", "rt": null, "response": {"age": "31"}}`
		second = `{"rt": 512.5, "type": "key", "keys": ["f", "j"], "correct": true}`
		both   = `type,rt,response.age,keys,correct|'survey',,31,,|'key',512.5,,'["f","j"]',true`
	)
	checkTexts(t, map[string]expectation{
		"[" + first + ",\n" + second + "]":              {frame: both},
		"\ufeff" + first + "\r\n\r\n" + second + "\r\n": {frame: both},
		`{"trials": [` + first + "," + second + "]}":    {frame: both},
		`[{"a": 1}, {"a": 2}]` + "\n" + `[{"a": 3}]`:    {frame: "a,array|1,1|2,1|3,2"},
		`[[{"array": 5}], [{"array": 6}]]`:              {frame: "array,source_array|5,1|6,2"},
		`{"id": "p", "data": [{"a": 1}]}`:               {frame: "a,id|1,'p'"},
		`{"a": [1, 2], "b": ["x", "y"]}`:                {frame: "a,b|1,'x'|2,'y'"},
		`{"0": {"a": 1}, "1": {"a": 2}}`:                {frame: "a|1|2"},
		`{"a": {"ann": 1, "bo": 2}}`:                    {frame: "index,a|'ann',1|'bo',2"},
		"[" + first + ",":                               {frame: "error: JSON"},
		"[" + first + ", 3]":                            {frame: "error: must be an object"},
	})
}
