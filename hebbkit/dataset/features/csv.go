package features

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/table"
)

// readCSV is readFile for delimited text. Every column that is not a label or an
// index is a feature.
func readCSV(file io.Reader, labelNames string, wantFeatures, wantLabels bool) (features grid[float32], labels grid[string], err error) {
	rows, err := table.NewReader(file, table.Options{})
	if err != nil {
		return features, labels, err
	}
	header := slices.Clone(rows.Header)
	if labelNames == "" && !hasNames(header, wantFeatures) {
		rows.HeaderIsData()
		header = nil
	}
	var featureCols, labelCols []int
	if wantFeatures && wantLabels {
		if labelCols, err = labelColumns(header, labelNames); err != nil {
			return features, labels, err
		}
	}
	for col := range rows.Header {
		switch {
		case slices.Contains(labelCols, col), header != nil && isIndexName(header[col]):
		case !wantFeatures:
			labelCols = append(labelCols, col)
		case header == nil || wantLabels || !isLabelName(header[col]) || strings.EqualFold(header[col], "y"):
			featureCols = append(featureCols, col)
		}
	}
	features, labels = gridOf[float32](header, featureCols), gridOf[string](header, labelCols)
	for rows.Next() {
		for _, col := range featureCols {
			v, err := rows.Number(col)
			if err != nil {
				return features, labels, err
			}
			if !(math.Abs(v) <= math.MaxFloat32) {
				return features, labels, rows.Errorf(col, "a feature must be a finite number, not %s", table.Quote(rows.Text(col)))
			}
			features.cells = append(features.cells, float32(v))
		}
		for _, col := range labelCols {
			label := strings.Clone(rows.Text(col))
			if unlabelled(label) {
				return features, labels, rows.Errorf(col, "the label is missing")
			}
			if v, err := rows.Number(col); err == nil && !math.IsNaN(v) {
				label = strconv.FormatFloat(v, 'f', -1, 64) // 3.0 and 3 are one class
			}
			labels.cells = append(labels.cells, label)
		}
		features.rows++
		labels.rows++
		if len(features.cells)+len(labels.cells) > maxValues {
			return features, labels, fmt.Errorf("the table is over the limit of %d values", maxValues)
		}
	}
	if err = rows.Err(); err == nil && features.rows == 0 {
		err = errors.New("the table has no examples")
	}
	return features, labels, err
}

func gridOf[T any](header []string, cols []int) grid[T] {
	g := grid[T]{cols: len(cols)}
	for _, col := range cols {
		if header != nil {
			g.names = append(g.names, header[col])
		}
	}
	return g
}

// hasNames reports whether a table's first row is a header. A lone column of
// labels may be text, so there only a usual name makes it one.
func hasNames(first []string, ofFeatures bool) bool {
	if len(first) == 1 && !ofFeatures {
		return isLabelName(first[0])
	}
	counting := len(first) > 2 // pandas names unnamed columns 0, 1, 2…
	for i, cell := range first {
		_, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		if _, isAnswer := yesOrNo(cell); err != nil && !isAnswer && (!table.IsMissing(cell) || i == 0 && cell == "") {
			return true
		}
		counting = counting && cell == strconv.Itoa(i)
	}
	return counting
}

// isIndexName recognises row numbers and IDs, which would give away the class in a sorted file.
func isIndexName(name string) bool {
	return slices.Contains([]string{"", "unnamed: 0", "index", "id", "subject", "participant"}, strings.ToLower(name))
}

func labelColumns(header []string, names string) ([]int, error) {
	if header == nil {
		return nil, errors.New("the table has no column names, so add a first row that calls one column label, or give the labels a file of their own")
	}
	matching := func(match func(string) bool) (cols []int) {
		for col, name := range header {
			if match(name) {
				cols = append(cols, col)
			}
		}
		return cols
	}
	shown := header
	if len(header) > 12 {
		shown = slices.Concat(header[:6], []string{"…"}, header[len(header)-6:])
	}
	if names == "" {
		cols := matching(isLabelName)
		if len(cols) > 1 { // beside a label, y is a coordinate
			cols = slices.DeleteFunc(cols, func(col int) bool { return strings.EqualFold(header[col], "y") })
		}
		if len(cols) != 1 {
			return nil, fmt.Errorf("cannot tell which column holds the labels, among %q; name it", shown)
		}
		return cols, nil
	}
	var cols []int
	for want := range strings.SplitSeq(names, ",") {
		found := matching(func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(want)) })
		if len(found) != 1 {
			return nil, fmt.Errorf("%d columns are called %q, among %q", len(found), strings.TrimSpace(want), shown)
		}
		cols = append(cols, found[0])
	}
	return cols, nil
}
