package table_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// hostile is text that some reader takes for something else.
var hostile = []string{
	"a", "b", "rt", "participant", "", " ", " a", "a ", "a b", "NA", "None", "nan", "-", "<NA>", "true", "FALSE",
	"1", "2", "007", "1.10", "2,5", "1,330", "1.330", "870", "1e5", "-3", "Inf", "1.234,5", "[]", "[0.5]", "['f']",
	"=1+1", "@a", "'=a", "'1", "'", "''NA", `"`, `"a"`, `a "b", c`, "a,b", "a;b", "a|b", "a\tb", "a\nb", "a\r\nb", "\r",
	"\ufeffa", "é", "日本", "\u00a0", "a\x00b", "END OF FILE", "extraInfo", `{"ImportId":"a"}`, `[{"a":1}]`, "sep=;",
	"*** Header Start ***", "Date:", "PK\x03\x04",
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// randomFrame draws its names and its text from some words. Each column has at least one value, and so a type.
func randomFrame(random *rand.Rand, names, words []string, fewest int) dataframe.DataFrame {
	names = work.Without(names, "")
	order := random.Perm(len(names))[:fewest+random.IntN(4)]
	rows := frame.NewTable(frame.At(names, order)...)
	draws := work.Each(order, func(int) func() any {
		few := []string{pick(random, work.Without(words, "")), pick(random, work.Without(words, "")), names[order[0]]}
		few = few[:1+random.IntN(len(few))]
		return pick(random, []func() any{
			func() any { return random.IntN(3000) - 500 },
			func() any { return math.Round(2e6*random.Float64()) / 1000 },
			func() any { return float64(random.IntN(1<<30)) / math.Pow10(random.IntN(20)) },
			func() any { return random.IntN(2) == 0 },
			func() any { return pick(random, few) },
			func() any { return pick(random, few) },
		})
	})
	for row := range fewest + random.IntN(5) {
		rows.Add(work.Each(draws, func(draw func() any) any {
			if row > 0 && random.IntN(4) == 0 {
				return nil
			}
			return draw()
		})...)
	}
	return rows.Frame()
}

func TestWhatIsSavedReadsBackTheSame(t *testing.T) {
	for seed := range uint64(3000) {
		df := randomFrame(rand.New(rand.NewPCG(seed, 1)), hostile, hostile, 1)
		var file bytes.Buffer
		if err := frame.WriteCSV(&file, df); err != nil {
			t.Fatal(err)
		}
		back, notices := read(fileOf(t, "a.csv", file.String()), table.Format{})
		if spelt(back) != spelt(df) || strings.Contains(notices, "passed over") {
			t.Fatalf("seed %d\nsaved %q\nas    %q\nread  %q\n%s", seed, spelt(df), &file, spelt(back), notices)
		}
	}
}

func TestArraysReadBackTheSame(t *testing.T) {
	for seed := range uint64(200) {
		df := randomFrame(rand.New(rand.NewPCG(seed, 2)), hostile, hostile, 1)
		columns, _ := frame.Columns(df, df.Names()...)
		want := frame.From(work.Each(columns, func(c frame.Column) frame.Column {
			if !c.Boolean() || !slices.Contains(c.Text, "") {
				return c
			}
			numbers, _ := frame.Numbers(df, c.Name) // NumPy has no missing boolean, so these are saved as numbers.
			return frame.NumberColumn(c.Name, numbers, true)
		})...)
		var file bytes.Buffer
		if err := frame.WriteNPZ(&file, df); err != nil {
			t.Fatal(err)
		}
		if back, _ := read(fileOf(t, "a.npz", file.String()), table.Format{}); spelt(back) != spelt(want) {
			t.Fatalf("seed %d\nsaved %q\nread  %q", seed, spelt(want), spelt(back))
		}
	}
}

// A spelling is one way to save a table as text.
type spelling struct {
	separator, decimal, missing, lineEnd, title string
	quoteAll, trailing                          bool
	encode                                      func(string) (string, error)
}

func randomSpelling(random *rand.Rand) spelling {
	return spelling{
		separator: pick(random, []string{",", ";", "\t", "|"}),
		decimal:   pick(random, []string{".", ","}),
		missing:   pick(random, []string{"", "NA", "#N/A", "NaN", "null", "."}),
		lineEnd:   pick(random, []string{"\n", "\r\n", "\r", "\r\r\n"}),
		title:     pick(random, []string{"", "", "Pilot study"}),
		quoteAll:  random.IntN(3) == 0,
		trailing:  random.IntN(4) == 0,
		encode: pick(random, []func(string) (string, error){
			unicode.UTF8.NewEncoder().String,
			unicode.UTF8BOM.NewEncoder().String,
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
			charmap.Windows1252.NewEncoder().String,
		}),
	}
}

func (s spelling) write(names []string, columns []frame.Column) (string, error) {
	line := func(cells []string) string {
		return strings.Join(work.Each(cells, func(cell string) string {
			if s.quoteAll || strings.ContainsAny(cell, s.separator+`"`) {
				return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			return cell
		}), s.separator)
	}
	lines := []string{line(names)}
	if s.title != "" {
		lines = []string{s.title, "", lines[0]}
	}
	for row := range columns[0].Len() {
		text := line(work.Each(columns, func(c frame.Column) string {
			switch {
			case !c.Numeric():
				return c.String(row)
			case c.Missing(row):
				return s.missing
			}
			return strings.ReplaceAll(c.String(row), ".", s.decimal)
		}))
		if s.trailing {
			text += s.separator
		}
		lines = append(lines, text)
	}
	return s.encode(strings.Join(lines, s.lineEnd) + s.lineEnd)
}

// valuesIn has nil for a missing value.
func valuesIn(columns []frame.Column, row int) []any {
	return work.Each(columns, func(c frame.Column) any {
		if c.Missing(row) {
			return nil
		}
		return c.Value(row)
	})
}

func asJSON(names []string, columns []frame.Column) (string, error) {
	var values [][]any
	for row := range columns[0].Len() {
		values = append(values, valuesIn(columns, row))
	}
	text, err := json.Marshal(map[string]any{"columns": names, "data": values})
	return string(text), err
}

func asWorkbook(names []string, columns []frame.Column) (string, error) {
	book := excelize.NewFile()
	err := book.SetSheetRow("Sheet1", "A1", &names)
	for row := 0; err == nil && row < columns[0].Len(); row++ {
		values := valuesIn(columns, row)
		err = book.SetSheetRow("Sheet1", fmt.Sprint("A", row+2), &values)
	}
	if err != nil {
		return "", err
	}
	content, err := book.WriteToBuffer()
	return content.String(), err
}

func TestACleanTableReadsTheSameInAnySpelling(t *testing.T) {
	names := []string{"rt", "key", "Größe", "first name", "a,b", "a;b", "n"}
	words := []string{"left", "José", "a b", "a, b", "x;y", "x|y", `say "no"`, `5" wide`, "007", "rt", "2024-03-01"}
	const tables = 2000
	refused := 0
	for seed := range uint64(tables) {
		random := rand.New(rand.NewPCG(seed, 3))
		// A column without gaps keeps any row from being blank.
		body := randomFrame(random, names, words, 2)
		columns, _ := frame.Columns(body, body.Names()...)
		trials := work.Each(frame.Rows(body.Nrow()), func(row int) float64 { return float64(row + 1) })
		columns = append(columns, frame.NumberColumn("trial", trials, true))
		df := frame.From(columns...)
		write := randomSpelling(random).write
		if seed%40 < 2 {
			write = []func([]string, []frame.Column) (string, error){asJSON, asWorkbook}[seed%40]
		}
		text, err := write(df.Names(), columns)
		if err != nil {
			t.Fatal(err)
		}
		back, _ := read(fileOf(t, "a.csv", text), table.Format{})
		if back.Err != nil && strings.Contains(back.Err.Error(), "is ambiguous") {
			refused++
		} else if spelt(back) != spelt(df) {
			t.Fatalf("seed %d\nsaved %q\nas    %.400q\nread  %q", seed, spelt(df), text, spelt(back))
		}
	}
	if refused > tables/5 {
		t.Errorf("%d of %d tables were refused", refused, tables)
	}
}
