package hebbkit

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/agent"
	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/display"
	"hebbkit.local/hebbkit/study"
)

// Show displays frames, figures, results and text, in order, as a cell does its
// last expression. A frame of more than 40 rows is shown by its first and last
// five, unless it comes straight from [Head]. Outside a notebook it prints tables
// as text, and writes each picture to a temporary file named on standard error.
//
// An item that carries an error ends the program, and so the cell, with that
// error. If the human data is not to be had, Show says how to get it and goes on.
func Show(items ...any) {
	for _, item := range items {
		report(show(item))
	}
}

func show(item any) error {
	if overview := study.Overview(item); overview != nil {
		Show(overview...)
		return nil
	}
	switch v := item.(type) {
	case *Table:
		return show(v.Frame())
	case dataframe.DataFrame:
		page, plain, err := frame.Render(v)
		if err != nil {
			return err
		}
		display.HTML(page, plain)
	case *Fits:
		Show(v.Summary(), v.PlotEstimates())
	case *Recovery:
		Show(agent.Overview(v)...)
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
	png, width, err := chart.Screen(figure)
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
	err = errors.Join(err, file.Close())
	if err == nil {
		fmt.Fprintln(os.Stderr, "Picture written to", file.Name())
	}
	return err
}

var noticed sync.Map

// report ends the program on an error. Missing public data earns one notice instead.
func report(err error) {
	switch {
	case err == nil:
	case study.Unavailable(err):
		if _, again := noticed.LoadOrStore(err.Error(), true); !again {
			Show(display.NotRun + err.Error())
		}
	case playing.Load(), display.InNotebook():
		panic(err) // the kernel finds the cell's line in the trace
	default:
		fmt.Fprintln(os.Stderr, "hebbkit:", err)
		os.Exit(1)
	}
}
