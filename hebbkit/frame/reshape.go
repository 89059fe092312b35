package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
)

// joinColumns puts columns one under another. Of several kinds it makes text,
// though a column without a value suits any.
func joinColumns(name string, parts []Column) Column {
	all, size := Column{Name: name}, 0
	for _, c := range parts {
		size += c.Len()
		switch {
		case c.Numeric() && !slices.ContainsFunc(c.Numbers, func(v float64) bool { return !math.IsNaN(v) }):
		case !c.Numeric() && !slices.ContainsFunc(c.Text, func(text string) bool { return text != "" }):
		case all.kind == "" || all.kind == c.kind:
			all.kind = cmp.Or(c.kind, series.Float)
		case all.Numeric() && c.Numeric():
			all.kind = series.Float
		default:
			all.kind = series.String
		}
	}
	if all.kind == "" && len(parts) > 0 {
		all.kind = parts[0].kind
	}
	if all.Numeric() {
		all.Numbers = memory.Make[float64](size)[:0]
	} else {
		all.Text = memory.Make[string](size)[:0]
	}
	for _, c := range parts {
		switch {
		case all.Numeric() && c.Numeric():
			all.Numbers = append(all.Numbers, c.Numbers...)
		case all.Numeric():
			all.Numbers = append(all.Numbers, slices.Repeat([]float64{math.NaN()}, c.Len())...)
		default:
			all.Text = append(all.Text, c.Strings()...)
		}
	}
	return all
}

// joinSeries is joinColumns without the detour, where all are of one kind.
func joinSeries(name string, parts []series.Series) series.Series {
	if slices.ContainsFunc(parts, func(s series.Series) bool { return s.Type() != parts[0].Type() }) {
		return joinColumns(name, work.Each(parts, unpack)).pack()
	}
	switch parts[0].Type() {
	case series.String:
		return joinAs[string](name, parts)
	case series.Int:
		return joinAs[int](name, parts)
	case series.Bool:
		return joinAs[bool](name, parts)
	}
	return joinAs[float64](name, parts)
}

func joinAs[T any](name string, parts []series.Series) series.Series {
	return newSeries(name, parts[0].Type(), memory.Join(work.Each(parts, elements[T])...))
}

// Stack turns several columns into two: one with each column's name, and one with its value.
func Stack(df dataframe.DataFrame, name, value string, columns ...string) dataframe.DataFrame {
	stacked, err := find(df, columns...)
	others := work.Without(df.Names(), columns...)
	err = cmp.Or(err, checkNames(append(others, name, value)),
		CheckSize(float64(df.Nrow()*len(columns)), len(others)+2))
	if err != nil {
		return Failed(err)
	}
	if len(columns) == 0 {
		return Failed(errors.New("name the columns to stack"))
	}
	size := df.Nrow() * len(columns)
	rows, which, cells := memory.Make[int](size), memory.Make[int](size), memory.Make[int](size)
	for i := range size {
		rows[i], which[i] = i/len(columns), i%len(columns)
		cells[i] = which[i]*df.Nrow() + rows[i]
	}
	kept, _ := find(df, others...)
	return assemble(slices.Concat(gather(kept, rows),
		gather([]series.Series{series.New(columns, series.String, name)}, which),
		gather([]series.Series{joinSeries(value, stacked)}, cells)))
}

// Spread undoes [Stack]: each value of the column name becomes a column of the values.
// The details are at hebbkit.Spread.
func Spread(df dataframe.DataFrame, name, value string, by ...string) dataframe.DataFrame {
	if len(by) == 0 {
		by = work.Without(df.Names(), name, value)
	}
	named, levels, err := groupBy(df, name)
	values, errValue := find(df, value)
	keys, groups, errBy := groupBy(df, by...)
	err = cmp.Or(err, errValue, errBy, CheckSize(float64(groups.count), levels.count+len(by)))
	if err != nil {
		return Failed(err)
	}
	names := unpackRows(named[0], levels.firsts()).Strings()
	if slices.Contains(names, "") {
		return Failed(
			fmt.Errorf(
				"column %q has missing values, which cannot name a column; leave those rows out, or recode them", name,
			),
		)
	}
	if err := checkNames(slices.Concat(by, names)); err != nil {
		return Failed(err)
	}
	from := slices.Repeat([]int{-1}, levels.count*groups.count)
	for row, level := range levels.of {
		cell := &from[int(level)*groups.count+int(groups.of[row])]
		if *cell >= 0 {
			return Failed(
				fmt.Errorf("rows %d and %d are both %q for the same %v; "+
					"take their mean with Average first, or name more columns to tell them apart",
					*cell+1, row+1, names[level], by),
			)
		}
		*cell = row
	}
	return assemble(append(
		gather(keys, groups.firsts()), eachColumn(len(from), Rows(levels.count), func(level int) series.Series {
			s := gather(values, from[level*groups.count:][:groups.count])[0]
			s.Name = names[level]
			return s
		})...,
	))
}

// Concat puts frames with the same columns one under another.
// The details are at hebbkit.Concat.
func (k Convention) Concat(frames ...dataframe.DataFrame) dataframe.DataFrame {
	if len(frames) == 0 {
		return Failed(errors.New("there are no frames to put together"))
	}
	names := frames[0].Names()
	var sizes []int
	size := 0
	for _, df := range frames {
		if df.Err != nil {
			return df
		}
		for i, name := range df.Names() {
			if !slices.Contains(names, name) {
				names = slices.Insert(names, min(i, len(names)), name)
			}
		}
		sizes, size = append(sizes, df.Nrow()), size+df.Nrow()
	}
	for _, df := range frames {
		if len(work.Without(names, slices.Concat(df.Names(), k.Settings)...)) > 0 {
			return Failed(fmt.Errorf("one frame has the columns %v, and together they have %v", df.Names(), names))
		}
	}
	if err := CheckSize(float64(size), len(names)); err != nil {
		return Failed(err)
	}
	return k.keepApart(assemble(eachColumn(size, names, func(name string) series.Series {
		return joinSeries(name, work.Each(frames, func(df dataframe.DataFrame) series.Series {
			if own, err := find(df, name); err == nil {
				return own[0]
			}
			return Column{Numbers: slices.Repeat([]float64{math.NaN()}, df.Nrow())}.pack()
		}))
	})), sizes)
}

// Apply calls a function on the rows of each combination of the by columns, and
// puts the results one under another, after those columns.
// The details are at hebbkit.Apply.
func (k Convention) Apply(
	df dataframe.DataFrame, do func(dataframe.DataFrame) dataframe.DataFrame, by ...string,
) dataframe.DataFrame {
	keys, groups, err := groupBy(df, by...)
	switch {
	case err != nil:
		return Failed(err)
	case do == nil:
		return Failed(errNoFunction)
	case df.Nrow() == 0:
		return do(df)
	}
	var results []dataframe.DataFrame
	for _, rows := range groups.groups() {
		result := do(Subset(df, rows))
		if result.Err != nil {
			return Failed(fmt.Errorf("where %v is %v: %w",
				by, valuesAt(work.Each(gather(keys, rows[:1]), unpack), 0), result.Err))
		}
		absent := slices.DeleteFunc(slices.Clone(keys), func(s series.Series) bool {
			return slices.Contains(result.Names(), s.Name)
		})
		// The columns are shared only until Concat has copied them.
		results = append(results,
			assemble(append(gather(absent, slices.Repeat(rows[:1], result.Nrow())), stored(result)...)))
	}
	return k.Concat(results...)
}
