package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// cells runs a notebook in the real kernel. Each cell prints the time as it
// ends, so the gap between two cells is all that a user waits for.
func cells(b *bench) error {
	const (
		trivial = ``
		plot    = `hebbkit.Show(first.PlotLearningCurves())`
		results = 30 // declared between the start and the end of the notebook
	)
	var sources, kinds []string
	add := func(kind, declarations, body string) {
		// The number makes every cell a new program, which has to be linked.
		sources = append(sources, fmt.Sprintf("%s\n%%%%\n%s\nfmt.Println(%d, \"ended at\", time.Now().UnixMicro())", declarations, body, len(sources)))
		kinds = append(kinds, kind)
	}
	compare := func(where string) {
		for range 2 * b.repeats {
			add("trivial"+where, "", trivial)
			add("plot"+where, "", plot)
		}
	}
	add("", "", trivial)
	for range 2 * b.repeats {
		add("fresh", "", trivial)
	}
	add("", "var first = hebbkit.Train(hebbkit.Hebbian, hebbkit.Blocked)", plot)
	compare("start")
	later := "var people = hebbkit.Humans()\n"
	for i := range results {
		later += fmt.Sprintf("var sweep%d = hebbkit.Sweep(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Alpha(0, 0.9), hebbkit.Seed(%[1]d))\n", i)
		later += fmt.Sprintf("var study%d = hebbkit.Compare(people, sweep%[1]d)\n", i)
	}
	add("", later, "hebbkit.Show(sweep0.PlotRSA())")
	compare("end")

	ends, err := b.execute(sources)
	if err != nil {
		return err
	}
	median := func(kind string) float64 {
		var gaps []float64
		for i := 1; i < len(ends); i++ {
			if kinds[i] == kind {
				gaps = append(gaps, ends[i]-ends[i-1])
			}
		}
		slices.Sort(gaps)
		return gaps[len(gaps)/2]
	}
	fresh := median("fresh")
	header("Place in the notebook", "Trivial cell", "Plot cell", "Against that trivial cell", "Against a fresh kernel's, "+milliseconds(fresh))
	for _, where := range []string{"start", "end"} {
		trivial, plot := median("trivial"+where), median("plot"+where)
		ratio := func(to float64) string { return fmt.Sprintf("%s (%s)", times(plot/to), atMost(plot/to, 2, "×")) }
		row("At the "+where, milliseconds(trivial), milliseconds(plot), ratio(trivial), ratio(fresh))
	}
	return nil
}

// execute returns the time, in seconds, at which each cell says that it ended.
func (b *bench) execute(sources []string) ([]float64, error) {
	type object = map[string]any
	var cells []object
	for i, source := range sources {
		cells = append(cells, object{
			"cell_type": "code", "id": strconv.Itoa(i), "source": strings.TrimSpace(source),
			"metadata": object{}, "outputs": []any{}, "execution_count": nil,
		})
	}
	notebook, err := json.Marshal(object{"cells": cells, "metadata": object{}, "nbformat": 4, "nbformat_minor": 5})
	if err != nil {
		return nil, err
	}
	file := filepath.Join(b.dir, "cells.ipynb")
	if err := os.WriteFile(file, notebook, 0o600); err != nil {
		return nil, err
	}
	program, err := b.build("./hebbkit/cmd/hebbkit", "")
	if err != nil {
		return nil, err
	}
	cmd, err := b.cold(runtime.NumCPU(), program, "notebooks", file)
	if err != nil {
		return nil, err
	}
	if _, err := output(cmd); err != nil {
		return nil, err
	}
	if notebook, err = os.ReadFile(file); err != nil {
		return nil, err
	}
	var ends []float64
	for _, stamp := range regexp.MustCompile(`ended at (\d+)`).FindAllSubmatch(notebook, -1) {
		microseconds, err := strconv.ParseFloat(string(stamp[1]), 64)
		if err != nil {
			return nil, err
		}
		ends = append(ends, microseconds/1e6)
	}
	if len(ends) != len(sources) {
		return nil, fmt.Errorf("%d of %d cells printed their time", len(ends), len(sources))
	}
	return ends, nil
}
