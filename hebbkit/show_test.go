package hebbkit_test

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/want"

	"hebbkit.local/hebbkit"
)

var programs = map[string]func(){
	"in order": func() {
		r := hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, quick()...)
		hebbkit.Show("first", r.PlotChoices(), r.Summary())
		fmt.Println("last")
	},
	"unused failure": func() {
		_ = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Alpha(1.2))
		_ = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Trials(1e9))
		fmt.Println("fine")
	},
	"shown failure": func() { hebbkit.Show(hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Alpha(1.2))) },
	"averaged failure": func() {
		fmt.Println(hebbkit.Mean(hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Alpha(1.2)).Summary(),
			"selective"))
	},
	"never answered": func() {
		people := hebbkit.ReadTrials(awkward("never_answered.csv"))
		hebbkit.Show(people.Err(), people.Groups("blocked").Err())
	},
	"no people": func() {
		networks := hebbkit.Sweep(quick(hebbkit.Hebbian, hebbkit.Blocked, hebbkit.Interleaved)...)
		hebbkit.Show(hebbkit.Humans().Trials(), hebbkit.Humans().PlotSigmoids(),
			hebbkit.Compare(hebbkit.Humans(), networks))
	},
}

func TestShowOutsideANotebook(t *testing.T) {
	out, failed := runProgram(t, "in order")
	match := regexp.MustCompile(`(?s)^first\nPicture written to (\S+)\nmodel +curriculum.*\nlast\n$`).
		FindStringSubmatch(out)
	if failed || match == nil {
		t.Fatalf("got\n%s", out)
	}
	picture, err := os.ReadFile(match[1])
	if err == nil {
		_, err = png.Decode(bytes.NewReader(picture))
	}
	if err != nil {
		t.Error(err)
	}
}

func TestAFailedResultStopsOnlyTheCellThatUsesIt(t *testing.T) {
	if out, failed := runProgram(t, "unused failure"); failed || out != "fine\n" {
		t.Errorf("declaring gave %q", out)
	}
	for _, name := range []string{"shown failure", "averaged failure"} {
		if out, failed := runProgram(t, name); !failed || out != "hebbkit: alpha = 1.2: it must be from 0 to 1\n" {
			t.Errorf("%s gave %q", name, out)
		}
	}
}

func TestNetworksWorkWithoutTheHumanData(t *testing.T) {
	out, failed := runProgram(t, "no people", "HEBBKIT_DATA="+t.TempDir(), "HEBBKIT_OFFLINE=1")
	if failed || !strings.Contains(out, "HEBBKIT_OFFLINE") || !strings.Contains(out, "blocked - interleaved") ||
		strings.Count(out, "Picture") != 2 || strings.Contains(out, "\npeople") {
		t.Errorf("got\n%s", out)
	}
}

func TestSave(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder")
	for name, start := range map[string]string{"a.PNG": "\x89PNG", "a.svg": "<?xml", "a.pdf": "%PDF"} {
		path := filepath.Join(dir, name)
		if err := hebbkit.Save(path, hebbkit.PlotNetwork()); err != nil {
			t.Fatal(err)
		}
		want.Error(t, hebbkit.Save(path, hebbkit.PlotGating(3)), "task 1 or task 2")
		if content, _ := os.ReadFile(path); !bytes.HasPrefix(content, []byte(start)) {
			t.Errorf("%s is not intact", name)
		}
	}
	want.Error(t, hebbkit.Save(filepath.Join(dir, "a.jpg"), hebbkit.PlotNetwork()), ".png, .svg or .pdf")
	want.Error(t, hebbkit.Save(filepath.Join(dir, "a.png"), hebbkit.Conditions()), ".csv")
	want.Error(t, hebbkit.Save(filepath.Join(dir, "a.csv"), 3), "int")
}
