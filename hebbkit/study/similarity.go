package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/analysis"
	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
)

// matrices are the dissimilarity matrices of a frame. Its other columns tell them apart.
type matrices struct {
	labels    []frame.Column
	rows      [][]int
	distances [][]float64
}

// readMatrices orders each by the given conditions, and wants a distance for every pair of them.
func readMatrices(df dataframe.DataFrame, conditions []string) (m matrices, err error) {
	pairs, errPairs := frame.Columns(df, "condition", "other")
	values, errValues := frame.Numbers(df, "distance")
	labels, errLabels := frame.Columns(df, work.Without(df.Names(), "condition", "other", "distance")...)
	if err := cmp.Or(errPairs, errValues, errLabels); err != nil {
		return m, err
	}
	places := map[string]int{}
	for place, name := range conditions {
		places[name] = place
	}
	from, to := pairs[0].Strings(), pairs[1].Strings()
	m = matrices{labels: labels, rows: frame.Split(frame.Rows(df.Nrow()), labels...)}
	for _, rows := range m.rows {
		distances := slices.Repeat([]float64{math.NaN()}, len(conditions)*(len(conditions)-1)/2)
		for _, row := range rows {
			a, knownA := places[from[row]]
			b, knownB := places[to[row]]
			if !knownA || !knownB {
				return m, fmt.Errorf("row %d is for conditions %q and %q, and the data do not have both. "+
					"The kit numbers its conditions from 1",
					row+1, from[row], to[row])
			}
			if a == b {
				continue
			}
			own := &distances[max(a, b)*(max(a, b)-1)/2+min(a, b)]
			if math.Abs(*own-values[row]) > 1e-5*math.Abs(*own) {
				return m, fmt.Errorf("row %d gives conditions %s and %s a second distance", row+1, from[row], to[row])
			}
			*own = values[row]
		}
		if slices.ContainsFunc(distances, func(d float64) bool { return math.IsNaN(d) || math.IsInf(d, 0) }) {
			return m, fmt.Errorf("the matrix that starts at row %d lacks a distance between two of the %d conditions",
				rows[0]+1, len(conditions))
		}
		m.distances = append(m.distances, distances)
	}
	return m, nil
}

// isSquared reports whether a matrix holds the squares of distances.
func (m matrices) isSquared(matrix int) bool {
	return slices.ContainsFunc(m.labels, func(c frame.Column) bool {
		return c.Name == "metric" && c.String(m.rows[matrix][0]) == crossValidated
	})
}

// name is made of the labels in which the matrices differ, or else of all.
func (m matrices) name(matrix int) string {
	var words []string
	for _, c := range m.labels {
		if len(m.rows) == 1 || len(frame.Split(frame.Rows(c.Len()), c)) > 1 {
			words = append(words, c.String(m.rows[matrix][0]))
		}
	}
	return cmp.Or(strings.Join(work.Without(words, ""), ", "), "model")
}

// onScaleOf returns the matrices, squared if the one that they are to explain is.
func (m matrices) onScaleOf(squared bool) [][]float64 {
	return work.Each(frame.Rows(len(m.rows)), func(matrix int) []float64 {
		if !squared || m.isSquared(matrix) {
			return m.distances[matrix]
		}
		return work.Each(m.distances[matrix], func(d float64) float64 { return d * math.Abs(d) })
	})
}

func conditionsOf(df dataframe.DataFrame) ([]string, error) {
	pairs, err := frame.Columns(df, "condition", "other")
	if err != nil {
		return nil, err
	}
	names := slices.Concat(pairs[0].Strings(), pairs[1].Strings())
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) < 3 {
		return nil, errors.New("matrices can be compared only if they have at least three conditions")
	}
	return names, frame.CheckSize(math.Pow(float64(len(names)), 2), 3)
}

