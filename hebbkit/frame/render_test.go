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
	page, plain, err := Render(table.Frame(), 40)
	if want := "<name>       value\n<script>$a$  1.0e-07\nb            0.25\nc            n/a"; err != nil || plain != want {
		t.Errorf("error %v, text\n%s", err, plain)
	}
	for _, live := range []string{"<script", "<name", "$a$"} {
		if strings.Contains(page, live) {
			t.Errorf("%s is not inert in\n%s", live, page)
		}
	}
	for range 100 {
		table.Add("d", 1)
	}
	if _, plain, _ = Render(table.Frame(), 40); !strings.HasSuffix(plain, "(first 6 of 103 rows)") {
		t.Errorf("a long frame gave\n%s", plain)
	}
}
