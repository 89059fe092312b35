package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
)

const crossValidated = "crossvalidated"

var metrics = []string{"euclidean", "correlation", crossValidated, "given"}

// patterns are a frame's rows of activity, each in a condition.
type patterns struct {
	features []frame.Column
	// condition numbers each row's from 0, and names has what each is called.
	condition []int
	names     []any
	runs      frame.Column
}

// Distances turns patterns of activity into dissimilarity matrices.
// The details are at hebbkit.Distances.
func Distances(df dataframe.DataFrame, metric, prefix string, by ...string) dataframe.DataFrame {
	metric = strings.ToLower(metric)
	if !slices.Contains(metrics, metric) {
		return frame.Failed(cmp.Or(df.Err, fmt.Errorf("no metric %q; choose from %q", metric, metrics)))
	}
	p, others, err := readPatterns(df, metric, prefix, by)
	if err != nil {
		return frame.Failed(err)
	}
	parts, labels, err := p.split(df, others, by)
	err = cmp.Or(err, frame.CheckSize(float64(len(parts))*math.Pow(float64(len(p.names)), 2), len(labels)+4))
	if err != nil {
		return frame.Failed(err)
	}
	tables, err := work.Parallel(len(parts), func(i int) (*frame.Table, error) {
		distances, err := p.distances(metric, parts[i])
		if err != nil {
			return nil, fmt.Errorf("the patterns that start at row %d: %w", parts[i][0]+1, err)
		}
		table := frame.NewTable("metric", "condition", "other", "distance")
		for a, to := range analysis.Square(distances) {
			for b, d := range to {
				table.Add(metric, p.names[a], p.names[b], d)
			}
		}
		return table, nil
	})
	if err != nil {
		return frame.Failed(err)
	}
	return labelled(df, labels, parts, tables)
}

// labelled puts each part's table after the values that its rows have in some columns.
func labelled(df dataframe.DataFrame, labels []string, parts [][]int, tables []*frame.Table) dataframe.DataFrame {
	if labels == nil {
		return tables[0].Frame()
	}
	firsts := work.Each(parts, func(rows []int) int { return rows[0] })
	return frame.Expand(frame.Pick(frame.Subset(df, firsts), labels...), tables)
}

// readPatterns also returns the names of the columns that it has no use for.
func readPatterns(df dataframe.DataFrame, metric, prefix string, by []string) (p patterns, others []string, err error) {
	naming := []string{"condition"}
	if !slices.Contains(df.Names(), "condition") {
		naming = []string{"task", "x", "y"}
	}
	conditions, err := frame.Columns(df, naming...)
	if err != nil {
		return p, nil, cmp.Or(df.Err, errors.New("patterns need the column condition, or the columns task, x and y"))
	}
	for _, name := range work.Without(df.Names(), naming...) {
		if !strings.HasPrefix(name, prefix) || name == "run" || frame.NamesPeople(name) || slices.Contains(by, name) {
			others = append(others, name)
			continue
		}
		numbers, err := frame.Numbers(df, name)
		if err != nil {
			return p, nil, err
		}
		p.features = append(p.features, frame.NumberColumn(name, numbers, false))
	}
	if p.features == nil {
		return p, nil, fmt.Errorf("no column's name starts with %q, so there are no patterns", prefix)
	}
	numbered := func(c frame.Column) bool { return strings.ContainsAny(c.Name[len(prefix):], "0123456789") }
	odd := slices.IndexFunc(p.features, func(c frame.Column) bool { return !numbered(c) })
	if odd >= 0 && prefix != "" && slices.ContainsFunc(p.features, numbered) {
		return p, nil, fmt.Errorf("column %q starts with %q but has no number, as the others have; Rename it",
			p.features[odd].Name, prefix)
	}
	if metric == crossValidated {
		runs, err := frame.Columns(df, "run")
		if err != nil {
			return p, nil, fmt.Errorf("distances are cross-validated over runs: %w", err)
		}
		p.runs = runs[0]
	}
	return p, others, p.number(conditions)
}

// number puts conditions that are numbers in their order, and leaves words in that of the rows.
func (p *patterns) number(conditions []frame.Column) error {
	rows := frame.Rows(conditions[0].Len())
	for _, c := range conditions {
		if row := slices.IndexFunc(rows, c.Missing); row >= 0 {
			return fmt.Errorf("row %d has no %s", row+1, c.Name)
		}
		if len(conditions) > 1 && !c.Numeric() {
			return fmt.Errorf("column %s must hold numbers, which put the conditions in order", c.Name)
		}
	}
	groups := frame.Split(rows, conditions...)
	if len(groups) < 2 {
		return errors.New("distances need at least two conditions")
	}
	for _, c := range slices.Backward(conditions) {
		if c.Numeric() {
			slices.SortStableFunc(groups, func(a, b []int) int { return cmp.Compare(c.Numbers[a[0]], c.Numbers[b[0]]) })
		}
	}
	p.condition = make([]int, len(rows))
	for number, group := range groups {
		for _, row := range group {
			p.condition[row] = number
		}
		p.names = append(p.names, number+1)
		if len(conditions) == 1 {
			p.names[number] = conditions[0].Value(group[0])
		}
	}
	return nil
}

