package hebbkit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/version"
	"hebbkit.local/hebbkit/internal/want"
	"hebbkit.local/hebbkit/report"
)

func ExampleVersion() {
	release, _, _ := strings.Cut(hebbkit.Version(), "+")
	fmt.Println(release)
	// Output: 0.3.0
}

func ExampleSoftware() {
	fmt.Println(hebbkit.Software())
}

func TestSavedFilesNameTheVersionThatMadeThem(t *testing.T) {
	dir := t.TempDir()
	networks := hebbkit.Train(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Trials(100), hebbkit.Runs(3))
	want.NoError(t, hebbkit.Save(filepath.Join(dir, "networks.npz"), networks))
	want.NoError(t, report.Save(filepath.Join(dir, "report.html"), "Simulated", networks.Simulate(2)))
	for _, name := range []string{"figure.png", "figure.svg", "figure.pdf"} {
		want.NoError(t, hebbkit.Save(filepath.Join(dir, name), networks.PlotChoices()))
	}
	files, err := os.ReadDir(dir)
	want.NoError(t, err)
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(dir, file.Name()))
		want.NoError(t, err)
		if !strings.Contains(strings.ReplaceAll(string(content), "\x00", ""), version.Maker) { // NumPy's text is wide
			t.Errorf("%s does not name the version", file.Name())
		}
	}
}
