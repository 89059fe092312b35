package features

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit/internal/files"
)

// greys saves twelve pictures of each of two classes, which get lighter with their number.
func greys(t *testing.T, name func(class string, i int) string) string {
	t.Helper()
	folder := t.TempDir()
	for i := range 24 {
		picture := image.NewGray(image.Rect(0, 0, 1, 1))
		picture.Pix[0] = uint8(10 * i)
		var content bytes.Buffer
		path := filepath.Join(folder, name([]string{"cat", "dog"}[i/12], i%12))
		if err := errors.Join(png.Encode(&content, picture), files.Write(path, content.Bytes())); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestEveryFifthPictureIsHeldOutByItsNumber(t *testing.T) {
	plain := greys(t, func(class string, i int) string { return fmt.Sprintf("%s/%d.png", class, i) })
	marked := greys(t, func(class string, i int) string {
		part := map[bool]string{true: "test", false: "train"}[i%5 == 1]
		return fmt.Sprintf("%s/%s/%02d.png", part, class, i)
	})
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	if err := errors.Join(archive.AddFS(os.DirFS(plain)), archive.Close()); err != nil {
		t.Fatal(err)
	}
	want := mustLoad(t, Files{Features: marked})
	if !slices.Equal(want.Test.Labels, []int{0, 0, 0, 1, 1, 1}) || want.Channels != 1 {
		t.Fatalf("the test has %v, in %d channels", want.Test.Labels, want.Channels)
	}
	for _, at := range []string{plain, write(t, "a.zip", zipped.String())} {
		if got := mustLoad(t, Files{Features: at}); !reflect.DeepEqual(got.Test, want.Test) {
			t.Errorf("%s holds out other pictures", at)
		}
	}
}

func TestPicturesForValidationAreLeftOutBesideATest(t *testing.T) {
	set := mustLoad(t, Files{Features: greys(t, func(class string, i int) string {
		return fmt.Sprintf("%s/%s/%d.png", []string{"train", "val", "test"}[i%3], class, i)
	})})
	if set.Count(set.Train) != 8 || set.Count(set.Test) != 8 || !strings.Contains(set.Found, "8 for validation") {
		t.Error(set.Found)
	}
}

func TestPinnedDataOutlivesItsFile(t *testing.T) {
	path := write(t, "a.csv", "a,b,c,d,label\n"+clean(plainRow))
	pinned, err := Files{Features: path}.Classes(2).Pinned()
	if err := errors.Join(err, os.Remove(path)); err != nil {
		t.Fatal(err)
	}
	rows, err := pinned.Examples(9)
	if err != nil || len(rows) != 2 || pinned.Outline() != (Outline{Classes: 2, Examples: 3}) {
		t.Errorf("got %v and %v, %v", rows, pinned.Outline(), err)
	}
}
