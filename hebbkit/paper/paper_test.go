package paper

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/datatest"
)

func TestTheRule(t *testing.T) {
	human := claim{figure: 5, source: "human", printed: 2.32, significant: true}
	effect := claim{printed: -3, significant: true}
	null := claim{printed: 0.3}
	share := claim{percentage: true, printed: 40}
	for _, c := range []struct {
		claim    claim
		value, p float64
		want     string
	}{
		{human, 2.329, 0.02, matches}, {human, 2.331, 0.02, sameDirection},
		{effect, -3.7, 1e-3, matches}, {effect, -72, 1e-9, sameDirection},
		{effect, 3, 1e-3, differs}, {effect, -1, 0.3, differs},
		{null, -1, 0.3, bothNull}, {null, 0.3, 0.8, bothNull}, {null, 3, 0.01, differs},
		{null, math.NaN(), math.NaN(), differs},
		{share, 35, 0, matches}, {share, 45.1, 0, differs},
	} {
		if got := c.claim.verdict(finding{value: c.value, p: c.p}); got != c.want {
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
	p, dir := writeAll(t)
	if got := p.Tally(); got != "11 match, 16 same direction, 4 both null, 5 differ, 0 not run" {
		t.Errorf("the verdicts are %s", got)
	}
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
	for figure, letters := range map[string]string{
		"1": "ABCDEFGH",
		"2": "ABCDEFG",
		"3": "ABCDEF",
		"4": "ABCDEFGH",
		"5": "ABCD",
		"6": "ABC",
		"7": "ABC",
	} {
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

func TestResultsWithPeopleAreKeptWithoutTheData(t *testing.T) {
	t.Setenv("HEBBKIT_DATA", t.TempDir())
	t.Setenv("HEBBKIT_OFFLINE", "1")
	t.Setenv("HEBBKIT_CACHE", t.TempDir())
	dir := t.TempDir()
	full := []string{"claims.csv", "figure5.png", "figure5a-accuracy.csv", "figure6.pdf"}
	for _, name := range full {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("with people"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := New(hebbkit.Runs(3)).Write(dir); err != nil {
		t.Fatal(err)
	}
	for _, name := range append(full, "figure7.png") {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || (string(content) == "with people") != slices.Contains(full, name) {
			t.Errorf("%s has %d bytes: %v", name, len(content), err)
		}
	}
}
