package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/stats"
)

// Unit is hebbkit.Unit.
func Unit(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	keys, groups, err := groupBy(df, columns...)
	if err != nil {
		return Failed(err)
	}
	names, units := make([]string, groups.count), make([]element[string], df.Nrow())
	for _, key := range gather(keys, groups.firsts()) {
		for group, c := 0, unpack(key); group < groups.count; group++ {
			names[group] += strconv.Quote(c.String(group))
		}
	}
	for row, group := range groups.of {
		units[row].value = names[group]
	}
	return with(df, newSeries(UnitColumn, series.String, units))
}

// Summarise is hebbkit.Summarise.
func (k Convention) Summarise(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, err := Numbers(df, column)
	if err != nil {
		return Failed(err)
	}
	units := k.Units(df)
	return byGroup(df, by, []string{"n", "mean", "sd", "ci_low", "ci_high", "median"}, func(rows []int, add func(...any)) error {
		d := stats.Describe(units.Sample(numbers, rows))
		add(d.N, d.Mean, d.SD, d.Low, d.High, d.Median)
		return nil
	})
}

// Average is hebbkit.Average.
func (k Convention) Average(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	names := slices.DeleteFunc(otherThan(df.Names(), by...), func(name string) bool {
		s, _ := find(df, name)
		return k.namesLearners(name) || s[0].Type() == series.String
	})
	measures := eachColumn(df.Nrow(), names, func(name string) []float64 {
		numbers, _ := Numbers(df, name) // it holds no text
		return numbers
	})
	units := k.Units(df)
	return byGroup(df, by, names, func(rows []int, add func(...any)) error {
		add(eachColumn(len(rows), measures, func(numbers []float64) any { return stats.Mean(units.Sample(numbers, rows)) })...)
		return nil
	})
}

// Count is hebbkit.Count.
func Count(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	keys, groups, err := groupBy(df, by...)
	if err = cmp.Or(err, checkNames(append(slices.Clone(by), "n"))); err != nil {
		return Failed(err)
	}
	counts := make([]element[int], max(groups.count, 1-len(by)))
	for _, group := range groups.of {
		counts[group].value++
	}
	return assemble(append(gather(keys, groups.firsts()), newSeries("n", series.Int, counts)))
}

var summaryCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^\\s*(\\w[\\w.]*)\\s*\\(\\s*(`[^`]+`|[^()]*[^()\\s])\\s*\\)\\s*(?:,|$)")
})

// Aggregate is hebbkit.Aggregate.
func (k Convention) Aggregate(df dataframe.DataFrame, summaries string, by ...string) dataframe.DataFrame {
	var names, columns []string
	var compute []func(*sample) any
	numbers := map[string][]float64{}
	for rest := summaries; strings.TrimSpace(rest) != "" || names == nil; {
		call := summaryCall().FindStringSubmatch(rest)
		if call == nil {
			return Failed(cmp.Or(df.Err, fmt.Errorf(`cannot read %q as a summary; write them as in "mean(rt), q90(rt)"`, strings.TrimSpace(rest))))
		}
		column := strings.Trim(call[2], "`")
		summary, err := summaryNamed(strings.ToLower(call[1]))
		if err == nil && numbers[column] == nil {
			numbers[column], err = Numbers(df, column)
		}
		if err != nil {
			return Failed(err)
		}
		names, columns, compute, rest = append(names, call[1]+"_"+column), append(columns, column), append(compute, summary), rest[len(call[0]):]
	}
	units := k.Units(df)
	return byGroup(df, by, names, func(rows []int, add func(...any)) error {
		samples, values := map[string]*sample{}, make([]any, len(names))
		for i, column := range columns {
			if samples[column] == nil {
				independent := units.Sample(numbers[column], rows)
				samples[column] = &sample{sync.OnceValue(func() stats.Description { return stats.Describe(independent) }), independent, numbers[column], rows}
			}
			values[i] = compute[i](samples[column])
		}
		add(values...)
		return nil
	})
}

type sample struct {
	described            func() stats.Description
	independent, numbers []float64
	rows                 []int
}

func summaryNamed(name string) (func(*sample) any, error) {
	if percent, err := strconv.ParseFloat(strings.TrimPrefix(name, "q"), 64); err == nil && name[0] == 'q' && percent <= 100 {
		return func(s *sample) any { return stats.Quantiles(s.independent, percent/100)[0] }, nil
	}
	summary := map[string]func(*sample) any{
		"n": func(s *sample) any { return s.described().N }, "mean": func(s *sample) any { return s.described().Mean },
		"sd": func(s *sample) any { return s.described().SD }, "sem": func(s *sample) any { return s.described().SEM },
		"min":    func(s *sample) any { return stats.Quantiles(At(s.numbers, s.rows), 0)[0] },
		"max":    func(s *sample) any { return stats.Quantiles(At(s.numbers, s.rows), 1)[0] },
		"median": func(s *sample) any { return s.described().Median },
		"sum":    func(s *sample) any { return floats.Sum(slices.DeleteFunc(At(s.numbers, s.rows), math.IsNaN)) },
	}[name]
	if summary == nil {
		return nil, fmt.Errorf("no summary %q; there are n, mean, sd, sem, median, min, max, sum and q0 to q100", name)
	}
	return summary, nil
}

// Describe is hebbkit.Describe.
func Describe(df dataframe.DataFrame) dataframe.DataFrame {
	if df.Ncol() == 0 {
		return Failed(cmp.Or(df.Err, errors.New("the frame has no columns")))
	}
	table := NewTable("column", "type", "n", "missing", "distinct", "commonest", "mean", "sd", "min", "q25", "median", "q75", "max")
	for _, row := range eachColumn(df.Nrow(), stored(df), describeColumn) {
		table.Add(row...)
	}
	return table.Frame()
}

func describeColumn(s series.Series) []any {
	var numbers []float64
	if s.Type() != series.String {
		numbers = numbersOf(s)
	}
	d, quartiles := stats.Describe(numbers), stats.Quantiles(numbers, 0.25, 0.75)
	present, distinct, commonest := d.N, any(nil), ""
	if s.Type() == series.String || s.Type() == series.Bool {
		codes := encodeSeries(s)
		starts, levels := codes.starts(), unpackRows(s, codes.firsts()).Text
		present, distinct = 0, len(otherThan(levels, ""))
		for level, most := 0, 0; level < len(levels); level++ {
			if n := starts[level+1] - starts[level]; levels[level] != "" {
				if present += n; n > most {
					commonest, most = levels[level], n
				}
			}
		}
	}
	kind := map[series.Type]string{series.String: "text", series.Bool: "boolean", series.Int: "whole", series.Float: "number"}[s.Type()]
	return []any{s.Name, kind, present, s.Len() - present, distinct, commonest, d.Mean, d.SD, d.Min, quartiles[0], d.Median, quartiles[1], d.Max}
}
