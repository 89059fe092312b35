package hebbkit

import (
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/internal/frame"
)

// Unit names the unit of analysis: rows that agree in the given columns count
// once, by their mean, in charts, means and tests. With no columns, every row counts.
// The choice is kept in a column, unit_of_analysis.
//
// Without it the unit is the learner, if a column participant, subject, id or run names one.
func Unit(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	keys, err := frame.Columns(df, columns...)
	if err != nil {
		return frame.Failed(err)
	}
	units := make([]string, df.Nrow())
	if len(keys) > 0 {
		for _, rows := range frame.Split(frame.Rows(df.Nrow()), keys...) {
			name := fmt.Sprintf("%q", mapAll(keys, func(c frame.Column) string { return c.String(rows[0]) }))
			for _, row := range rows {
				units[row] = name
			}
		}
	}
	return df.Mutate(series.New(units, series.String, frame.UnitColumn))
}

// Summarise describes a column in each combination of the by columns: n, mean,
// sd, the mean's 95% interval from ci_low to ci_high, and the median. Missing
// values are left out. Where the rows come from several learners, it describes
// the learners' means, and n counts learners; see [Unit].
func Summarise(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, keys, groups, err := grouped(df, column, by)
	if err != nil {
		return frame.Failed(err)
	}
	units := frame.UnitsOf(df)
	table := frame.NewTable(append(slices.Clone(by), "n", "mean", "sd", "ci_low", "ci_high", "median")...)
	for _, rows := range groups {
		d := analysis.Describe(units.Sample(numbers, rows))
		table.Add(append(frame.Values(keys, rows[0]), d.N, d.Mean, d.SD, d.Low, d.High, d.Median)...)
	}
	return table.Frame()
}

// Average gives [Summarise]'s mean of every numeric or boolean column but the
// one that names the learners, in each combination of the by columns.
func Average(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	keys, err := frame.Columns(df, by...)
	if err != nil {
		return frame.Failed(err)
	}
	units, names := frame.UnitsOf(df), slices.Clone(by)
	var measures [][]float64
	for _, name := range df.Names() {
		if numbers, err := frame.Numbers(df, name); err == nil && name != "run" && name != units.Column && !slices.Contains(by, name) {
			names, measures = append(names, name), append(measures, numbers)
		}
	}
	table := frame.NewTable(names...)
	for _, rows := range frame.Split(frame.Rows(df.Nrow()), keys...) {
		values := frame.Values(keys, rows[0])
		for _, numbers := range measures {
			values = append(values, analysis.Describe(units.Sample(numbers, rows)).Mean)
		}
		table.Add(values...)
	}
	return table.Frame()
}

// Mean is [Summarise]'s mean of a column's [Numbers].
func Mean(df dataframe.DataFrame, column string) float64 {
	numbers := Numbers(df, column)
	return analysis.Describe(frame.UnitsOf(df).Sample(numbers, frame.Rows(len(numbers)))).Mean
}
