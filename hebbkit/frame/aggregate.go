package frame

import (
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/stats"
)

// Unit is hebbkit.Unit.
func Unit(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	keys, err := Columns(df, columns...)
	if err != nil {
		return Failed(err)
	}
	units := make([]string, df.Nrow())
	if len(keys) > 0 {
		for _, rows := range Split(Rows(df.Nrow()), keys...) {
			name := ""
			for _, key := range keys {
				name += strconv.Quote(key.String(rows[0]))
			}
			for _, row := range rows {
				units[row] = name
			}
		}
	}
	return df.Mutate(series.New(units, series.String, UnitColumn))
}

// Summarise is hebbkit.Summarise.
func (k Convention) Summarise(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, keys, groups, err := grouped(df, column, by)
	if err != nil {
		return Failed(err)
	}
	units := k.Units(df)
	table := NewTable(append(slices.Clone(by), "n", "mean", "sd", "ci_low", "ci_high", "median")...)
	for _, rows := range groups {
		d := stats.Describe(units.Sample(numbers, rows))
		table.Add(append(Values(keys, rows[0]), d.N, d.Mean, d.SD, d.Low, d.High, d.Median)...)
	}
	return table.Frame()
}

// Average is hebbkit.Average.
func (k Convention) Average(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	keys, err := Columns(df, by...)
	if err != nil {
		return Failed(err)
	}
	units, names := k.Units(df), slices.Clone(by)
	var measures [][]float64
	for _, name := range df.Names() {
		if numbers, err := Numbers(df, name); err == nil && !k.namesLearners(name) && !slices.Contains(by, name) {
			names, measures = append(names, name), append(measures, numbers)
		}
	}
	table := NewTable(names...)
	for _, rows := range Split(Rows(df.Nrow()), keys...) {
		values := Values(keys, rows[0])
		for _, numbers := range measures {
			values = append(values, stats.Describe(units.Sample(numbers, rows)).Mean)
		}
		table.Add(values...)
	}
	return table.Frame()
}
