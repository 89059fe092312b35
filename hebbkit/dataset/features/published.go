package features

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"hebbkit.local/hebbkit/internal/fetch"
)

const downloadTimeout = time.Hour

// cifarSource finds Krizhevsky's 60,000 colour pictures.
func cifarSource() (Source, error) {
	file, err := fetch.File{
		URL: "https://www.cs.toronto.edu/~kriz/cifar-10-binary.tar.gz", Bytes: 170_052_171, Absent: ErrAbsent,
		SHA256: "c4a38c50a1bc5f3a1c5537f2155ab9d68f9f25eb1ed8d9ddda3db29a59bca1dd",
	}.Obtain(downloadTimeout)
	return Source{paths: []string{file}, pictures: true, read: func() (*Set, error) { return readCIFAR(file) }}, err
}

// readCIFAR reads records of a label, then 1,024 red, green and blue bytes.
func readCIFAR(file string) (*Set, error) {
	const pixels, record = 1024, 1 + 3*1024
	set := &Set{Width: 3 * pixels, Side: 32, Channels: 3, Classes: strings.Fields("airplane automobile bird cat deer dog frog horse ship truck")}
	batches := map[string][]byte{}
	err := eachFile(file, func(name string) bool { return strings.Contains(name, "_batch") }, func(name string, content io.Reader) (err error) {
		batches[path.Base(name)], err = io.ReadAll(io.LimitReader(content, 10_000*record))
		return err
	})
	for i := 1; err == nil && i <= 6; i++ {
		name, part := fmt.Sprintf("data_batch_%d.bin", i), &set.Train
		if i == 6 {
			name, part = "test_batch.bin", &set.Test
		}
		if len(batches[name]) == 0 || len(batches[name])%record != 0 {
			err = errors.New(name + " is missing or cut short")
			break
		}
		part.Values = slices.Grow(part.Values, len(batches[name])*max(1, 6-i))
		for r := range slices.Chunk(batches[name], record) {
			part.Labels = append(part.Labels, int(r[0]))
			for p := 1; p <= pixels; p++ {
				part.Values = append(part.Values, float32(r[p]), float32(r[p+pixels]), float32(r[p+2*pixels]))
			}
		}
	}
	if err == nil {
		err = set.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w (delete the file to have it downloaded again)", file, err)
	}
	standardise(set)
	ask(set, []question{
		{"animal", "bird cat deer dog frog horse"}, {"flies", "airplane bird"}, {"furry", "cat deer dog horse"}, {"on a road", "automobile truck"},
		{"pet", "cat dog"}, {"has hooves", "deer horse"}, {"in water", "frog ship"}, {"carries people", "airplane automobile horse ship truck"},
	})
	return set, nil
}

// omniglotSource finds the handwritten characters of Lake, Salakhutdinov and Tenenbaum. Each has
// 20 drawings, of which the last five are for the test, or in the background set the last two.
func omniglotSource(name Name) (Source, error) {
	const folder = "https://raw.githubusercontent.com/brendenlake/omniglot/057f034baf2ecb8530bc5710e5a23584d2a519cc/python/"
	from, trained := fetch.File{URL: folder + "images_evaluation.zip", Bytes: 6_462_886, SHA256: "1f61a8f3366785b057fc117d9228e78a16e3d976c8953b2a10fcc74cf0609cee"}, 15
	if name == OmniglotBackground {
		from, trained = fetch.File{URL: folder + "images_background.zip", Bytes: 9_464_212, SHA256: "ad41ab679c8b5d90b271ef46be6987cc81211774a695c29dcc5367b2b26ee640"}, 18
	}
	from.Folder, from.Absent = "omniglot", ErrAbsent
	file, err := from.Obtain(downloadTimeout)
	return Source{paths: []string{file}, pictures: true, read: func() (*Set, error) {
		set, err := readPictures(file, 28, func(drawing int) bool { return drawing >= trained })
		if err == nil {
			set.Found = "" // it holds no surprises
		}
		return set, err
	}}, err
}
