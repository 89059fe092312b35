package hebbkit

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/internal/frame"
)

// Show displays frames, figures, results and text, in order. A frame of more
// than 40 rows is shown by its first few. Outside a notebook it prints tables
// as text, and writes each picture to a temporary file whose name it prints.
//
// An item that carries an error ends the program, and so the cell, with that
// error. If the human data is not to be had, Show says how to get it and goes on.
func Show(items ...any) {
	for _, item := range items {
		report(show(item))
	}
}

// An overviewer is a result that knows what to show of itself.
type overviewer interface{ overview() []any }

func show(item any) error {
	const maxRows = 40
	switch v := item.(type) {
	case overviewer:
		Show(v.overview()...)
	case *Table:
		return show(v.Frame())
	case dataframe.DataFrame:
		page, plain, err := frame.Render(v, maxRows)
		if err != nil {
			return err
		}
		display.HTML(page, plain)
	case Figure:
		return showFigure(v)
	case chart.Drawer:
		return showFigure(chart.Custom(v))
	case error:
		return v
	case nil:
	default:
		if reflect.TypeOf(v).Kind() == reflect.Func {
			return errors.New("cannot show a function: add () to call it")
		}
		text := fmt.Sprint(v)
		display.HTML(`<p style="white-space:pre-wrap">`+frame.Escape(text)+"</p>", text)
	}
	return nil
}

func showFigure(figure Figure) error {
	png, width, err := picture(figure)
	if err != nil {
		return err
	}
	if display.InNotebook() {
		display.PNG(png, width, "figure")
		return nil
	}
	file, err := os.CreateTemp("", "hebbkit-*.png")
	if err != nil {
		return err
	}
	_, err = file.Write(png)
	if err = errors.Join(err, file.Close()); err == nil {
		fmt.Println("Picture written to", file.Name())
	}
	return err
}

var noticed sync.Map

// report ends the program on an error. Missing public data earns one notice instead.
func report(err error) {
	switch {
	case err == nil:
	case unavailable(err):
		if _, again := noticed.LoadOrStore(err.Error(), true); !again {
			Show(display.NotRun + err.Error())
		}
	case playing.Load():
		panic(err)
	default:
		fmt.Fprintln(os.Stderr, "hebbkit:", err)
		os.Exit(1)
	}
}

// mention tells a notebook's reader that public data is missing from a table or
// plot that goes on without it.
func mention(absent error) {
	if display.InNotebook() {
		report(absent)
	}
}

// notify tells the user what was done with their data, without touching a command's output.
func notify(text string) {
	if display.InNotebook() {
		Show(text)
	} else {
		fmt.Fprintln(os.Stderr, "hebbkit:", text)
	}
}

func (r *Result) overview() []any {
	planned, err := r.planned()
	if err != nil {
		return []any{err}
	}
	return []any{Average(r.Summary(), append(planned.labelColumns(), planned.shown...)...)}
}

func (p *People) overview() []any {
	r, err := p.study().learners()
	if err != nil {
		return []any{err}
	}
	return []any{Label(Summarise(p.Behaviour(), "accuracy", r.labelColumns()...), "measure", "accuracy")}
}

func (s *Study) overview() []any {
	r, err := s.learners()
	if err != nil {
		return []any{err}
	}
	table := Label(Summarise(s.Behaviour(), "accuracy", r.labelColumns()...), "measure", "accuracy")
	if r.comparable(r.group) {
		table = s.Tests("accuracy")
	}
	return []any{s.PlotMeasure("accuracy"), table}
}
