package dataset

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/files"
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
	var names []string
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no folder %s", folder)
	}
	err := picture.Walk(folder, func(name string, _ fs.FileInfo) error {
		if picture.Is(name) {
			names = append(names, name)
		}
		if len(names) > most {
			return fmt.Errorf("there are more than %d pictures", most)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("there is no PNG, JPEG, GIF, BMP, TIFF or WebP file")
	}
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", folder, err)
	}
	x, y, err := levelsIn(names)
	if err != nil {
		return nil, err
	}
	return readPictures(folder, names, x, y)
}

// levelsIn takes a hyphen before a number as a minus only if some names have none there.
func levelsIn(names []string) (x, y []float64, err error) {
	const digits = `(\d+(?:\.\d+)?)`
	number, afterX, afterY := regexp.MustCompile(digits), regexp.MustCompile(`(?i)(?:^|[^a-z0-9])x[=_ ]?-*`+digits), regexp.MustCompile(`(?i)(?:^|[^a-z])y[=_ ]?-*`+digits)
	var levels [2][]float64
	var hyphens [2][]int
	for _, name := range names {
		found := [][]int{afterX.FindStringSubmatchIndex(name), afterY.FindStringSubmatchIndex(name)}
		if found[0] == nil || found[1] == nil {
			if len(number.FindAllString(path.Base(name), 2)) == 2 {
				name = path.Base(name)
			}
			if found = number.FindAllStringSubmatchIndex(name, 3); len(found) == 3 && hyphens[0] == nil {
				work.Watch.Notice(fmt.Sprintf("%s is read as x = %s and y = %s. To choose other numbers, put x and y before them.", name, name[found[0][0]:found[0][1]], name[found[1][0]:found[1][1]]))
			}
		}
		if len(found) < 2 {
			return nil, nil, fmt.Errorf("the name %q needs two numbers, its levels of x and y, as in x1_y3_a.png", name)
		}
		for i, at := range found[:2] {
			size, _ := strconv.ParseFloat(name[at[2]:at[3]], 64) // too many digits give infinity, which is one more level
			before := name[:at[2]]
			levels[i], hyphens[i] = append(levels[i], size), append(hyphens[i], len(before)-len(strings.TrimRight(before, "-")))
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

// readPictures holds out those in a folder named test, or else the last quarter of each stimulus's.
func readPictures(folder string, names []string, x, y []float64) (*task.Stimuli, error) {
	stamps := make([]any, len(names))
	for i, name := range names {
		info, err := os.Stat(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		stamps[i] = []any{name, info.Size(), info.ModTime().UnixNano()}
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	values, err := cache.Of(pictureCode, func() ([][]float64, error) {
		return work.Parallel(len(names), func(i int) ([]float64, error) { return readPicture(filepath.Join(folder, names[i])) })
	}, absolute, stamps, side)
	if err != nil {
		return nil, err
	}
	var heldOut []bool
	for _, name := range names {
		heldOut = append(heldOut, slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
			return picture.PartNamed(folder) > picture.Training
		}))
	}
	if !slices.Contains(heldOut, true) {
		heldOut = nil
	}
	s, err := Stimuli(x, y, values, heldOut)
	if err == nil {
		s.Side = side
	}
	return s, err
}

func readPicture(file string) ([]float64, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	values, err := picture.Read(data, side)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return values, nil
}

// Stimuli takes each exemplar's levels and values. If heldOut is nil, the last
// quarter of each stimulus's are held out, and at least one, unless some stimulus has no more.
func Stimuli(x, y []float64, values [][]float64, heldOut []bool) (*task.Stimuli, error) {
	if heldOut == nil {
		heldOut = make([]bool, len(values))
		alike, fewest := map[[2]float64][]int{}, len(values)
		for i := range values {
			alike[[2]float64{x[i], y[i]}] = append(alike[[2]float64{x[i], y[i]}], i)
		}
		for _, rows := range alike {
			fewest = min(fewest, len(rows))
		}
		for _, rows := range alike {
			for _, i := range rows[len(rows)-max(1, len(rows)/4):] {
				heldOut[i] = fewest > 1
			}
		}
		if fewest == 1 && len(alike) < len(values) {
			work.Watch.Notice("Some stimuli have only one exemplar, so none is held out: the test uses those that were trained on.")
		}
	}
	exemplars := make([]task.Exemplar, len(values))
	for i := range values {
		exemplars[i] = task.Exemplar{HeldOut: heldOut[i], Values: values[i]}
	}
	return task.NewStimuli(x, y, exemplars)
}
