package table_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/table"
)

// The files are invented, and shaped as users' own are.
func TestAwkwardFiles(t *testing.T) {
	const three = "subject,rt|'a',0.5|'a',0.7|'b',0.9"
	for name, want := range map[string]expectation{
		"double_return": {frame: "subject,key,rt,file|'p1','f',0.5,'p1.csv'|'p1','j',0.7,'p1.csv'|" +
			"'p2','f',0.9,'p2.csv'|'p2','j',1.1,'p2.csv'|'p2','j',1.3,'p2.csv'"},
		"ticked_options.csv": {
			"id,devices,height|1,'1,3',1.72|2,'2',1.65|3,'2,4',1.8|4,'1,2',1.58", `"devices" stays text`,
		},
		"trailing_separator.csv": {frame: "participant,cond,rt|'s1','a',0.5|'s1','b',0.6|'s2','a',0.7"},
		"one_comma_cell.csv":     {frame: "participant,ms,keys|1,870,'a'|2,912.125,'2,5'"},
		"header_like_row.csv": {
			frame: "stimulus,left,right,rt|'cat','a','b',0.5|'stimulus','right','left',|'dog','c','d',0.7",
		},
		"no_header.csv":       {"X0,X1,X2|0,0.4,0.9|0.4,0,0.5|0.9,0.5,0", "row 1: taken for data"},
		"r_missing_level.csv": {frame: "X0,hand,score|1,'left',4|2,,5|3,'right',6|4,'NA',7"},
		"survey_three_headers.csv": {
			"StartDate,ResponseId,Q1,Q2|'2024-03-01 09:00:00','R_a',21,3|'2024-03-01 09:20:00','R_b',25,4|" +
				"'2024-03-02 11:00:00','R_c',32,2",
			"rows 2–3: passed over",
		},
		"eprime_log.txt":      {frame: "error: export a table"},
		"pandas_default.json": {frame: three},
		"pandas_split.json":   {frame: three},
		"json_as_string.json": {frame: three},
		"spaces.txt":          {three, "at its spaces"},
		"unescaped_quotes.csv": {
			`subject,sentence,rt|'a','she said "no", twice',0.5|'a','plain',0.7|'b','a 5" screen',0.9`, "row 2",
		},
		"mac_dates.xlsx": {frame: "id,day|1,'2024-03-01'"},
		"clock_times.xlsx": {frame: "id,start,clock,took|1,'2024-03-01 10:00:00','10:00:00','25:00:00'|" +
			"2,'2024-03-01 11:00:00','11:00:00','26:00:00'|4,'2024-03-01 13:00:00','13:00:00','28:00:00'"},
		"styled_text.xlsx":  {frame: "id,arm|1,'high dose'|2,'high load'"},
		"merged_cells.xlsx": {frame: "subject,rt|'a',0.5|'a',0.7|'b',0.9|'b',1.1"},
		"error_cells.xlsx":  {frame: "id,ratio,day|1,0.5,'2024-03-01'|2,,'2024-03-02'|3,0.7,"},
		"notes_around.xlsx": {
			"subject,arm,age,rt|'a','rest',21,0.5|'b','sleep',25,0.7|'c','rest',32,0.9", "rows 7–8: passed over",
		},
		"no_styles.xlsx": {frame: "subject,rt|'a',0.5|'b',0.9"},
		"book.xlsx": {
			"participant,rt,correct,day,comment|'007',1.234,true,'2024-03-01','a, b'|'2',870,false,,|'3',,,,'é'",
			`the sheet "Trials" was read, and not "People"`,
		},
		"bracketed_rt.csv": {frame: "participant,resp.keys,resp.rt|'p1','f',0.5|'p1','j',0.7|'p1','None',"},
		"dash_missing.tsv": {frame: "trial,correct|1,1|2,|3,0|4,1"},
		"eprime_header_rows.tsv": {
			"ExperimentName,Subject,Probe.ACC|'demo',1,1|'demo',1,0|'demo',1,1", "rows 1–3: passed over",
		},
		"ids_as_numbers.csv":  {frame: "participant,acc|'1.1',0.5|'1.10',0.9|'1.2',0.7"},
		"repeated_header.csv": {"participant,rt|'p1',0.5|'p1',0.7|'p2',0.6|'p2',0.8", "row 4: passed over"},
		"side_note.csv":       {"id,score|1,10|2,20|3,30|4,40|5,50|6,60", "beside the table"},
		"title_pairs.csv":     {"a,b,c|1,2,3|4,5,6", "rows 1–2: passed over"},
	} {
		t.Run(name, func(t *testing.T) { want.check(t, filepath.Join("testdata", name), table.Format{}) })
	}
}

func TestSeveralPressesAreRefusedWithTheirRow(t *testing.T) {
	_, err := frame.Numbers(frame.ReadCSV("testdata/several_presses.csv", table.Format{}), "key_resp.rt")
	if err == nil || !strings.Contains(err.Error(), `row 2 is "[0.7, 1.2]"`) {
		t.Errorf("got %v", err)
	}
}

func TestSheetsAndDamagedWorkbooks(t *testing.T) {
	const path = "testdata/book.xlsx"
	expectation{frame: "age|30"}.check(t, path, table.Format{Sheet: "PEOPLE"})
	expectation{frame: "error: Empty, Trials, People"}.check(t, path, table.Format{Sheet: "other"})
	book, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for at := 100; at < len(book); at += 97 {
		damaged := []byte(string(book))
		damaged[at] ^= 0xFF
		if df, _ := read(fileOf(t, "a.xlsx", string(damaged)), table.Format{}); df.Err == nil && df.Nrow() != 3 {
			t.Errorf("damage at byte %d gave %v", at, df)
		}
	}
}

// NumPy has opened frame-1.npz, and found these values in it.
func TestArrays(t *testing.T) {
	const path = "../../testdata/frame-1.npz"
	expectation{frame: "id,n,rt,gaps,correct|'1',1,1e-07,,true|'zoë',-2,,3,false"}.check(t, path, table.Format{})
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	later := fileOf(t, "a.npz", strings.Replace(string(saved), "hebbkit frame 1", "hebbkit frame 2", 1))
	expectation{frame: "error: this release reads"}.check(t, later, table.Format{})
	expectation{frame: "rt,n|0.1,1|1.5,2"}.check(t, "testdata/float32.npz", table.Format{})
}
