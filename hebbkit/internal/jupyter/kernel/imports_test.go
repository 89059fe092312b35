package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAddImports(t *testing.T) {
	known := []string{"hebbkit.local/hebbkit", "hebbkit.local/hebbkit/chart"}
	for code, want := range map[string]string{
		`var x = 1`:                                             `package main`,
		`var x = hebbkit.Train()`:                               `package main; import "hebbkit.local/hebbkit"`,
		`var x = chart.New()`:                                   `package main; import "hebbkit.local/hebbkit/chart"`,
		`import chart "strings"; var x = chart.Cut`:             `package main`,
		`import "example.org/go-chart/v2"; var x = chart.New()`: `package main`,
	} {
		file := filepath.Join(t.TempDir(), "main.go")
		if err := os.WriteFile(file, []byte("package main\n"+code), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := addImports(file, known); err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(file)
		if first, rest, _ := strings.Cut(string(got), "\n"); err != nil || first != want || rest != code {
			t.Errorf("%s: got %q, %v; want it under %q", code, got, err, want)
		}
	}
}