// RSA compares each matrix of distances with each of the models'.
// The details are at hebbkit.RSA.
func RSA(distances, models dataframe.DataFrame, method string, by ...string) dataframe.DataFrame {
	method = strings.ToLower(method)
	similarity, known := map[string]analysis.Similarity{
		"regression": analysis.Pearson, "spearman": analysis.Spearman, "kendall": analysis.KendallA,
	}[method]
	if !known {
		return frame.Failed(fmt.Errorf(`no method %q; choose "regression", "spearman" or "kendall"`, method))
	}
	conditions, err := conditionsOf(distances)
	if err != nil {
		return frame.Failed(err)
	}
	data, err := readMatrices(distances, conditions)
	if err != nil {
		return frame.Failed(err)
	}
	theirs, err := readMatrices(models, conditions)
	if err != nil || len(theirs.rows) == 0 {
		return frame.Failed(fmt.Errorf("the models: %w", cmp.Or(err, errors.New("there are none"))))
	}
	lower, upper, err := data.ceilings(distances, similarity, by)
	if err != nil {
		return frame.Failed(err)
	}
	names := work.Each(frame.Rows(len(theirs.rows)), theirs.name)
	tables, err := work.Parallel(len(data.rows), func(i int) (*frame.Table, error) {
		own, predicted := data.distances[i], theirs.onScaleOf(data.isSquared(i))
		if method != "regression" {
			table := frame.NewTable("geometry", "coefficient", "ceiling_low", "ceiling_high")
			for j, model := range predicted {
				table.Add(names[j], similarity.Between(own, model), lower[i], upper[i])
			}
			return table, nil
		}
		coefficients, r := analysis.RegressRDM(own, predicted...)
		if math.IsNaN(r) {
			return nil, errors.New("the regression is undefined: " +
				"a matrix is flat, or one model is a mixture of the others")
		}
		table := frame.NewTable("geometry", "coefficient", "r", "ceiling_low", "ceiling_high")
		for j, coefficient := range coefficients {
			table.Add(names[j], coefficient, r, lower[i], upper[i])
		}
		return table, nil
	})
	if err != nil {
		return frame.Failed(err)
	}
	var labels []string
	for _, c := range data.labels {
		if c.Name == "geometry" {
			return frame.Failed(errors.New("the distances have a column geometry, as the result will; Rename it"))
		}
		labels = append(labels, c.Name)
	}
	return labelled(distances, labels, data.rows, tables)
}

// ceilings gives each matrix the bounds of the noise ceiling, among those that agree with it in the by columns.
func (m matrices) ceilings(
	df dataframe.DataFrame, similarity analysis.Similarity, by []string,
) (lower, upper []float64, err error) {
	keys, errKeys := frame.Columns(df, by...)
	units, errUnits := Theme.Units(df, frame.Question{})
	if err := cmp.Or(errKeys, errUnits); err != nil {
		return nil, nil, err
	}
	firsts := work.Each(m.rows, func(rows []int) int { return rows[0] })
	keys = work.Each(keys, func(c frame.Column) frame.Column { return c.Pick(firsts) })
	lower, upper = make([]float64, len(firsts)), make([]float64, len(firsts))
	for _, group := range frame.Split(frame.Rows(len(firsts)), keys...) {
		learners := work.Each(frame.At(firsts, group), units.Of)
		slices.Sort(learners)
		if len(slices.Compact(learners)) < len(group) {
			return nil, nil, errors.New("a learner has several matrices, as of several regions: " +
				"name the column that tells them apart last, so that each gets its own noise ceiling")
		}
		lows, highs := similarity.Ceiling(frame.At(m.distances, group))
		for i, matrix := range group {
			lower[matrix], upper[matrix] = lows[i], highs[i]
		}
	}
	return lower, upper, nil
}

// PlotRSA draws the result of [RSA]: a bar for each geometry, and for each bound of the noise ceiling.
func PlotRSA(compared dataframe.DataFrame) chart.Chart {
	geometries, err := frame.Columns(compared, "geometry")
	if err != nil || compared.Nrow() == 0 {
		return Plot(frame.Failed(cmp.Or(err, errors.New("there is no comparison to draw"))))
	}
	once := frame.Where(compared, "geometry", geometries[0].Value(0))
	parts := []dataframe.DataFrame{compared}
	for _, bar := range [][2]string{
		{"r", "all together"}, {"ceiling_low", "lower ceiling"}, {"ceiling_high", "upper ceiling"},
	} {
		if slices.Contains(compared.Names(), bar[0]) {
			values := frame.Derive(once, "coefficient", func(r frame.Row) float64 { return r.Number(bar[0]) })
			parts = append(parts, frame.Derive(values, "geometry", func(frame.Row) string { return bar[1] }))
		}
	}
	return Plot(Theme.Concat(parts...)).Bars("geometry", "coefficient").Facet(withinLearners(once)...).XLabel("")
}

// withinLearners returns the labels that tell apart several matrices of one learner, such as their regions.
func withinLearners(matrices dataframe.DataFrame) (labels []string) {
	units, _ := Theme.Units(matrices, frame.Question{})
	names := work.Without(matrices.Names(), "geometry", "coefficient",
		"r", "ceiling_low", "ceiling_high", frame.FileColumn)
	columns, _ := frame.Columns(matrices, names...)
	for _, c := range columns {
		seen := map[int]string{}
		for row, value := range c.Strings() {
			if earlier, found := seen[units.Of(row)]; found && earlier != value {
				labels = append(labels, c.Name)
				break
			}
			seen[units.Of(row)] = value
		}
	}
	return labels
}
