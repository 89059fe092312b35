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

	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/stats"
)

// Summarise describes a column's independent values in each combination of the by columns, and says what they are.
func (k Convention) Summarise(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	numbers, units, err := k.measure(df, column, Question{By: by, Uncertainty: true})
	if err != nil {
		return Failed(err)
	}
	columns := []string{"n", "mean", "sd", "ci_low", "ci_high", "median", countedColumn}
	return byGroup(df, by, columns, func(rows []int, add func(...any)) error {
		d := stats.Describe(units.Sample(numbers, rows))
		add(d.N, d.Mean, d.SD, d.Low, d.High, d.Median, units.Counted(d.N))
		return nil
	})
}

// countedColumn says what a test or an interval rests on, such as "8 participants" or "96 rows".
const countedColumn = "counted"

// measure returns a column's numbers, and the units for a question about them.
func (k Convention) measure(df dataframe.DataFrame, column string, q Question) ([]float64, Units, error) {
	numbers, err := Numbers(df, column)
	if err != nil {
		return nil, Units{}, err
	}
	q.Measures = append(q.Measures, NumberColumn(column, numbers, false))
	units, err := k.Units(df, q)
	return numbers, units, err
}

// Mean is the one that [Convention.Summarise] gives.
func (k Convention) Mean(df dataframe.DataFrame, column string) (float64, error) {
	numbers, units, err := k.measure(df, column, Question{})
	if err != nil {
		return math.NaN(), err
	}
	return stats.Mean(units.Sample(numbers, Rows(len(numbers)))), nil
}

// Average gives the [Convention.Mean] of every numeric or boolean column but those of IDs.
func (k Convention) Average(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	names := slices.DeleteFunc(work.Without(df.Names(), by...), func(name string) bool {
		s, _ := find(df, name)
		return k.namesLearners(name) || s[0].Type() == series.String
	})
	measures := eachColumn(df.Nrow(), names, func(name string) []float64 {
		numbers, _ := Numbers(df, name) // it holds no text
		return numbers
	})
	units, err := k.Units(df, Question{By: by, Measures: []Column{anyOf(measures, df.Nrow())}})
	if err != nil {
		return Failed(err)
	}
	return byGroup(df, by, names, func(rows []int, add func(...any)) error {
		mean := func(numbers []float64) any { return stats.Mean(units.Sample(numbers, rows)) }
		add(eachColumn(len(rows), measures, mean)...)
		return nil
	})
}

// anyOf is missing only in the rows that lack every measure.
func anyOf(measures [][]float64, rows int) Column {
	present := make([]float64, rows)
	for row := range present {
		if !slices.ContainsFunc(measures, func(numbers []float64) bool { return !math.IsNaN(numbers[row]) }) {
			present[row] = math.NaN()
		}
	}
	return NumberColumn("", present, false)
}

