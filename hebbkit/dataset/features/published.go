package features

import (
	"fmt"
	"strings"
	"time"

	"hebbkit.local/hebbkit/internal/fetch"
	"hebbkit.local/hebbkit/internal/picture"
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

func readCIFAR(file string) (*Set, error) {
	train, test, err := picture.ReadCIFAR(file)
	set := &Set{
		Width:    3 * picture.CIFARSide * picture.CIFARSide,
		Side:     picture.CIFARSide,
		Channels: 3,
		Train:    Examples{Values: train.Values, Labels: train.Labels},
		Test:     Examples{Values: test.Values, Labels: test.Labels},
		Classes:  strings.Fields("airplane automobile bird cat deer dog frog horse ship truck"),
	}
	if err == nil {
		err = set.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w (delete the file to have it downloaded again)", file, err)
	}
	standardise(set)
	ask(set, []question{
		{"animal", "bird cat deer dog frog horse"},
		{"flies", "airplane bird"},
		{"furry", "cat deer dog horse"},
		{"on a road", "automobile truck"},
		{"pet", "cat dog"},
		{"has hooves", "deer horse"},
		{"in water", "frog ship"},
		{"carries people", "airplane automobile horse ship truck"},
	})
	return set, nil
}

// omniglotSource finds the handwritten characters of Lake, Salakhutdinov and Tenenbaum. Each has
// 20 drawings, of which the last five are for the test, or in the background set the last two.
func omniglotSource(name Name) (Source, error) {
	const folder = "https://raw.githubusercontent.com/brendenlake/omniglot/" +
		"057f034baf2ecb8530bc5710e5a23584d2a519cc/python/"
	trained := 15
	from := fetch.File{
		URL:    folder + "images_evaluation.zip",
		Bytes:  6_462_886,
		SHA256: "1f61a8f3366785b057fc117d9228e78a16e3d976c8953b2a10fcc74cf0609cee",
	}
	if name == OmniglotBackground {
		trained = 18
		from = fetch.File{
			URL:    folder + "images_background.zip",
			Bytes:  9_464_212,
			SHA256: "ad41ab679c8b5d90b271ef46be6987cc81211774a695c29dcc5367b2b26ee640",
		}
	}
	from.Folder, from.Absent = "omniglot", ErrAbsent
	file, err := from.Obtain(downloadTimeout)
	return Source{paths: []string{file}, pictures: true, read: func() (*Set, error) {
		set, err := readPictures(file, 28, func(drawing, _ int) bool { return drawing >= trained })
		if err == nil {
			set.Found = "" // A published set holds no surprises.
		}
		return set, err
	}}, err
}
