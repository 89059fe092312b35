package features

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/picture"
	"hebbkit.local/hebbkit/internal/work"
)

// pictureSide is that to which a user's pictures are brought.
const pictureSide = 32

var errNoPictures = errors.New("there is no picture")

func isArchive(file string) bool {
	return slices.ContainsFunc([]string{".zip", ".tar.gz", ".tgz"}, func(end string) bool { return strings.HasSuffix(strings.ToLower(file), end) })
}

// pictureSource takes a folder's names, sizes and times for its contents, since opening every file is most of the reading.
func pictureSource(at string, info fs.FileInfo) (Source, error) {
	source := Source{pictures: true, read: func() (*Set, error) { return readPictures(at, pictureSide, func(i int) bool { return i%5 == 1 }) }}
	if !info.IsDir() {
		source.paths = []string{at}
		return source, nil
	}
	var listing strings.Builder
	err := fs.WalkDir(os.DirFS(at), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && picture.Is(name) {
			if info, err = entry.Info(); err == nil {
				fmt.Fprintln(&listing, name, info.Size(), info.ModTime().UnixNano())
			}
		}
		return err
	})
	if source.choice = listing.String(); err == nil && source.choice == "" {
		err = errNoPictures
	}
	return source, err
}

// eachFile visits the wanted files of a folder or an archive.
func eachFile(at string, wanted func(name string) bool, visit func(name string, content io.Reader) error) error {
	files := os.DirFS(at)
	if info, err := os.Stat(at); err != nil {
		return err
	} else if !info.IsDir() && extension(at) != ".zip" {
		return eachInTar(at, wanted, visit)
	} else if !info.IsDir() {
		archive, err := zip.OpenReader(at)
		if err != nil {
			return err
		}
		defer func() { _ = archive.Close() }() // nothing was written
		files = archive
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !wanted(name) {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		return errors.Join(visit(name, file), file.Close())
	})
}

func eachInTar(at string, wanted func(name string) bool, visit func(name string, content io.Reader) error) error {
	file, err := os.Open(at)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	unzipped, err := gzip.NewReader(file)
	for archive := tar.NewReader(unzipped); err == nil; {
		var header *tar.Header
		if header, err = archive.Next(); err == nil && header.Typeflag == tar.TypeReg && wanted(path.Clean(header.Name)) {
			err = visit(path.Clean(header.Name), archive)
		}
	}
	if errors.Is(err, io.EOF) && unzipped != nil {
		return nil
	}
	return err
}

// A sheet is one picture on its way into a set.
type sheet struct {
	name, class string
	test        bool
	content     []byte
	values      []float32
}

// readPictures takes each picture's folder for its class. Those in a folder
// named test are for the test, or if there is none, those at some places in their class.
func readPictures(at string, side int, tested func(place int) bool) (*Set, error) {
	sheets, err := readSheets(at, side)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, err)
	}
	classify(sheets)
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
	marked, seen := slices.ContainsFunc(sheets, func(s *sheet) bool { return s.test }), make([]int, len(set.Classes))
	for i, s := range sheets {
		part := &set.Train
		if s.test || !marked && tested(seen[labels[i]]) {
			part = &set.Test
		}
		seen[labels[i]]++
		for v := 0; v < len(s.values); v += 3 / set.Channels {
			part.Values = append(part.Values, s.values[v])
		}
		part.Labels, s.values = append(part.Labels, labels[i]), nil
	}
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
			decoded, err := picture.Decode(batch[i].content)
			if err != nil {
				return struct{}{}, fmt.Errorf("%s: %w", batch[i].name, err)
			}
			batch[i].content, batch[i].values = nil, make([]float32, 3*side*side)
			for p, v := range picture.Reduce(decoded, side) {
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

// classify leaves out of each class the folders that mark a part, and those that all pictures are in.
func classify(sheets []*sheet) {
	folders := make([][]string, len(sheets))
	for i, s := range sheets {
		names, inPart := strings.Split(path.Dir(s.name), "/"), false
		for at, folder := range names {
			test, marks := picture.Part(folder)
			if inPart = marks && (!inPart || at < len(names)-1); inPart { // test/train is a class of vehicle
				s.test = test
			} else {
				folders[i] = append(folders[i], folder)
			}
		}
	}
	shared := 0
	for !slices.ContainsFunc(folders, func(f []string) bool { return len(f) <= shared+1 || f[shared] != folders[0][shared] }) {
		shared++
	}
	for i, s := range sheets {
		s.class = strings.Join(folders[i][shared:], "/")
	}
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
