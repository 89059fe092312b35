package report_test

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/report"
)

func ExampleSave() {
	people := hebbkit.ReadTrials("../../data/example_trials.csv")
	page := filepath.Join(os.TempDir(), "hebbkit-example.html")
	fmt.Println(report.Save(page, "A simulated study", people), os.Remove(page))
	// Output: <nil> <nil>
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pageOf reports on the simulated example's lines that do not match drop, with some text replaced.
func pageOf(t *testing.T, drop string, replacements ...string) string {
	t.Helper()
	example, err := os.ReadFile("../../data/example_trials.csv")
	must(t, err)
	lines := slices.DeleteFunc(strings.Split(string(example), "\n"), regexp.MustCompile(drop).MatchString)
	trials, path := filepath.Join(t.TempDir(), "trials.csv"), filepath.Join(t.TempDir(), "new", "report.html")
	must(
		t,
		os.WriteFile(trials, []byte(strings.NewReplacer(replacements...).Replace(strings.Join(lines, "\n"))), 0o600),
	)
	must(t, report.Save(path, "<b>title</b>", hebbkit.ReadTrials(trials)))
	page, err := os.ReadFile(path)
	must(t, err)
	return string(page)
}

func TestEveryDesignGetsAPage(t *testing.T) {
	var ownGroups []string
	for i := range 16 {
		ownGroups = append(ownGroups, fmt.Sprintf("%02d,blocked", i+1), fmt.Sprintf("%02d,g%[1]d", i+1))
	}
	for name, c := range map[string]struct {
		drop         string
		replacements []string
		pictures     int
		says         string
	}{
		"complete":        {"^$", nil, 12, "blocked - interleaved"},
		"one group":       {"interleaved", nil, 12, "only one group"},
		"one participant": {"sim-(0[2-9]|[1-3])", nil, 12, "only one group"},
		"one per group":   {"sim-(0[2-9]|[12]|3[01])", nil, 12, "only one observation"},
		"no training":     {",train,", nil, 12, "in every condition"},
		"no test":         {",test,", nil, 1, "No test trial was answered"},
		"no times":        {"^$", []string{"choice,rt", "choice,other"}, 10, "no reaction times"},
		"a gap":           {"sim-03,blocked,test,1,3,3", nil, 12, "missing conditions: 1 of 32"},
		"many groups":     {"^$", ownGroups, 0, "There are 17 groups"},
	} {
		page := pageOf(t, c.drop, c.replacements...)
		got := strings.Count(page, "<img")
		if got != c.pictures || !strings.Contains(page, c.says) || strings.Contains(page, "not drawn") {
			t.Errorf("%s: got %d pictures, want %d and the words %q", name, got, c.pictures, c.says)
		}
	}
}

func TestNamesStayTextAndNothingIsFetched(t *testing.T) {
	page := pageOf(t, "sim-01,blocked,test,1,3,3", "sim-01", "<i>A&B</i>", "blocked", "<b>é&</b>")
	for _, name := range []string{"<i>A&B</i>", "<b>é&</b>", "<b>title</b>"} {
		if strings.Contains(page, name) || !strings.Contains(page, html.EscapeString(name)) {
			t.Errorf("%s is not on the page as text", name)
		}
	}
	for _, match := range regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		svg, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(html.UnescapeString(match[1]),
			"data:image/svg+xml;base64,"))
		must(t, err)
		must(t, xml.Unmarshal(svg, new(struct{})))
		if strings.Contains(string(svg), "<b>") {
			t.Error("a name became markup in a picture")
		}
	}
}

func TestAFailureLeavesTheEarlierFile(t *testing.T) {
	for name, people := range map[string]*hebbkit.People{
		"trials.csv":  hebbkit.ReadTrials("../../data/example_trials.csv"),
		"report.html": hebbkit.ReadTrials("absent.csv"),
	} {
		path := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(path, []byte("earlier"), 0o600))
		err := report.Save(path, "", people)
		if content, _ := os.ReadFile(path); err == nil || string(content) != "earlier" {
			t.Errorf("%s: got error %v and content %.20q", name, err, content)
		}
	}
}
