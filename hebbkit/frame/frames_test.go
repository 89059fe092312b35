package frame_test

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"pgregory.net/rapid"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

func tableOf(columns []string, rows ...[]any) dataframe.DataFrame {
	table := hebbkit.NewTable(columns...)
	for _, row := range rows {
		table.Add(row...)
	}
	return table.Frame()
}

func TestSortOnThreeKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 2), 3, 3), 1, 30).Draw(t, "rows")
		table := hebbkit.NewTable("a", "b", "c")
		for _, row := range rows {
			table.Add(row[0], row[1], row[2])
		}
		slices.SortFunc(rows, func(p, q []int) int { return cmp.Or(p[0]-q[0], q[1]-p[1], p[2]-q[2]) })
		sorted := hebbkit.Sort(table.Frame(), "a", "-b", "c")
		for i, name := range sorted.Names() {
			for row, v := range hebbkit.Numbers(sorted, name) {
				if int(v) != rows[row][i] {
					t.Fatalf("got %v, want %v", sorted, rows)
				}
			}
		}
	})
}

func TestReshaping(t *testing.T) {
	df := tableOf([]string{"p", "q", "v"}, []any{"a_b", "c", 1},
		[]any{"a", "b_c", nil}, []any{"a", "b_c", 4}, []any{"a_b", "c", 2})
	for expected, got := range map[string]dataframe.DataFrame{
		"p,q,n,mean\na_b,c,2,1.5\na,b_c,1,4\n": hebbkit.Pick(hebbkit.Summarise(df, "v", "p", "q"),
			"p", "q", "n", "mean"),
		"p,v\na_b,1.5\na,4\n":          hebbkit.Average(df, "p"),
		"p,v\na,4\na_b,2\na_b,1\na,\n": hebbkit.Pick(hebbkit.Sort(df, "-v"), "p", "v"),
		"v\n1\n4\n":                    hebbkit.Pick(hebbkit.Lowest(df, "v", "p"), "v"),
		"v\n4\n2\n": hebbkit.Pick(
			hebbkit.Where(df, "v", func(v float64) bool { return v >= 1.5 }), "v",
		),
		"p,q,v\n":                 hebbkit.Where(df, "v", 1.5),
		"v,k,w\n1,p,a_b\n1,q,c\n": hebbkit.Stack(hebbkit.Head(df, 1), "k", "w", "p", "q"),
		"k,v\nx,1\nx,0.5\n": hebbkit.Label(
			hebbkit.Concat(tableOf([]string{"v"}, []any{1}), tableOf([]string{"v"}, []any{0.5})), "k", "x",
		),
	} {
		if text := asCSV(t, got); text != expected {
			t.Errorf("got\n%s\nwant\n%s", text, expected)
		}
	}
	want.Error(t, hebbkit.Sort(df, "w").Err, `no column "w"; the frame has p, q, v`)
	want.Error(t, hebbkit.Summarise(df, "p").Err, "holds text")
	want.Error(t, hebbkit.Where(df, "v", "1").Err, "cannot be compared")
	want.Error(t, hebbkit.Where(df, "p", "A_b").Err, `has no "A_b"; it has "a_b", "a"`)
	want.Error(t, hebbkit.Where(df, "p", "a", "c").Err, `has no "c"; it has "a`)
	want.Error(t, hebbkit.Concat(hebbkit.Pick(df, "p"), df).Err, "columns")
	want.Error(t, hebbkit.Label(df, "v", 1).Err, "two columns")
	want.Error(t, tableOf([]string{"v"}, []any{1}, []any{"a"}).Err, "row 2")
}

// The data are Student's on sleep, and the expected values R's t.test.
func TestTestsOnFrames(t *testing.T) {
	wide := hebbkit.NewTable("a", "b")
	for i, a := range []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2} {
		wide.Add(a, []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}[i])
	}
	long := hebbkit.Stack(wide.Frame(), "drug", "extra", "a", "b")
	for expected, test := range map[[3]float64]dataframe.DataFrame{
		{-1.8608, 18, 0.07919}:     hebbkit.Student(long, "extra", "drug"),
		{-1.8608, 17.776, 0.07939}: hebbkit.Welch(long, "extra", "drug"),
		{-4.0621, 9, 0.002833}:     hebbkit.Paired(wide.Frame(), "a", "b"),
		{1.3257, 9, 0.2176}:        hebbkit.OneSample(wide.Frame(), "a", 0),
	} {
		for i, column := range []string{"t", "df", "p"} {
			if got := hebbkit.Mean(test, column); !(math.Abs(got/expected[i]-1) < 2e-4) {
				t.Errorf("%s = %g, want %g", column, got, expected[i])
			}
		}
	}
	lone := hebbkit.Student(hebbkit.Head(long, 2), "extra", "drug")
	if !math.IsNaN(hebbkit.Mean(lone, "t")) || lone.Col("note").Records()[0] == "" {
		t.Errorf("one observation a group gave %v", lone)
	}
}

func TestCSVRoundTrip(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	df := tableOf([]string{"id", "v"}, []any{"007", 1e-7}, []any{"12", 0.1 + 1e-16}, []any{"3", nil})
	if err := hebbkit.Save(path, df); err != nil {
		t.Fatal(err)
	}
	const expected = "id,v\n007,1e-07\n12,0.1000000000000001\n3,\n"
	if got := asCSV(t, hebbkit.ReadCSV(path)); got != expected {
		t.Errorf("got\n%s", got)
	}
	err := os.WriteFile(path,
		[]byte("\ufeffMy table\r\n\r\nid;v\r\n007;1e-7\r\n12;0,1000000000000001\r\n\r\n3;NA\r\n"), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	if got := asCSV(t, hebbkit.ReadCSV(path)); got != expected {
		t.Errorf("as a spreadsheet saves it, got\n%s", got)
	}
	if got := asCSV(t, tableOf([]string{"@name", "v"}, []any{"=1+1", -2})); got != "'@name,v\n'=1+1,-2\n" {
		t.Errorf("formulas came out as\n%s", got)
	}
}
