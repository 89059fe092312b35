package study

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/picture"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/sweep"
	"hebbkit.local/hebbkit/task"
)

// Trees is hebbkit.Trees.
var Trees = sweep.Stimuli{Name: "trees", Load: dataset.Trees}

// Pictures is hebbkit.Pictures.
func Pictures(folder string) sweep.Stimuli {
	shown, err := dataset.Pictures(folder)
	return sweep.Shown(filepath.Base(folder), shown, err)
}

// Vectors is hebbkit.Vectors.
func Vectors(name string, df dataframe.DataFrame, inputs ...string) sweep.Stimuli {
	shown, err := vectorsIn(df, inputs)
	return sweep.Shown(name, shown, err)
}

func vectorsIn(df dataframe.DataFrame, inputs []string) (*task.Stimuli, error) {
	own := func(name string) string {
		at := slices.IndexFunc(df.Names(), func(n string) bool { return strings.EqualFold(n, name) })
		if at >= 0 && !slices.Contains(df.Names(), name) {
			return df.Names()[at]
		}
		return name
	}
	x, y, phase := own("x"), own("y"), own("phase")
	for _, other := range []string{"split", "set", "part", "subset"} {
		if !slices.Contains(df.Names(), phase) && !slices.Contains(inputs, own(other)) {
			phase = own(other)
		}
	}
	if len(inputs) == 0 {
		all, err := frame.Columns(df, work.Without(df.Names(), x, y, phase, own("exemplar"))...)
		if err != nil {
			return nil, err
		}
		inputs = inputColumns(all)
		if inputs == nil {
			return nil, fmt.Errorf("there is no column of numbers beside %s and %s", x, y)
		}
	}
	var columns [][]float64
	for _, name := range slices.Concat([]string{x, y}, inputs) {
		numbers, err := frame.Numbers(df, name)
		if err != nil {
			return nil, err
		}
		if row := slices.IndexFunc(numbers, func(v float64) bool { return !(math.Abs(v) < 1e100) }); row >= 0 {
			return nil, fmt.Errorf("row %d: %s is missing or out of range", row+1, name)
		}
		columns = append(columns, numbers)
	}
	values := make([][]float64, df.Nrow())
	for row := range values {
		for _, c := range columns[2:] {
			values[row] = append(values[row], c[row])
		}
	}
	heldOut, err := heldOutIn(df, phase)
	if err != nil {
		return nil, err
	}
	return dataset.Stimuli(columns[0], columns[1], values, heldOut)
}

var bookkeeping = strings.Fields("reward answer correct label class category task trial rep repeat repetition " +
	"instance sample seed id index stimulus")

// inputColumns leaves out labels, and a column that numbers the rows. A column
// of numbers with a stray word stays, so that it is reported.
func inputColumns(all []frame.Column) (names []string) {
	var left []string
	for _, c := range all {
		counts := c.Numeric() && len(c.Numbers) > 2
		for row := 1; counts && row < len(c.Numbers); row++ {
			counts = c.Numbers[row] == c.Numbers[0]+float64(row)
		}
		if counts || slices.Contains(bookkeeping, strings.ToLower(c.Name)) ||
			!c.Numeric() && !c.Boolean() && !slices.ContainsFunc(c.Text, table.IsNumber) {
			left = append(left, c.Name)
		} else {
			names = append(names, c.Name)
		}
	}
	if left != nil {
		work.Watch.Notice("Left out of the stimuli, as labels or row numbers: " + strings.Join(left, ", ") + ".")
	}
	return names
}

// heldOutIn is nil if the frame has no such column.
func heldOutIn(df dataframe.DataFrame, phase string) (heldOut []bool, err error) {
	if !slices.Contains(df.Names(), phase) {
		return nil, nil
	}
	column, _ := frame.Columns(df, phase) // it is there
	for row, word := range column[0].Strings() {
		part := picture.PartNamed(word)
		if part == picture.Unmarked {
			return nil, fmt.Errorf("row %d: %s is %q, not train or test", row+1, phase, word)
		}
		heldOut = append(heldOut, part > picture.Training)
	}
	return heldOut, nil
}

// PlotStimuli is hebbkit.PlotStimuli.
func PlotStimuli(settings ...sweep.Setting) chart.Chart {
	p, err := onePlan(settings)
	if err == nil && p.Network.Shown().Side == 0 {
		err = fmt.Errorf("the stimuli %q are no pictures", p.Stimuli)
	}
	if err != nil {
		return Plot(frame.Failed(err))
	}
	s := p.Network.Shown()
	pixels := frame.NewTable("x", "y", "intensity")
	size, channels, drawn := 0.9/float64(s.Side), s.Width()/(s.Side*s.Side), -1
	for _, e := range s.Exemplars[:s.Trained()] {
		if e.Stimulus == drawn {
			continue
		}
		drawn = e.Stimulus
		c := p.Network.Design.At(drawn)
		for pixel := range s.Side * s.Side {
			right, up := float64(pixel%s.Side)-float64(s.Side-1)/2, float64(pixel/s.Side)-float64(s.Side-1)/2
			if p.Network.Stimuli != nil { // a picture's first row is its top
				up = -up
			}
			pixels.Add(float64(c.X)+size*right, float64(c.Y)+size*up, stats.Mean(e.Values[pixel*channels:][:channels]))
		}
	}
	c := Plot(pixels.Frame()).Heatmap("x", "y", "intensity").Grey()
	if p.Network.Stimuli == nil {
		return c.ValueRange(0, 1)
	}
	return c
}
