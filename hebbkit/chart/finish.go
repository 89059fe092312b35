package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/image/colornames"
	"gonum.org/v1/plot"

	"hebbkit.local/hebbkit/frame"
)

// With lets a function change each facet's gonum plot, once the marks are on it:
// add plotters, or set its ticks, ranges, labels and title. The facets then share
// the widest of their ranges, and the first one's axis labels. The function may be called more than once.
func (c Chart) With(edit func(*plot.Plot)) Chart {
	c.edits = append(slices.Clip(c.edits), edit)
	return c
}

// Levels puts some of a column's values first, in this order, wherever it gives
// categories, colours, dashes or facets.
func (c Chart) Levels(column string, values ...any) Chart {
	orders := map[string][]any{}
	maps.Copy(orders, c.orders)
	orders[column], c.orders = slices.Clone(values), orders
	return c
}

// Colours sets the colours of the levels in the legend's order, or the stops of
// a colour bar, as "#1b9e77" or by a web name such as "tomato".
func (c Chart) Colours(colours ...string) Chart { c.paints = slices.Clone(colours); return c }

var legendPlaces = []string{"top", "bottom", "right", "none", "top left", "top right", "bottom left", "bottom right"}

// Legend puts the legend outside the plots at the "top", "bottom" or "right", in
// a corner of the first such as "top left", or with "none" nowhere.
func (c Chart) Legend(place string) Chart { c.legend = place; return c }

func parseColours(names []string) (colours []color.NRGBA, err error) {
	const advice = `write it as "#1b9e77", or give a web name such as "tomato"`
	for _, name := range names {
		if named, ok := colornames.Map[strings.ToLower(name)]; ok {
			colours = append(colours, color.NRGBA(named))
			continue
		}
		hex, err := strconv.ParseUint(strings.TrimPrefix(name, "#"), 16, 24)
		if err != nil || len(name) != len("#rrggbb") {
			return nil, fmt.Errorf("%q is not a colour: %s", name, advice)
		}
		colours = append(colours, rgb(uint32(hex)))
	}
	return colours, nil
}

// levelOrders spells the values given to Levels as the chart names them.
func (c Chart) levelOrders(df dataframe.DataFrame) (map[string][]string, error) {
	orders := map[string][]string{}
	for name, values := range c.orders {
		for _, value := range values {
			matching, err := frame.Columns(frame.Where(df, name, value), name)
			if err == nil && matching[0].Len() == 0 {
				err = fmt.Errorf("column %q has no %v", name, value)
			}
			if err != nil {
				return nil, err
			}
			orders[name] = append(orders[name], c.theme.level(matching[0], 0))
		}
	}
	return orders, nil
}

// sortLevels applies Levels to the colours, dashes and facets. Facets of numbers otherwise go from the lowest.
func (s *scene) sortLevels() {
	compare := func(column, a, b string) int { // -1, for a level not named, sorts last as unsigned
		return cmp.Compare(uint(slices.Index(s.ordered[column], a)), uint(slices.Index(s.ordered[column], b)))
	}
	for _, l := range []*levels{&s.colours, &s.style} {
		if s.ordered[l.column] != nil {
			l.numbers = nil
			slices.SortStableFunc(l.names, func(a, b string) int { return compare(l.column, a, b) })
		}
	}
	for i, column := range slices.Backward(s.Chart.facets) {
		first := slices.Clone(s.facets)
		appears := func(f *facet) int {
			return slices.IndexFunc(first, func(g *facet) bool { return g.levels[i] == f.levels[i] })
		}
		slices.SortStableFunc(s.facets, func(a, b *facet) int {
			return cmp.Or(compare(column, a.levels[i], b.levels[i]),
				cmp.Compare(a.numbers[i], b.numbers[i]), appears(a)-appears(b))
		})
	}
}
