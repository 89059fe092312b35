package frame_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

func asCSV(t *testing.T, df dataframe.DataFrame) string {
	t.Helper()
	var text strings.Builder
	if err := hebbkit.WriteCSV(&text, df); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func awkward(name string) string { return filepath.Join("..", "testdata", "awkward", name) }
