package study_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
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

func rankedValue(t *testing.T, df dataframe.DataFrame, learner, column string) float64 {
	t.Helper()
	if df.Err != nil {
		t.Fatal(df.Err)
	}
	return hebbkit.Mean(hebbkit.Where(df, "learner", learner), column)
}

func folderOf(t *testing.T, namesAndContents ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(namesAndContents); i += 2 {
		want.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, namesAndContents[i])), 0o700))
		want.NoError(t, os.WriteFile(filepath.Join(dir, namesAndContents[i]), []byte(namesAndContents[i+1]), 0o600))
	}
	return dir
}

func quick(settings ...hebbkit.Setting) []hebbkit.Setting {
	return append(settings, hebbkit.Runs(3), hebbkit.Trials(400))
}
