package paper

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/datatest"
)

func TestTheRule(t *testing.T) {
	human := claim{figure: 5, source: "human", printed: 2.32, significant: true}
	effect, null, share := claim{printed: -3, significant: true}, claim{printed: 0.3}, claim{percentage: true, printed: 40}
	for _, c := range []struct {
		claim    claim
		value, p float64
		want     bool
	}{
		{human, 2.329, 0.02, true}, {human, 2.331, 0.02, false},
		{effect, -30, 1e-9, true}, {effect, 30, 1e-9, false}, {effect, -1, 0.3, false},
		{null, -1, 0.3, true}, {null, 3, 0.01, false}, {null, math.NaN(), math.NaN(), false},
		{share, 35, 0, true}, {share, 45.1, 0, false},
	} {
		if got := c.claim.holds(finding{value: c.value, p: c.p}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func writeAll(t *testing.T, settings ...hebbkit.Setting) (*Paper, string) {
	t.Helper()
	t.Setenv("HEBBKIT_CACHE", t.TempDir())
	p, dir := New(settings...), t.TempDir()
	if err := p.Write(dir); err != nil {
		t.Fatal(err)
	}
	return p, dir
}

func TestEveryFigureAndClaim(t *testing.T) {
	datatest.Use(t)
	if err := New().Unavailable(); err != nil {
		t.Skip(err)
	}
	_, dir := writeAll(t)
	claims := hebbkit.ReadCSV(filepath.Join(dir, "claims.csv"))
	if got := strings.Join(claims.Names(), ","); got != "id,printed,ours,verdict,note" || claims.Nrow() != 36 {
		t.Fatalf("%d claims with the columns %s", claims.Nrow(), got)
	}
	human := hebbkit.Where(claims, "id", func(id string) bool { return id[0] == '5' && strings.Contains(id, "human") })
	for i, ours := range hebbkit.Numbers(human, "ours") {
		if printed := hebbkit.Numbers(human, "printed")[i]; math.Round(100*ours) != math.Round(100*printed) {
			t.Errorf("%g is printed as %g", ours, printed)
		}
	}
	if human.Nrow() != 5 {
		t.Errorf("%d human claims in Figure 5", human.Nrow())
	}
	for figure, letters := range map[string]string{"1": "ABCDEFGH", "2": "ABCDEFG", "3": "ABCDEF", "4": "ABCDEFGH", "5": "ABCD", "6": "ABC", "7": "ABC"} {
		svg, _ := os.ReadFile(filepath.Join(dir, "figure"+figure+".svg"))
		for _, letter := range strings.Split(letters, "") {
			tables, _ := filepath.Glob(filepath.Join(dir, "figure"+figure+strings.ToLower(letter)+"-*.csv"))
			diagram := strings.Contains("1B 3A 3B", figure+letter)
			if !bytes.Contains(svg, []byte(">"+letter+"</text>")) || len(tables) == 0 && !diagram {
				t.Errorf("panel %s%s or its numbers are missing", figure, letter)
			}
			for _, path := range tables {
				if text, _ := os.ReadFile(path); bytes.Contains(text, []byte("participant")) {
					t.Errorf("%s has rows for single people", path)
				}
			}
		}
	}
}

func TestWithoutPeopleAndRepeatably(t *testing.T) {
	t.Setenv("HEBBKIT_DATA", t.TempDir())
	t.Setenv("HEBBKIT_OFFLINE", "1")
	p, first := writeAll(t, hebbkit.Runs(3))
	if !strings.HasSuffix(p.Tally(), " 9 not run") {
		t.Errorf("tally: %s", p.Tally())
	}
	_, second := writeAll(t, hebbkit.Runs(3))
	files, _ := os.ReadDir(first)
	for _, file := range files {
		a, _ := os.ReadFile(filepath.Join(first, file.Name()))
		if b, _ := os.ReadFile(filepath.Join(second, file.Name())); len(a) == 0 || !bytes.Equal(a, b) {
			t.Errorf("%s is empty or changed", file.Name())
		}
	}
	if len(files) < 7*3+1 {
		t.Errorf("only %d files", len(files))
	}
}
