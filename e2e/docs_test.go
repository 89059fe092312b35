package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func pages(t *testing.T) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(repository), "docs/*.md")
	check(t, err)
	return append(names, "README.md")
}

// samplesIn returns a page's blocks of Go, and then as one cell the calls in the last column of its tables.
func samplesIn(page string) (cells []string) {
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(page, -1) {
		cells = append(cells, block[1])
	}
	var calls strings.Builder
	for _, column := range regexp.MustCompile("(?m)\\| (`hebbkit\\.[^|]*) \\|$").FindAllStringSubmatch(page, -1) {
		for _, call := range regexp.MustCompile("`(hebbkit\\.\\w+\\(.*?)`").FindAllStringSubmatch(column[1], -1) {
			fmt.Fprintf(&calls, "hebbkit.Show(%s)\n", call[1])
		}
	}
	if calls.Len() > 0 {
		cells = append(cells, calls.String())
	}
	return cells
}

// writeOwnFiles stands in for the files that the pages ask a reader to bring.
func writeOwnFiles(t *testing.T, dir string) {
	faces := "width,shade,smiling,hat\n"
	for i := range 40 {
		faces += fmt.Sprintf("%d,%d,%d,%d\n", i%2*10+i%7, i/2%2*10+i%5, i%2, i/2%2)
		picture := image.NewGray(image.Rect(0, 0, 8, 8))
		picture.Pix[i] = 255
		var content bytes.Buffer
		check(t, png.Encode(&content, picture))
		write(t, filepath.Join(dir, []string{"birds", "moths"}[i%2], fmt.Sprint("kind", i/20), fmt.Sprint(i, ".png")),
			content.Bytes())
	}
	write(t, filepath.Join(dir, "faces.csv"), faces)
}

func TestEveryGoSampleInTheDocsRuns(t *testing.T) {
	t.Parallel()
	for _, name := range pages(t) {
		cells := samplesIn(read(t, filepath.Join(repository, name)))
		if cells == nil {
			continue
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(besideShippedData(t), "notebooks", "samples.ipynb")
			write(t, file, notebookOf(cells...))
			writeOwnFiles(t, filepath.Dir(file))
			out, err := run(repository, command, "notebooks", file)
			skipIfHumansMissing(t, out)
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			if len(outputsOf(t, file)) == 0 {
				t.Error("the samples show nothing")
			}
		})
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link, punctuation := regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)]+))?\)`), regexp.MustCompile(`[^\pL\pN \n#-]`)
	for _, name := range append(append(pages(t), suite(t)...),
		"notebooks/README.md", "data/README.md", "CHANGELOG.md") {
		for _, to := range link.FindAllStringSubmatch(read(t, filepath.Join(repository, name)), -1) {
			target := filepath.Join(repository, filepath.Dir(name), to[1])
			if to[1] == "" {
				target = filepath.Join(repository, name)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if to[2] != "" && !strings.Contains(
				strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(read(t, target)), ""), " ", "-"),
				"#-"+to[2]+"\n",
			) {
				t.Errorf("%s: no heading for %s", name, to[0])
			}
		}
	}
}
