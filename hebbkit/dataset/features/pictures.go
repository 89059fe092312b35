package features

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/picture"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/internal/work"
)

// pictureSide is that to which a user's pictures are brought.
const pictureSide = 32

var errNoPictures = errors.New("there is no picture")

// pictureSource takes a folder's names, sizes and times for its contents, since opening every file is most of the reading.
func pictureSource(at string, info fs.FileInfo) (Source, error) {
	source := Source{pictures: true, read: func() (*Set, error) { return readPictures(at, pictureSide, func(i int) bool { return i%5 == 1 }) }}
	if !info.IsDir() {
		source.paths = []string{at}
		return source, nil
	}
	var listing strings.Builder
	err := picture.Walk(at, func(name string, info fs.FileInfo) error {
		if picture.Is(name) {
			fmt.Fprintln(&listing, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	if source.choice = listing.String(); err == nil && source.choice == "" {
		err = errNoPictures
	}
	return source, err
}

// A sheet is one picture on its way into a set.
type sheet struct {
	name, class string
	part        picture.Part
	content     []byte
	values      []float32
}

// readPictures takes each picture's folder for its class. Those in a folder
// named test are for the test, or if there is none, those at some places in their class.
func readPictures(at string, side int, tested func(place int) bool) (*Set, error) {
	sheets, err := readSheets(at, side)
	if err == nil {
		err = classify(sheets)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, err)
	}
	sheets, marked, how := setAside(sheets)
	set := &Set{Side: side, Channels: 1}
	if slices.ContainsFunc(sheets, func(s *sheet) bool { return s.coloured() }) {
		set.Channels = 3
	}
	set.Width = side * side * set.Channels
	names := make([]string, len(sheets))
	for i, s := range sheets {
		names[i] = s.class
	}
	var labels []int
	if set.Classes, labels = readClasses(names); len(set.Classes) < 2 {
		return nil, fmt.Errorf("%s: the pictures need a folder for each class, and at least two", at)
	}
	seen := make([]int, len(set.Classes))
	for i, s := range sheets {
		part := &set.Train
		if s.part > picture.Training || !marked && tested(seen[labels[i]]) {
			part = &set.Test
		}
		seen[labels[i]]++
		for v := 0; v < len(s.values); v += 3 / set.Channels {
			part.Values = append(part.Values, s.values[v])
		}
		part.Labels, s.values = append(part.Labels, labels[i]), nil
	}
	if class := slices.Index(seen, 1); class >= 0 {
		return nil, fmt.Errorf("%s: class %q has one picture, which leaves none to test on", at, set.Classes[class])
	}
	set.Found = fmt.Sprintf("%s has %d classes: %s. There are %d pictures to train on and %d to test, %s.",
		at, len(set.Classes), table.List(set.Classes), len(set.Train.Labels), len(set.Test.Labels), how)
	standardise(set)
	return set, nil
}

func (s *sheet) coloured() bool {
	for pixel := range slices.Chunk(s.values, 3) {
		if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
			return true
		}
	}
	return false
}

// readSheets decodes the pictures on all cores, a few at a time, and sorts them by name.
func readSheets(at string, side int) (sheets []*sheet, err error) {
	const largestFile, waitingBytes = 256 << 20, 16 << 20
	done, waiting := 0, 0
	decode := func() error {
		batch := sheets[done:]
		_, err := work.Parallel(len(batch), func(i int) (struct{}, error) {
			values, err := picture.Read(batch[i].content, side)
			if err != nil {
				return struct{}{}, fmt.Errorf("%s: %w", batch[i].name, err)
			}
			batch[i].content, batch[i].values = nil, make([]float32, 3*side*side)
			for p, v := range values {
				batch[i].values[p] = float32(v)
			}
			return struct{}{}, nil
		})
		done, waiting = len(sheets), 0
		return err
	}
	err = eachFile(at, picture.Is, func(name string, file io.Reader) error {
		content, err := io.ReadAll(io.LimitReader(file, largestFile))
		if sheets, waiting = append(sheets, &sheet{name: name, content: content}), waiting+len(content); len(sheets)*3*side*side > maxValues {
			return fmt.Errorf("there are more than %d pictures", maxValues/(3*side*side))
		}
		if err == nil && waiting > waitingBytes {
			err = decode()
		}
		return err
	})
	if err = cmp.Or(err, decode()); err == nil && len(sheets) == 0 {
		err = errNoPictures
	}
	slices.SortFunc(sheets, func(a, b *sheet) int { return cmp.Compare(a.name, b.name) })
	return sheets, err
}

// standardise gives each channel a mean of 0 and a standard deviation of 1 in the training data.
func standardise(set *Set) {
	sums, squares := make([]float64, set.Channels), make([]float64, set.Channels)
	for pixel := range slices.Chunk(set.Train.Values, set.Channels) {
		for c, v := range pixel {
			sums[c], squares[c] = sums[c]+float64(v), squares[c]+float64(v)*float64(v)
		}
	}
	for c, n := 0, float64(len(set.Train.Values)/set.Channels); c < set.Channels; c++ {
		mean := sums[c] / n
		scale := 1 / math.Sqrt(max(1e-12, squares[c]/n-mean*mean))
		for _, values := range [][]float32{set.Train.Values, set.Test.Values} {
			for i := c; i < len(values); i += set.Channels {
				values[i] = float32((float64(values[i]) - mean) * scale)
			}
		}
	}
}
