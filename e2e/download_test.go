package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
)

const downloadProbe = `package probe

import (
	"fmt"
	"time"

	"hebbkit.local/hebbkit/internal/fetch"
)

func Download(url string) {
	data, err := fetch.Get(url, time.Minute, nil)
	fmt.Printf("%q %v\n", data, err)
}
`

func TestCellsDownloadWithoutLinkingHTTP(t *testing.T) {
	t.Parallel()
	files := http.NewServeMux()
	files.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("a\x00\xffb\n")) })
	server := httptest.NewServer(files)
	defer server.Close()

	checkout := newCheckout(t)
	write(t, filepath.Join(checkout, "hebbkit", "probe", "download.go"), downloadProbe)
	file := filepath.Join(checkout, "notebooks", "download.ipynb")
	write(t, file, notebookOf(
		fmt.Sprintf("var people = hebbkit.Humans()\n%%%%\nprobe.Download(%q)", server.URL+"/file"),
		fmt.Sprintf("%%%%\nprobe.Download(%q)", server.URL+"/absent"),
		"%%\nself, err := os.ReadFile(os.Args[0])\n"+
			"fmt.Println(regexp.MustCompile(`net/http[.]init`).Match(self), err)"))
	mustRun(t, checkout, command, "notebooks", file)
	wantOutputs(t, file, `"a\x00\xffb\n" <nil>`+"\n", `"" the server answered 404 Not Found`+"\n", "false <nil>\n")
}
