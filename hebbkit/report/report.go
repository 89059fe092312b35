package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/version"
	"hebbkit.local/hebbkit/internal/work"
)

//go:embed page.html
var layout string

// Save writes a page of plots and group tests to an .html file, making the
// folder if need be. Where the data cannot support an analysis, the page says
// why. A failure leaves any earlier file as it was.
func Save(path, title string, people *hebbkit.People) error {
	// The ending keeps a slip of the hand from replacing a file of data.
	if ending := strings.ToLower(filepath.Ext(path)); ending != ".html" && ending != ".htm" {
		return fmt.Errorf("the report's name must end in .html, and %q does not", path)
	}
	page, err := render(title, people)
	if err != nil {
		return err
	}
	if err := files.Write(path, page); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	work.Watch.Saved(path)
	return nil
}

func render(title string, people *hebbkit.People) ([]byte, error) {
	behaviour := people.Behaviour()
	if behaviour.Err != nil {
		return nil, behaviour.Err
	}
	if slices.Contains(behaviour.Names(), "experiment") {
		return nil, errors.New("a report covers one experiment: save one for each")
	}
	page, err := template.New("").Parse(layout)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{
		"Title":    title,
		"Sections": newExperiment(people, behaviour).sections(),
		"Maker":    version.Maker,
	})
	return out.Bytes(), err
}

type section struct {
	Heading, Text string
	Items         []item
}

// An item is a picture, a table, or a note in place of one.
type item struct {
	Note, Alt string
	Picture   template.URL
	Table     template.HTML
}

func note(format string, args ...any) item { return item{Note: fmt.Sprintf(format, args...)} }

// picture embeds an SVG as an image, in which a browser runs nothing.
func picture(alt string, figure hebbkit.Figure) item {
	svg, err := chart.Encode(figure, ".svg")
	if err != nil {
		return note("%s is not drawn: %v.", alt, err)
	}
	return item{Alt: alt, Picture: template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))}
}

// table relies on Render to escape every cell.
func table(df dataframe.DataFrame) item {
	markup, _, err := frame.Render(frame.Head(df, df.Nrow()))
	if err != nil {
		return note("The table is left out: %v.", err)
	}
	return item{Table: template.HTML(markup)}
}
