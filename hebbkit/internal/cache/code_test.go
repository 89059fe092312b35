package cache

import (
	"testing"
	"testing/fstest"
)

func TestTheVersionFollowsTheImports(t *testing.T) {
	source := fstest.MapFS{
		"sweep/run.go": {
			Data: []byte("package sweep\n\nimport (\n\tnet \"hebbkit.local/hebbkit/network\"\n)\n\n" +
				"var x = \"hebbkit.local/hebbkit/chart\"\n"),
		},
		"sweep/run_test.go": {Data: []byte("package sweep\n")},
		"network/net.go":    {Data: []byte("package network\n\nimport \"hebbkit.local/hebbkit/internal/vec\"\n")},
		"internal/vec/a.s":  {Data: []byte("RET\n")},
		"chart/chart.go":    {Data: []byte("package chart\n")},
	}
	for name, counts := range map[string]bool{
		"sweep/run.go":      true,
		"network/net.go":    true,
		"internal/vec/a.s":  true,
		"sweep/run_test.go": false,
		"chart/chart.go":    false,
	} {
		before, err := version(source, "sweep")
		source[name].Data = append(source[name].Data, "// edited\n"...)
		if after, _ := version(source, "sweep"); err != nil || (after != before) != counts {
			t.Errorf("an edit to %s: changed %v, error %v", name, after != before, err)
		}
	}
	delete(source, "internal/vec/a.s")
	if _, err := version(source, "sweep"); err == nil {
		t.Error("code that cannot be read must turn the cache off")
	}
}

func TestSmallWritesSeldomListTheFolder(t *testing.T) {
	s, due := Store{t.TempDir(), 1 << 30}, 0
	fetch(t, s, "a")
	for range 20_000 {
		if s.dueForEviction(entries(t, s)[0]) {
			due++
		}
	}
	if due > 50 { // about 5 are expected
		t.Errorf("%d listings in 20,000 writes", due)
	}
}
