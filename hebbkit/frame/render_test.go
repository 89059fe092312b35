package frame

import (
	"math"
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	table := NewTable("<name>", "value")
	table.Add("<script>$a$", 1e-7)
	table.Add("b", 0.25)
	table.Add("c", math.NaN())
	page, plain, err := Render(table.Frame())
	want := "<name>       value\n<script>$a$  1.0e-07\nb            0.25\nc            n/a"
	if err != nil || plain != want {
		t.Errorf("error %v, text\n%s", err, plain)
	}
	for _, live := range []string{"<script", "<name", "$a$"} {
		if strings.Contains(page, live) {
			t.Errorf("%s is not inert in\n%s", live, page)
		}
	}
	for i := range 3000 {
		table.Add("<d>", i)
	}
	long := table.Frame()
	_, plain, _ = Render(long)
	if strings.Count(plain, "\n") != 12 ||
		!strings.HasSuffix(plain, "2999.00\n(3003 rows. To see them all: hebbkit.Head(frame, 3003))") {
		t.Errorf("a long frame gave\n%s", plain)
	}
	for _, rows := range []int{300, 3003} {
		page, plain, _ = Render(Head(long, rows))
		if strings.Count(plain, "\n") != rows+1 || strings.Count(page, "&lt;d&gt;") != rows-3 ||
			!strings.Contains(page, "overflow:auto") {
			t.Errorf("the first %d rows take %d lines", rows, strings.Count(plain, "\n"))
		}
	}
}
