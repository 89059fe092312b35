package e2e

import (
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestExportedPages(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "a site")
	mustRun(t, repository, command, "notebooks", "--html", dir)

	t.Run("link the course in order", func(t *testing.T) {
		index, previous := read(t, filepath.Join(dir, "index.html")), "index.html"
		for _, name := range suite(t) {
			page := strings.NewReplacer("notebooks/", "", "/", "-", ".ipynb", ".html").Replace(name)
			wantContains(t, index, `href="`+page+`"`)
			wantContains(t, read(t, filepath.Join(dir, page)), `href="index.html"`, `href="`+previous+`"`)
			previous = page
		}
	})

	t.Run("have no dead link, and load nothing from the network", func(t *testing.T) {
		pages, err := filepath.Glob(filepath.Join(dir, "*.html"))
		check(t, err)
		for _, page := range pages {
			for _, link := range regexp.MustCompile(`<(a|img|script|link) [^>]*?(?:href|src)="([^"]*)"`).
				FindAllStringSubmatch(read(t, page), -1) {
				if !leadsSomewhere(page, link[1], html.UnescapeString(link[2])) {
					t.Errorf("%s: %.200s", filepath.Base(page), link[0])
				}
			}
		}
	})

	t.Run("show formulas, and follow a dark theme", func(t *testing.T) {
		b := openPage(t, (&url.URL{Scheme: "file", Path: filepath.Join(dir, "papers-01-forgetting.html")}).String())
		b.waitFor(`document.querySelector(".MathJax_Display .mfrac") && !document.body.innerText.includes("\\mathbf")`)
		const isDark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`
		for scheme, dark := range map[string]bool{"light": false, "dark": true} {
			b.prefer(scheme)
			if b.holds(isDark) != dark {
				t.Errorf("the page does not follow a %s theme", scheme)
			}
			b.keepPicture(scheme)
		}
	})
}

func leadsSomewhere(page, tag, link string) bool {
	address, err := url.Parse(link)
	switch {
	case err != nil:
		return strings.HasPrefix(link, "data:")
	case address.Scheme != "":
		return tag == "a" || address.Scheme == "data"
	case address.Path != "":
		page = filepath.Join(filepath.Dir(page), address.Path)
	}
	target, err := os.ReadFile(page)
	hasID := func(id string) bool { return strings.Contains(string(target), `id="`+id+`"`) }
	return err == nil && (address.Fragment == "" || hasID(address.Fragment) || hasID(address.EscapedFragment()))
}
