package hebbkit_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/want"

	"codeberg.org/go-fonts/dejavu/dejavusans"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/chart"
)

// The files are invented, and shaped as users' own are.

func TestReactionTimesFromAwkwardTables(t *testing.T) {
	for _, name := range []string{"joined_other_order.csv", "thousands_point.csv"} {
		times := hebbkit.Where(hebbkit.ReadTrials(awkward(name)).ReactionTimes(), "phase", "test")
		want.Numbers(t, hebbkit.Where(times, "participant", "p2"), "rt", 1e-6, 1.045, 0.71, 0.81)
	}
}

func TestARowForEachScreen(t *testing.T) {
	want.Numbers(t, hebbkit.ReadTrials(awkward("row_per_screen.csv")).Behaviour(), "accuracy", 1e-12, 0.9, 0.85)
	text, err := os.ReadFile(awkward("row_per_screen.csv"))
	want.NoError(t, err)
	irregular := strings.Join(slices.Delete(strings.Split(string(text), "\n"), 3, 4), "\n")
	want.Error(t, hebbkit.ReadTrials(want.File(t, "a.csv", irregular)).Err(), "a row for each screen")

	accepted := regexp.MustCompile(`(?m)^(.*),1,[\d.]+,response\r?\n`)
	withOutcomes := accepted.ReplaceAllString(string(text), "$0$1,,,outcome\n")
	withOutcomes = regexp.MustCompile(`.*fixation\r?\n`).ReplaceAllString(withOutcomes, "")
	want.Error(t, hebbkit.ReadTrials(want.File(t, "a.csv", withOutcomes)).Err(), "a row for each screen")
}

func TestSomeoneWhoNeverAnswered(t *testing.T) {
	people := hebbkit.ReadTrials(awkward("never_answered.csv"))
	absent := hebbkit.Where(people.Behaviour(), "participant", "absent")
	for _, measure := range []string{"accuracy", "congruency", "relevant_slope", "irrelevant_slope", "factorised"} {
		want.Numbers(t, absent, measure, 0, math.NaN())
	}
	want.Numbers(t, people.Tests("accuracy"), "mean_a", 5e-5, 0.9583)
	blocked := hebbkit.Where(people.Trials(), "group", "blocked")
	want.Numbers(t, hebbkit.Summarise(blocked, "correct"), "mean", 5e-5, 0.9583)
	want.Numbers(t, hebbkit.Where(people.MissedTrials(), "participant", "absent"),
		"accuracy", 0, math.NaN(), math.NaN())
	networks := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Interleaved)...)
	if fits := networks.FitEach(people); fits.Nrow() != 6 {
		t.Errorf("fitted %v", fits)
	}
	if out, _ := runProgram(t, "never answered"); strings.Count(out, `"absent"`) != 1 {
		t.Errorf("the notice should name them once: %s", out)
	}
}

func TestGroupNamesInAnyCase(t *testing.T) {
	people := hebbkit.ReadTrials(awkward("groups_capitalised.csv"))
	want.Text(t, people.BlockedAndInterleaved().Behaviour(), "group", "blocked", "interleaved")
	want.Text(t, people.Groups("BLOCKED").Behaviour(), "group", "blocked")
	networks := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Blocked)...)
	tests := hebbkit.Compare(people, networks).Tests("accuracy")
	want.Text(t, tests, "contrast", "blocked - interleaved", "blocked - interleaved")
}

func TestFeaturesThatGiveTheLabelAway(t *testing.T) {
	for _, data := range []hebbkit.Dataset{
		{Features: awkward("features_with_label.csv"), Labels: awkward("labels.npy")},
		{Features: awkward("features_with_row_number.csv")},
	} {
		r := hebbkit.Continual(data.Disjoint(2), hebbkit.JointTraining, hebbkit.Hidden(32), hebbkit.Epochs(5))
		want.Numbers(t, r.Summary(), "accuracy", 3*math.Sqrt(0.25*0.75/120), 0.25)
		if width := len(data.Examples(1)[0]); width != 12 {
			t.Errorf("%s has %d features", data.Features, width)
		}
	}
}

func TestLabelsThatTheFontLacks(t *testing.T) {
	t.Setenv("HEBBKIT_FONT", "")
	dir := t.TempDir()
	bars := hebbkit.Plot(hebbkit.ReadCSV(awkward("cjk_groups.csv"))).Bars("group", "acc")
	want.Error(t, hebbkit.Save(filepath.Join(dir, "a.png"), bars), "HEBBKIT_FONT")
	want.Error(t, hebbkit.Save(filepath.Join(dir, "a.pdf"), bars), "HEBBKIT_FONT")
	want.NoError(t, hebbkit.Save(filepath.Join(dir, "a.svg"), bars))

	georgian := hebbkit.Plot(tableOf([]string{"group", "acc"}, []any{"ჯგუფი", 1})).Bars("group", "acc")
	want.Error(t, hebbkit.Save(filepath.Join(dir, "a.png"), georgian), "HEBBKIT_FONT")
	t.Setenv("HEBBKIT_FONT", want.File(t, "font.ttf", "no font"))
	want.Error(t, hebbkit.Save(filepath.Join(dir, "a.png"), georgian), "cannot be used")
	t.Setenv("HEBBKIT_FONT", want.File(t, "font.ttf", string(dejavusans.TTF)))
	want.NoError(t, hebbkit.Save(filepath.Join(dir, "a.png"), georgian))
	want.NoError(t, hebbkit.Save(filepath.Join(dir, "a.pdf"), georgian))
}

func TestTwelveLinesCanBeToldApart(t *testing.T) {
	lines := hebbkit.Plot(hebbkit.ReadCSV(awkward("twelve_colours.csv"))).Lines("x", "y")
	for style, c := range map[string]hebbkit.Chart{
		`stroke:#\w+;stroke-width:1.8`: lines.Colour("who"),
		`stroke-width:1.8[^"]*`:        lines.Dash("who"),
	} {
		svg, err := chart.Encode(c, ".svg")
		want.NoError(t, err)
		styles := regexp.MustCompile(style).FindAllString(string(svg), -1)
		if inLegend := slices.Compact(slices.Sorted(slices.Values(styles))); len(inLegend) != 12 {
			t.Errorf("%d styles: %q", len(inLegend), inLegend)
		}
	}
}
