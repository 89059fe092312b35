package features

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/holdout"
	"hebbkit.local/hebbkit/internal/picture"
	"hebbkit.local/hebbkit/internal/table"
)

// pictureSide is that to which a user's pictures are brought.
const pictureSide = 32

// pictureSource takes a folder's names, sizes and times for its contents,
// since opening every file is most of the reading.
func pictureSource(at string, kind files.Kind) (Source, error) {
	source := Source{pictures: true}
	source.read = func() (*Set, error) { return readPictures(at, pictureSide, holdout.EveryFifth) }
	if kind != files.Folder {
		source.paths = []string{at}
		return source, nil
	}
	found, err := files.List(at, picture.Is)
	if err == nil && len(found) == 0 {
		err = picture.ErrNone
	}
	source.choice = fmt.Sprint(found)
	return source, err
}

// readPictures takes each picture's folder for its class. Those in a folder
// named test are for the test, or if there is none, those that the rule picks from their class.
func readPictures(at string, side int, rule holdout.Rule) (*Set, error) {
	names, pixels, err := picture.Load[float32](at, side, picture.Is)
	if err != nil {
		return nil, err
	}
	marks, folders := holdout.InFolders(names, true)
	classes, err := classesOf(names, folders)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, err)
	}
	// The pictures for validation are left out first, so that a class which only they have is not counted.
	var kept []int
	for i, part := range holdout.Split(marks, classes, holdout.None) {
		if part != holdout.Validation {
			kept = append(kept, i)
		}
	}
	set, err := setOf(frame.At(classes, kept), frame.At(pixels, kept), frame.At(marks, kept), side, rule)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, err)
	}
	how := "every fifth of each class, by name"
	if holdout.Marked(marks) {
		how = "as their folders say"
	}
	if left := len(names) - len(kept); left > 0 {
		how += fmt.Sprintf("; %d for validation are left out", left)
	}
	set.Found = fmt.Sprintf("%s has %d classes: %s. There are %d pictures to train on and %d to test, %s.",
		at, len(set.Classes), table.List(set.Classes), len(set.Train.Labels), len(set.Test.Labels), how)
	standardise(set)
	return set, nil
}

// classesOf names each picture's class by its folders, without those that all pictures are in.
func classesOf(names []string, folders [][]string) ([]string, error) {
	shared := 0
	differs := func(own []string) bool { return len(own) <= shared+1 || own[shared] != folders[0][shared] }
	for !slices.ContainsFunc(folders, differs) {
		shared++
	}
	classes := make([]string, len(names))
	examples := map[string]string{}
	for i, name := range names {
		classes[i] = strings.Join(folders[i][shared:], "/")
		examples[classes[i]] = cmp.Or(examples[classes[i]], name)
	}
	for i, above := range classes {
		for above != "" {
			above = strings.TrimSuffix(path.Dir(above), ".")
			if loose := examples[above]; loose != "" {
				return nil, fmt.Errorf("%s is not in a folder of its class, as %s is: give each class one folder",
					loose, names[i])
			}
		}
	}
	return classes, nil
}

// setOf keeps one channel if no picture has any colour.
func setOf(classes []string, pixels [][]float32, marks []holdout.Part, side int, rule holdout.Rule) (*Set, error) {
	set := &Set{Side: side, Channels: 1}
	if slices.ContainsFunc(pixels, isColoured) {
		set.Channels = 3
	}
	set.Width = side * side * set.Channels
	var labels []int
	set.Classes, labels = readClasses(classes)
	if len(set.Classes) < 2 {
		return nil, errors.New("the pictures need a folder for each class, and at least two")
	}
	sizes := make([]int, len(set.Classes))
	for i, part := range holdout.Split(marks, labels, rule) {
		to := set.part(part)
		for v := 0; v < len(pixels[i]); v += 3 / set.Channels {
			to.Values = append(to.Values, pixels[i][v])
		}
		to.Labels = append(to.Labels, labels[i])
		sizes[labels[i]]++
	}
	if class := slices.Index(sizes, 1); class >= 0 {
		return nil, fmt.Errorf("class %q has one picture, which leaves none to test on", set.Classes[class])
	}
	return set, nil
}

func isColoured(values []float32) bool {
	for pixel := range slices.Chunk(values, 3) {
		if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
			return true
		}
	}
	return false
}