// Count gives n, the number of rows, in each combination of the by columns.
// The details are at hebbkit.Count.
func Count(df dataframe.DataFrame, by ...string) dataframe.DataFrame {
	keys, groups, err := groupBy(df, by...)
	err = cmp.Or(err, checkNames(append(slices.Clone(by), "n")))
	if err != nil {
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

// Aggregate gives summaries such as "mean(rt), q90(rt)" of the rows in each combination of the by columns.
func (k Convention) Aggregate(df dataframe.DataFrame, summaries string, by ...string) dataframe.DataFrame {
	var names, columns []string
	var compute []func(*sample) any
	numbers := map[string][]float64{}
	for rest := summaries; strings.TrimSpace(rest) != "" || names == nil; {
		call := summaryCall().FindStringSubmatch(rest)
		if call == nil {
			return Failed(cmp.Or(
				df.Err,
				fmt.Errorf(`cannot read %q as a summary; write them as in "mean(rt), q90(rt)"`,
					strings.TrimSpace(rest)),
			))
		}
		column := strings.Trim(call[2], "`")
		summary, err := summaryNamed(strings.ToLower(call[1]))
		if err == nil && numbers[column] == nil {
			numbers[column], err = Numbers(df, column)
		}
		if err != nil {
			return Failed(err)
		}
		if strings.EqualFold(call[1], "sem") {
			if err := k.checkRowsAreIndependent(df, column, by); err != nil {
				return Failed(err)
			}
		}
		names, columns, compute = append(names, call[1]+"_"+column), append(columns, column), append(compute, summary)
		rest = rest[len(call[0]):]
	}
	return byGroup(df, by, names, func(rows []int, add func(...any)) error {
		samples := map[string]*sample{}
		values := make([]any, len(names))
		for i, column := range columns {
			if samples[column] == nil {
				own := At(numbers[column], rows)
				samples[column] = &sample{own, sync.OnceValue(func() stats.Description { return stats.Describe(own) })}
			}
			values[i] = compute[i](samples[column])
		}
		add(values...)
		return nil
	})
}

// checkRowsAreIndependent refuses a standard error that would take one learner's rows for several learners.
func (k Convention) checkRowsAreIndependent(df dataframe.DataFrame, column string, by []string) error {
	_, units, err := k.measure(df, column, Question{By: by, Uncertainty: true})
	if err != nil || units.of == nil {
		return err
	}
	_, parts, _ := groupBy(df, by...) // Units has found them
	if parts.refine(units.encode(Rows(df.Nrow()))).count == df.Nrow() {
		return nil
	}
	return fmt.Errorf("the sem of the rows of %q would be too small, since each of %q has several. "+
		"Summarise gives the interval over learners. To count rows, pass Unit(df)", column, units.column)
}

type sample struct {
	values    []float64
	described func() stats.Description
}

func summaryNamed(name string) (func(*sample) any, error) {
	quantile := func(share float64) func(*sample) any {
		return func(s *sample) any { return stats.Quantiles(s.values, share)[0] }
	}
	percent, err := strconv.ParseFloat(strings.TrimPrefix(name, "q"), 64)
	if err == nil && name[0] == 'q' && percent <= 100 {
		return quantile(percent / 100), nil
	}
	summary := map[string]func(*sample) any{
		"n":      func(s *sample) any { return s.described().N },
		"mean":   func(s *sample) any { return stats.Mean(s.values) },
		"sd":     func(s *sample) any { return s.described().SD },
		"sem":    func(s *sample) any { return s.described().SEM },
		"median": func(s *sample) any { return s.described().Median },
		"sum":    func(s *sample) any { return floats.Sum(slices.DeleteFunc(slices.Clone(s.values), math.IsNaN)) },
		"min":    quantile(0),
		"max":    quantile(1),
	}[name]
	if summary == nil {
		return nil, fmt.Errorf("no summary %q; there are n, mean, sd, sem, median, min, max, sum and q0 to q100", name)
	}
	return summary, nil
}

// Describe has a row for each column: its type, how many values it has and lacks, the distinct
// and commonest values of text, and the mean, sd and quartiles of numbers.
// The details are at hebbkit.Describe.
func Describe(df dataframe.DataFrame) dataframe.DataFrame {
	if df.Ncol() == 0 {
		return Failed(cmp.Or(df.Err, errors.New("the frame has no columns")))
	}
	table := NewTable("column", "type", "n", "missing", "distinct",
		"commonest", "mean", "sd", "min", "q25", "median", "q75", "max")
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
	d := stats.Describe(numbers)
	quartiles := stats.Quantiles(numbers, 0.25, 0.75)
	present, distinct, commonest := d.N, any(nil), ""
	if s.Type() == series.String || s.Type() == series.Bool {
		codes := encodeSeries(s)
		starts := codes.starts()
		levels := unpackRows(s, codes.firsts()).Text
		present, distinct = 0, len(work.Without(levels, ""))
		for level, most := 0, 0; level < len(levels); level++ {
			if n := starts[level+1] - starts[level]; levels[level] != "" {
				present += n
				if n > most {
					commonest, most = levels[level], n
				}
			}
		}
	}
	kind := map[series.Type]string{
		series.String: "text",
		series.Bool:   "boolean",
		series.Int:    "whole",
		series.Float:  "number",
	}[s.Type()]
	return []any{
		s.Name, kind, present, s.Len() - present, distinct, commonest, d.Mean, d.SD,
		d.Min, quartiles[0], d.Median, quartiles[1], d.Max,
	}
}