// split returns the rows of each matrix, and the columns that have one value in each.
// People are always kept apart, since one person's voxels are not another's.
func (p patterns) split(df dataframe.DataFrame, others, by []string) (parts [][]int, labels []string, err error) {
	people := frame.PeopleColumns(others)
	if slices.Contains(others, frame.UnitColumn) {
		people = []string{frame.UnitColumn}
	}
	people = people[:min(1, len(people))]
	keys, err := frame.Columns(df, slices.Concat(people, by)...)
	if err != nil {
		return nil, nil, err
	}
	parts = frame.Split(frame.Rows(df.Nrow()), keys...)
	columns, err := frame.Columns(df, others...)
	condition := frame.NumberColumn("", work.Each(p.condition, func(n int) float64 { return float64(n) }), true)
	byCondition := frame.Split(frame.Rows(df.Nrow()), append(keys, condition)...)
	for _, c := range columns {
		varies := func(rows []int) bool { return len(frame.Split(rows, c)) > 1 }
		repeats := c.Name == "run" || c.Name == "trial" || c.Name == frame.FileColumn && len(people) > 0
		switch {
		case !slices.ContainsFunc(parts, varies):
			labels = append(labels, c.Name)
		case !repeats && slices.ContainsFunc(byCondition, varies):
			return nil, nil, fmt.Errorf(
				"column %q differs among the patterns of one condition. If it names people or regions, "+
					"give it as the last argument. If its values are repeats of the same voxels, pass df.Drop(%[1]q)",
				c.Name,
			)
		}
	}
	return parts, labels, err
}

// distances are those of one matrix. A feature that it lacks altogether is left out, as another person's voxel is.
func (p patterns) distances(metric string, rows []int) ([]float64, error) {
	p.features = slices.DeleteFunc(slices.Clone(p.features), func(c frame.Column) bool {
		return !slices.ContainsFunc(rows, func(row int) bool { return !c.Missing(row) })
	})
	runs := [][]int{rows}
	if metric == crossValidated {
		runs = frame.Split(rows, p.runs)
	}
	var means [][][]float64
	for _, run := range runs {
		own, err := p.means(run)
		if err != nil {
			return nil, err
		}
		means = append(means, own)
	}
	switch {
	case metric == "euclidean":
		return analysis.Distances(means[0]), nil
	case metric == "correlation":
		return analysis.CorrelationDistances(means[0]), nil
	case metric == "given":
		return lowerTriangle(means[0])
	case len(runs) < 2:
		return nil, errors.New("there is only one run, and cross-validation needs two")
	}
	return analysis.CrossValidatedDistances(means), nil
}

// means returns the mean pattern of each condition in some rows.
func (p patterns) means(rows []int) ([][]float64, error) {
	if len(p.features) == 0 {
		return nil, errors.New("all their values are missing")
	}
	sums := make([][]float64, len(p.names))
	counts := make([]float64, len(p.names))
	for condition := range sums {
		sums[condition] = make([]float64, len(p.features))
	}
	for _, row := range rows {
		counts[p.condition[row]]++
	}
	for j, feature := range p.features {
		for _, row := range rows {
			value := feature.Numbers[row]
			if math.IsNaN(value) || math.IsInf(value, 0) {
				return nil, fmt.Errorf("row %d has no finite %s", row+1, feature.Name)
			}
			sums[p.condition[row]][j] += value
		}
	}
	for condition, count := range counts {
		if count == 0 {
			return nil, fmt.Errorf("condition %v is absent, from all or from one run", p.names[condition])
		}
		floats.Scale(1/count, sums[condition])
	}
	return sums, nil
}

// lowerTriangle takes a square matrix that is symmetric, but for rounding.
func lowerTriangle(matrix [][]float64) (distances []float64, err error) {
	if len(matrix[0]) != len(matrix) {
		return nil, fmt.Errorf("there are %d conditions, and distances to %d", len(matrix), len(matrix[0]))
	}
	rounding := 1e-5 * floats.Norm(slices.Concat(matrix...), math.Inf(1))
	for a, to := range matrix {
		for b, d := range to[:a] {
			if math.Abs(d-matrix[b][a]) > rounding {
				return nil, fmt.Errorf("the distance from condition %d to %d is %v, and back it is %v. "+
					"The columns must be in the order of the conditions", a+1, b+1, d, matrix[b][a])
			}
			distances = append(distances, d)
		}
	}
	return distances, nil
}
