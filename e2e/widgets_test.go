package e2e

import (
	"path/filepath"
	"testing"
)

func TestGoNBsOwnWidgetsWorkThroughTheFrontInJupyterLab(t *testing.T) {
	t.Parallel()
	checkout := newCheckout(t)
	write(
		t,
		filepath.Join(checkout, "widget.ipynb"),
		notebookOf("clicks := widgets.Button(\"Press me\").Done().Listen()\nfmt.Println(\"ready\")\n<-clicks.C\n"+
			"fmt.Println(\"pressed\")"),
	)
	b := openInLab(t, checkout, "widget.ipynb")
	b.start("notebook:run-cell")
	b.waitFor(
		`(document.querySelector(".jp-OutputArea-output button")?.click(), ` +
			`[...document.querySelectorAll(".jp-OutputArea-output")].some(o => o.textContent.includes("pressed")))`,
	)
}
