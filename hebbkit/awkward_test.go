package hebbkit_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusans"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/chart"
)

// The files are invented, and shaped as users' own are.

func TestReactionTimesFromAwkwardTables(t *testing.T) {
	for _, name := range []string{"joined_other_order.csv", "thousands_point.csv"} {
		times := hebbkit.Where(hebbkit.ReadTrials(awkward(name)).ReactionTimes(), "phase", "test")
		wantNumbers(t, hebbkit.Where(times, "participant", "p2"), "rt", 1e-6, 1.045, 0.71, 0.81)
	}
}

func TestARowForEachScreen(t *testing.T) {
	wantNumbers(t, hebbkit.ReadTrials(awkward("row_per_screen.csv")).Behaviour(), "accuracy", 1e-12, 0.9, 0.85)
	text, err := os.ReadFile(awkward("row_per_screen.csv"))
	check(t, err)
	irregular := strings.Join(slices.Delete(strings.Split(string(text), "\n"), 3, 4), "\n")
	wantError(t, hebbkit.ReadTrials(fileOf(t, "a.csv", irregular)).Err(), "a row for each screen")

	withOutcomes := regexp.MustCompile(`(?m)^(.*),1,[\d.]+,response\r?\n`).ReplaceAllString(string(text), "$0$1,,,outcome\n")
	withOutcomes = regexp.MustCompile(`.*fixation\r?\n`).ReplaceAllString(withOutcomes, "")
	wantError(t, hebbkit.ReadTrials(fileOf(t, "a.csv", withOutcomes)).Err(), "a row for each screen")
}

func TestSomeoneWhoNeverAnswered(t *testing.T) {
	people := hebbkit.ReadTrials(awkward("never_answered.csv"))
	absent := hebbkit.Where(people.Behaviour(), "participant", "absent")
	for _, measure := range []string{"accuracy", "congruency", "relevant_slope", "irrelevant_slope", "factorised"} {
		wantNumbers(t, absent, measure, 0, math.NaN())
	}
	wantNumbers(t, people.Tests("accuracy"), "mean_a", 5e-5, 0.9583)
	wantNumbers(t, hebbkit.Summarise(hebbkit.Where(people.Trials(), "group", "blocked"), "correct"), "mean", 5e-5, 0.9583)
	wantNumbers(t, hebbkit.Where(people.MissedTrials(), "participant", "absent"), "accuracy", 0, math.NaN(), math.NaN())
	if fits := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Interleaved)...).FitEach(people); fits.Nrow() != 6 {
		t.Errorf("fitted %v", fits)
	}
	if out, _ := runProgram(t, "never answered"); strings.Count(out, `"absent"`) != 1 {
		t.Errorf("the notice should name them once: %s", out)
	}
}

func TestGroupNamesInAnyCase(t *testing.T) {
	people := hebbkit.ReadTrials(awkward("groups_capitalised.csv"))
	wantText(t, people.BlockedAndInterleaved().Behaviour(), "group", "blocked", "interleaved")
	wantText(t, people.Groups("BLOCKED").Behaviour(), "group", "blocked")
	networks := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Blocked)...)
	wantText(t, hebbkit.Compare(people, networks).Tests("accuracy"), "contrast", "blocked - interleaved", "blocked - interleaved")
}

