package frame

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/internal/memory"
	"hebbkit.local/hebbkit/internal/work"
)

// Merge adds to each row of left the columns of the rows of right that have
// the same keys, by default the columns that both have.
// The details are at hebbkit.Merge.
func Merge(left, right dataframe.DataFrame, keys ...string) dataframe.DataFrame {
	if len(keys) == 0 {
		keys = work.Without(left.Names(), work.Without(left.Names(), right.Names()...)...)
	}
	ourKeys, ours, errLeft := groupBy(left, keys...)
	theirKeys, theirs, errRight := groupBy(right, keys...)
	if err := cmp.Or(errLeft, errRight); err != nil {
		return Failed(err)
	}
	if len(keys) == 0 {
		return Failed(errors.New("the frames have no column in common; give their keys one name with Rename"))
	}
	for i := range keys {
		err := cmp.Or(checkSpellings(ourKeys[i], theirKeys[i]), checkSpellings(theirKeys[i], ourKeys[i]))
		if err != nil {
			return Failed(err)
		}
	}
	partners := matchKeys(gather(ourKeys, ours.firsts()), gather(theirKeys, theirs.firsts()))
	ourRows := ours.starts()
	theirRows := theirs.groups()
	matched := make([][]int, ours.count)
	for code, groups := range partners {
		for _, group := range groups {
			matched[code] = append(matched[code], theirRows[group]...)
		}
		if len(matched[code]) > 1 && ourRows[code+1]-ourRows[code] > 1 {
			return Failed(
				fmt.Errorf("rows %d and %d of the second frame have the same %v, which the first repeats too; "+
					"add keys, or leave one row for each", matched[code][0]+1, matched[code][1]+1, keys),
			)
		}
	}
	from := memory.Make[int](left.Nrow())[:0]
	to := memory.Make[int](left.Nrow())[:0]
	alone := 0
	for row, code := range ours.of {
		if matched[code] == nil {
			from, to, alone = append(from, row), append(to, -1), alone+1
		}
		for _, other := range matched[code] {
			from, to = append(from, row), append(to, other)
		}
	}
	if alone > 0 && alone == left.Nrow() {
		return Failed(
			fmt.Errorf("no row has the same %v in both frames: the first starts with %v, and the second has %s",
				keys, valuesAt(work.Each(gather(ourKeys, []int{0}), unpack), 0), listValues(unpack(theirKeys[0]), "")),
		)
	} else if alone > 0 {
		work.Watch.Notice(fmt.Sprintf("Merge found no match on %v for %d of %d rows, whose new columns are missing.",
			keys, alone, left.Nrow()))
	}
	others, _ := find(right, work.Without(right.Names(), keys...)...)
	added := gather(others, to)
	for i := range added {
		if slices.Contains(left.Names(), added[i].Name) {
			added[i].Name += "_right"
		}
	}
	if len(from) == left.Nrow() {
		from = nil // which copies faster
	}
	return assemble(append(gather(stored(left), from), added...))
}

// checkSpellings refuses a key of text in which two values spell one number, if the other frame has numbers.
func checkSpellings(own, other series.Series) error {
	if own.Type() != series.String || other.Type() == series.String {
		return nil
	}
	spelling := map[float64]string{}
	for _, text := range unpackRows(own, encodeSeries(own).firsts()).Text {
		v, err := strconv.ParseFloat(text, 64)
		if err != nil {
			continue
		}
		if first, seen := spelling[v]; seen {
			return fmt.Errorf(
				"in one frame %q has both %q and %q, and in the other it holds numbers, which cannot tell them apart; "+
					"read both as text, with Format.Text", own.Name, first, text,
			)
		}
		spelling[v] = text
	}
	return nil
}

// matchKeys returns for each of our rows those of theirs with the same values. A
// missing value matches nothing. Text that spells a number matches that number,
// since a spreadsheet turns the ID 007 into 7.
func matchKeys(ours, theirs []series.Series) [][]int {
	spell := func(own, other []series.Series) []string {
		keys := make([]string, own[0].Len())
		lacking := map[int]bool{}
		for i, s := range own {
			c := unpack(s)
			asNumbers := c.Numeric() || other[i].Type() != series.String
			for row, text := range c.Strings() {
				if text == "" {
					lacking[row] = true
				} else if v, err := strconv.ParseFloat(text, 64); err == nil && asNumbers {
					text = strconv.FormatFloat(v+0, 'g', -1, 64)
				}
				keys[row] += strconv.Quote(text)
			}
		}
		for row := range lacking {
			keys[row] = ""
		}
		return keys
	}
	index := map[string][]int{}
	for row, key := range spell(theirs, ours) {
		index[key] = append(index[key], row)
	}
	delete(index, "")
	return work.Each(spell(ours, theirs), func(key string) []int { return index[key] })
}
