package features

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// readTable is readFile for a table. Every column that is not a label, an ID or an index is a feature.
func readTable(path string, r request) (s sample, err error) {
	sheet, err := readSheet(path, r)
	if err != nil {
		return s, err
	}
	if sheet.Rows() == 0 {
		return s, sheet.ErrorInFile(errors.New("the table has no examples"))
	}
	var featureColumns, labelColumns []int
	if r.features && r.labels {
		labelColumns, err = findLabels(sheet, r.labelNames)
		if err != nil {
			return s, sheet.ErrorInFile(err)
		}
	}
	for column, name := range sheet.Names {
		switch {
		case slices.Contains(labelColumns, column), isIndexName(name):
		case frame.NamesPeople(name):
			s.ids = append(s.ids, strconv.Quote(name))
		case !r.features:
			labelColumns = append(labelColumns, column)
		case r.labels || !isLabelName(name) || strings.EqualFold(name, "y"):
			featureColumns = append(featureColumns, column)
		}
	}
	s.features, err = featuresIn(sheet, featureColumns)
	if err != nil {
		return s, err
	}
	s.labels, err = labelsIn(sheet, labelColumns)
	return s, err
}

// readSheet keeps labels as they are written, so that a class called none is not missing.
// A file of labels may be all words, so its first row is a header only if it could not be labels.
func readSheet(path string, r request) (frame.Sheet, error) {
	sheet, err := frame.Read([]string{path}, table.Format{}, func(name string) bool {
		named := func(want string) bool { return strings.EqualFold(name, strings.TrimSpace(want)) }
		isUsual := isLabelName(name) && !strings.EqualFold(name, "y") // That may be a coordinate.
		return r.labels && (isUsual || slices.ContainsFunc(strings.Split(r.labelNames, ","), named))
	})
	if err != nil || r.features || !sheet.HasHeader() {
		return sheet, err
	}
	isName := func(name string) bool {
		_, isAnswer := yesOrNo(name)
		return len(sheet.Names) > 1 && !isAnswer || isLabelName(name)
	}
	if slices.ContainsFunc(sheet.Names, isName) {
		return sheet, nil
	}
	return frame.Read([]string{path}, table.Format{NoHeader: true}, nil)
}

// isIndexName recognises row numbers, which would give away the class in a sorted file.
func isIndexName(name string) bool {
	return slices.Contains([]string{"", "unnamed: 0", "index"}, strings.ToLower(name))
}

// findLabels returns the columns that are named, with commas between, or else the one with a usual name.
func findLabels(sheet frame.Sheet, names string) ([]int, error) {
	if !sheet.HasHeader() {
		return nil, errors.New("the table has no column names, so add a first row that calls one column label, " +
			"or give the labels a file of their own")
	}
	header := sheet.Names
	matching := func(match func(name string) bool) []int {
		return slices.DeleteFunc(frame.Rows(len(header)), func(column int) bool { return !match(header[column]) })
	}
	shown := header
	if len(header) > 12 {
		shown = slices.Concat(header[:6], []string{"…"}, header[len(header)-6:])
	}
	if names == "" {
		columns := matching(isLabelName)
		if len(columns) > 1 { // Beside a label, y is a coordinate.
			columns = matching(func(name string) bool { return isLabelName(name) && !strings.EqualFold(name, "y") })
		}
		if len(columns) != 1 {
			return nil, fmt.Errorf("cannot tell which column holds the labels, among %q; name it", shown)
		}
		return columns, nil
	}
	var columns []int
	for want := range strings.SplitSeq(names, ",") {
		want = strings.TrimSpace(want)
		found := matching(func(name string) bool { return strings.EqualFold(name, want) })
		if len(found) != 1 {
			return nil, fmt.Errorf("%d columns are called %q, among %q", len(found), want, shown)
		}
		columns = append(columns, found[0])
	}
	return columns, nil
}

func gridOf[T any](sheet frame.Sheet, columns []int) grid[T] {
	g := grid[T]{rows: sheet.Rows(), cols: len(columns), cells: memory.Make[T](sheet.Rows() * len(columns))}
	if sheet.HasHeader() {
		g.names = frame.At(sheet.Names, columns)
	}
	return g
}

// featuresIn gives each core a run of neighbouring columns, which share the cache's lines in every row.
func featuresIn(sheet frame.Sheet, columns []int) (grid[float32], error) {
	const run = 16
	g := gridOf[float32](sheet, columns)
	_, err := work.Parallel((g.cols+run-1)/run, func(i int) (done struct{}, err error) {
		var own [][]float64
		for _, column := range columns[i*run : min((i+1)*run, g.cols)] {
			numbers, err := finiteNumbers(sheet, column)
			if err != nil {
				return done, err
			}
			own = append(own, numbers)
		}
		for row := range g.rows {
			for j, numbers := range own {
				g.cells[row*g.cols+i*run+j] = float32(numbers[row])
			}
		}
		return done, nil
	})
	return g, err
}

func finiteNumbers(sheet frame.Sheet, column int) ([]float64, error) {
	c, name := sheet.Column(column), sheet.Names[column]
	if c.Boolean() {
		c.Text = work.Each(c.Text, strings.NewReplacer("true", "1", "false", "0").Replace)
	}
	if !c.Numeric() {
		numbers, row, err := table.Numbers(c.Text, "")
		if err != nil {
			return nil, sheet.ErrorAt(row, name, err)
		}
		c.Numbers = numbers
	}
	for row, v := range c.Numbers {
		if !(math.Abs(v) <= math.MaxFloat32) {
			return nil, sheet.ErrorAt(row, name, errors.New("a feature must be a finite number, and not missing"))
		}
	}
	return c.Numbers, nil
}

func labelsIn(sheet frame.Sheet, columns []int) (grid[string], error) {
	g := gridOf[string](sheet, columns)
	for i, column := range columns {
		levels, of := sheet.Levels(column)
		for level, label := range levels {
			if unlabelled(label) {
				row := slices.Index(of, int32(level))
				return g, sheet.ErrorAt(row, sheet.Names[column], errors.New("the label is missing"))
			}
			levels[level] = plainLabel(label)
		}
		for row, level := range of {
			g.cells[row*g.cols+i] = levels[level]
		}
	}
	return g, nil
}

// plainLabel spells a number in one way, so that 3.0 and 3 are one class.
func plainLabel(label string) string {
	label = strings.TrimSpace(label)
	if v, isNumber := table.ParseNumber(label); isNumber {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strings.Clone(label)
}
