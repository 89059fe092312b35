package cli

import (
	"strings"
	"testing"
)

func TestTrain(t *testing.T) {
	t.Setenv("HEBBKIT_CACHE", t.TempDir())
	train := func(flags string) (string, error) {
		var out strings.Builder
		root := rootCommand(nil)
		root.SetOut(&out)
		root.SetArgs(strings.Fields("train " + flags))
		err := root.Execute()
		return out.String(), err
	}
	out, err := train("--model hebbian --curriculum blocked --runs 2 --seed 1")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if err != nil || len(lines) != 3 || !strings.HasPrefix(lines[2], "hebbian,blocked,2,1,1,") ||
		lines[0] != "model,curriculum,run,accuracy_task1,accuracy_task2,expected_accuracy,cue_correlation,selective" {
		t.Errorf("error %v, output\n%s", err, out)
	}
	if sluggish, _ := train("--model Hebbian --runs 2 --alpha 0.9"); sluggish == out || sluggish == "" {
		t.Error("--alpha does nothing")
	}
	for flags, mention := range map[string]string{
		"--alpha 1.2":    "alpha",
		"--alpha NaN":    "NaN",
		"--runs 0":       "runs",
		"--model hebian": "hebian",
	} {
		if out, err := train(flags); out != "" || err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("%s gave %q and error %v", flags, out, err)
		}
	}
}