func TestAwkwardFrames(t *testing.T) {
	for name, want := range map[string]string{
		"side_note.csv":       "id,score\n1,10\n2,20\n3,30\n4,40\n5,50\n6,60\n",
		"title_pairs.csv":     "a,b,c\n1,2,3\n4,5,6\n",
		"repeated_header.csv": "participant,rt\np1,0.5\np1,0.7\np2,0.6\np2,0.8\n",
		"ids_as_numbers.csv":  "participant,acc\n1.1,0.5\n1.10,0.9\n1.2,0.7\n",
	} {
		if got := asCSV(t, hebbkit.ReadCSV(awkward(name))); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
	answers := hebbkit.ReadCSV(awkward("true_false.csv"))
	wantNumbers(t, hebbkit.Average(answers, "subject"), "correct", 1e-12, 2.0/3, 0.5)
	wantText(t, hebbkit.Where(answers, "correct", false), "subject", "a", "b")
}

func TestOtherFilesOfTheSameKinds(t *testing.T) {
	const clean = "who,rt\na,870\nb,1330\nc,640\n"
	for _, text := range []string{
		"who;rt\na;870\nb;1.330\nc;640\n",
		"who,rt\na,870\nb,\"1,330\"\nc,640\n",
		"who,rt\na,870\n\ufeffRT,Who\n1330,b\nwho,rt\nc,640\n",
		"Study:,Pilot\nDate:,2024\n" + clean,
		"Study,Pilot\nRun by,Anna\n\n" + clean,
		"who,rt,,mean,946\na,870,,,\nb,1330,,,\nc,640,,,\n,,,sd,351\n",
		"who,rt,,\na,870,,late\nb,1330,,ill\nc,640,,\n",
		"Pilot\nwho,rt\na,870\nPilot\nwho,rt\nb,1330\nc,640\n",
		"who,rt,,\na,870,,check this one\nb,1330,,\nc,640,,\n",
	} {
		if df := hebbkit.ReadCSV(fileOf(t, "a.csv", text)); df.Err != nil || asCSV(t, df) != clean {
			t.Errorf("%q: got %v", text, df)
		}
	}
	for _, text := range []string{"left,right\nright,left\nleft,left\n", "a,b,c\n1,,\n2,,\n3,x,y\n", "x\n100\n1.125\n0.5\n"} {
		if df := hebbkit.ReadCSV(fileOf(t, "a.csv", text)); df.Err != nil || asCSV(t, df) != text {
			t.Errorf("%q: got %v", text, df)
		}
	}
	wantError(t, hebbkit.ReadCSV(fileOf(t, "a.csv", "who,rt\na,870\nwho,rt,age\nb,640,30\n")).Err, "row 3 is a second header")
	wantError(t, hebbkit.ReadCSV(fileOf(t, "a.csv", "who;rt\na;870\nb;1.331\n")).Err, "ambiguous")
	wantError(t, hebbkit.ReadCSV(fileOf(t, "a.csv", "who,age,rt\na,20,870\nwho,age,onset\nb,30,3\n")).Err, "row 3 is a second header")
}

func TestFeaturesThatGiveTheLabelAway(t *testing.T) {
	for _, data := range []hebbkit.Dataset{
		{Features: awkward("features_with_label.csv"), Labels: awkward("labels.npy")},
		{Features: awkward("features_with_row_number.csv")},
	} {
		r := hebbkit.Continual(data.Disjoint(2), hebbkit.JointTraining, hebbkit.Hidden(32), hebbkit.Epochs(5))
		wantNumbers(t, r.Summary(), "accuracy", 3*math.Sqrt(0.25*0.75/120), 0.25)
		if width := len(data.Examples(1)[0]); width != 12 {
			t.Errorf("%s has %d features", data.Features, width)
		}
	}
}

func TestLabelsThatTheFontLacks(t *testing.T) {
	t.Setenv("HEBBKIT_FONT", "")
	dir := t.TempDir()
	bars := hebbkit.Plot(hebbkit.ReadCSV(awkward("cjk_groups.csv"))).Bars("group", "acc")
	wantError(t, hebbkit.Save(filepath.Join(dir, "a.png"), bars), "HEBBKIT_FONT")
	wantError(t, hebbkit.Save(filepath.Join(dir, "a.pdf"), bars), "HEBBKIT_FONT")
	check(t, hebbkit.Save(filepath.Join(dir, "a.svg"), bars))

	georgian := hebbkit.Plot(tableOf([]string{"group", "acc"}, []any{"ჯგუფი", 1})).Bars("group", "acc")
	wantError(t, hebbkit.Save(filepath.Join(dir, "a.png"), georgian), "HEBBKIT_FONT")
	t.Setenv("HEBBKIT_FONT", fileOf(t, "font.ttf", "no font"))
	wantError(t, hebbkit.Save(filepath.Join(dir, "a.png"), georgian), "cannot be used")
	t.Setenv("HEBBKIT_FONT", fileOf(t, "font.ttf", string(dejavusans.TTF)))
	check(t, hebbkit.Save(filepath.Join(dir, "a.png"), georgian))
	check(t, hebbkit.Save(filepath.Join(dir, "a.pdf"), georgian))
}

func TestTwelveLinesCanBeToldApart(t *testing.T) {
	lines := hebbkit.Plot(hebbkit.ReadCSV(awkward("twelve_colours.csv"))).Lines("x", "y")
	for style, c := range map[string]hebbkit.Chart{`stroke:#\w+;stroke-width:1.8`: lines.Colour("who"), `stroke-width:1.8[^"]*`: lines.Dash("who")} {
		svg, err := chart.Encode(c, ".svg")
		check(t, err)
		if inLegend := slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(style).FindAllString(string(svg), -1)))); len(inLegend) != 12 {
			t.Errorf("%d styles: %q", len(inLegend), inLegend)
		}
	}
}
