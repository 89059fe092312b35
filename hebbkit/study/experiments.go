package study

import (
	"fmt"
	"io"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

// derived is the result whose plans come from this one's.
func (r *Result) derived(derive func([]*sweep.Plan) ([]*sweep.Plan, error)) *Result {
	if _, err := r.study().planned(); err != nil {
		return newResult(false, nil, err)
	}
	plans, err := derive(r.plans)
	if err == nil {
		err = sweep.CheckMemory(plans)
	}
	return newResult(r.published, plans, err)
}

// Continue goes on training the networks, on another curriculum. They keep
// their settings, and their rule all that it remembers, except where others are
// given, as to Sweep. More Angles add tasks, and a model starts a new rule.
// Trials and learning curves are those of the new training, and count on from the old.
func (r *Result) Continue(curriculum sweep.Curriculum, settings ...sweep.Setting) *Result {
	return r.derived(func(plans []*sweep.Plan) ([]*sweep.Plan, error) {
		return sweep.Continue(plans, curriculum, settings...)
	})
}

// Retest tests the same networks in another way: at some Temperature, SluggishAtTest or ExactAtTest.
func (r *Result) Retest(settings ...sweep.Setting) *Result {
	return r.derived(func(plans []*sweep.Plan) ([]*sweep.Plan, error) {
		retested, err := work.Parallel(len(plans),
			func(i int) ([]*sweep.Plan, error) { return plans[i].Retest(settings...) })
		return slices.Concat(retested...), err
	})
}

// Silence switches hidden units off for good, and tests the networks again. The
// frame has a row for each, like those of [Result.Units]: its unit, and if they
// matter its run, its layer and its group's labels. The name goes in the column silenced.
func (r *Result) Silence(name string, units dataframe.DataFrame) *Result {
	return r.derived(func(plans []*sweep.Plan) ([]*sweep.Plan, error) {
		chosen, err := r.unitsIn(units)
		if err != nil {
			return nil, fmt.Errorf("silencing %q: %w", name, err)
		}
		return work.Parallel(len(plans), func(i int) (*sweep.Plan, error) {
			return plans[i].Silence(name, chosen[plans[i]])
		})
	})
}

// unitsIn returns each plan's units, by run.
func (r *Result) unitsIn(df dataframe.DataFrame) (map[*sweep.Plan][][]int, error) {
	planned, err := r.study().planned()
	if err != nil {
		return nil, err
	}
	numbers := map[string][]int{}
	for _, name := range []string{"unit", "layer", "run"} {
		if name == "unit" || slices.Contains(df.Names(), name) {
			numbers[name], err = wholeNumbers(df, name)
			if err != nil {
				return nil, err
			}
		}
	}
	chosen := map[*sweep.Plan][][]int{}
	used := make([]bool, df.Nrow())
	for _, g := range planned.groups {
		runs, c := make([][]int, g.Plan.Runs), g.Plan.Network
		for _, row := range planned.rowsOf(g, df) {
			unit, layer, first, last := numbers["unit"][row], 1, 1, len(runs)
			if numbers["layer"] != nil {
				layer = numbers["layer"][row]
			}
			if numbers["run"] != nil {
				first, last = numbers["run"][row], numbers["run"][row]
			}
			if min(unit, layer, first) < 1 || unit > c.Hidden || layer > c.Depth() || last > len(runs) {
				return nil, fmt.Errorf("row %d has unit %d of layer %d in run %d, "+
					"but these count from 1 to %d, %d and %d",
					row+1, unit, layer, first, c.Hidden, c.Depth(), len(runs))
			}
			for run := first - 1; run < last; run++ {
				runs[run] = append(runs[run], (layer-1)*c.Hidden+unit-1)
			}
			used[row] = true
		}
		chosen[g.Plan] = runs
	}
	if row := slices.Index(used, false); row >= 0 {
		return nil, fmt.Errorf("row %d is about other networks than these", row+1)
	}
	return chosen, nil
}

// rowsOf returns the rows that agree with a group in all its labels that the frame has.
func (r *roster) rowsOf(g group, df dataframe.DataFrame) []int {
	rows := frame.Rows(df.Nrow())
	for _, name := range slices.Concat([]string{r.learner, r.group}, decisive(g)) {
		if !slices.Contains(df.Names(), name) {
			continue
		}
		column, _ := frame.Columns(df, name) // it is there
		matches := column[0].Matcher(g.setting(name))
		rows = slices.DeleteFunc(rows, func(row int) bool { return matches == nil || !matches(row) })
	}
	return rows
}

// WriteNetworks writes a result for [Load].
func WriteNetworks(w io.Writer, r *Result) error {
	planned, err := r.study().planned()
	if err != nil {
		return err
	}
	return sweep.Save(w, planned.plans(), r.published)
}

// Load returns the networks that [Save] wrote, with the results that they had.
// The details are at hebbkit.Load.
func Load(path string) *Result {
	path = files.Expand(path)
	plans, published, err := sweep.Load(path)
	if err != nil {
		err = fmt.Errorf("loading %s: %w", path, err)
	}
	return newResult(published, plans, err)
}
