package dataset

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/holdout"
	"hebbkit.local/hebbkit/internal/picture"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// side is that to which the authors reduced their trees.
const side = 18

var pictureCode = cache.CodeOf("internal/picture")

// Pictures reads the pictures in a folder and those below it. A picture's levels
// are the numbers after x and y in its path, or else the first two in its name, or in its path.
func Pictures(folder string) (*task.Stimuli, error) {
	const most = 20_000
	folder = files.Expand(folder)
	if kind, _ := files.KindOf(folder); kind != files.Folder {
		return nil, fmt.Errorf("there is no folder %s", folder)
	}
	found, err := files.List(folder, picture.Is)
	switch {
	case err != nil:
		return nil, fmt.Errorf("in %s: %w", folder, err)
	case len(found) == 0:
		return nil, fmt.Errorf("in %s: %w", folder, picture.ErrNone)
	case len(found) > most:
		return nil, fmt.Errorf("in %s: there are more than %d pictures", folder, most)
	}
	x, y, err := levelsIn(namesOf(found))
	if err != nil {
		return nil, err
	}
	return readPictures(folder, found, x, y)
}

func namesOf(found []files.Entry) []string {
	return work.Each(found, func(e files.Entry) string { return e.Name })
}

// levelsIn takes a hyphen before a number as a minus only if some names have none there.
func levelsIn(names []string) (x, y []float64, err error) {
	var levels [2][]float64
	var hyphens [2][]int
	finder := newLevelFinder()
	for _, name := range names {
		name, found := finder.find(name)
		if len(found) < 2 {
			return nil, nil, fmt.Errorf("the name %q needs two numbers, its levels of x and y, as in x1_y3_a.png", name)
		}
		if len(found) > 2 && hyphens[0] == nil {
			work.Watch.Notice(fmt.Sprintf("%s is read as x = %s and y = %s. To choose other numbers, "+
				"put x and y before them.", name, name[found[0][2]:found[0][3]], name[found[1][2]:found[1][3]]))
		}
		for i, at := range found[:2] {
			// Too many digits give infinity, which is one more level.
			size, _ := strconv.ParseFloat(name[at[2]:at[3]], 64)
			before := name[:at[2]]
			levels[i] = append(levels[i], size)
			hyphens[i] = append(hyphens[i], len(before)-len(strings.TrimRight(before, "-")))
		}
	}
	for i, counts := range hyphens {
		separator := slices.Min(counts)
		for j, count := range counts {
			if count > separator {
				levels[i][j] *= -1
			}
		}
	}
	return levels[0], levels[1], nil
}

// A levelFinder holds patterns whose one group is a number.
type levelFinder struct{ number, afterX, afterY *regexp.Regexp }

func newLevelFinder() levelFinder {
	const digits = `(\d+(?:\.\d+)?)`
	return levelFinder{
		number: regexp.MustCompile(digits),
		afterX: regexp.MustCompile(`(?i)(?:^|[^a-z0-9])x[=_ ]?-*` + digits),
		afterY: regexp.MustCompile(`(?i)(?:^|[^a-z])y[=_ ]?-*` + digits),
	}
}

// find returns the part of a path that has the levels, and the matches of up to three numbers in it.
func (f levelFinder) find(name string) (part string, matches [][]int) {
	x, y := f.afterX.FindStringSubmatchIndex(name), f.afterY.FindStringSubmatchIndex(name)
	if x != nil && y != nil {
		return name, [][]int{x, y}
	}
	if len(f.number.FindAllString(path.Base(name), 2)) == 2 {
		name = path.Base(name)
	}
	return name, f.number.FindAllStringSubmatchIndex(name, 3)
}

// readPictures holds out those in a folder named test, or else the last quarter of each stimulus's.
func readPictures(folder string, found []files.Entry, x, y []float64) (*task.Stimuli, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	names := namesOf(found)
	values, err := cache.Of(pictureCode, func() ([][]float64, error) {
		loaded, values, err := picture.Load[float64](folder, side, func(name string) bool {
			_, wanted := slices.BinarySearchFunc(names, name, files.Compare)
			return wanted
		})
		if err == nil && len(loaded) != len(names) {
			err = fmt.Errorf("%s changed while it was read", folder)
		}
		return values, err
	}, absolute, found, side)
	if err != nil {
		return nil, err
	}
	marks, _ := holdout.InFolders(names, false)
	if !holdout.Marked(marks) {
		marks = nil
	}
	s, err := newStimuli(x, y, values, marks)
	if err != nil {
		return nil, err
	}
	s.Side = side
	return s, nil
}
