package table

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

func TestCuttingAFileNeverChangesWhatIsRead(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	defer func(usual int) { shortestStretch = usual }(shortestStretch)
	odd := []string{
		"", ",,", "b,a,c", "a,b,c", "END OF FILE", "a note below", "1,2", "1,2,3,4", `1,"open,3`, `1,"say "hi" now",3`,
		"1,\"two\nlines\",3", "1,\"\r\n4,5,6\n7,8,9\n\",3", "extraInfo", "1,2,3,,a note", "\ufeff1,2,3",
	}
	read := func(text string, shortest int) string {
		shortestStretch = shortest
		table, err := readDelimited(text, Format{})
		if err != nil {
			return err.Error()
		}
		all := fmt.Sprint(table.rows, table.notices)
		for _, c := range table.Columns {
			all += fmt.Sprintf("%q", c.text().Text)
		}
		return all
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		text.WriteString("a,b,c\n")
		for row := range 4 + random.IntN(12) {
			line := fmt.Sprintf("%d,word,%d", row, random.IntN(100))
			if random.IntN(8) == 0 {
				line = odd[random.IntN(len(odd))]
			}
			text.WriteString(line + []string{"\n", "\n", "\r\n"}[random.IntN(3)])
		}
		if whole, cut := read(text.String(), 1<<30), read(text.String(), 1); whole != cut {
			t.Fatalf("%q reads as\n%s\nand when it is cut as\n%s", text.String(), whole, cut)
		}
	}
}
