package dataset

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"slices"
	"testing"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/task"
)

// heldOut lists the first value of each exemplar that is held out, times a factor.
func heldOut(s *task.Stimuli, factor float64) (firsts []int) {
	for _, e := range s.Exemplars[s.Trained():] {
		firsts = append(firsts, int(e.Values[0]*factor+0.5))
	}
	return firsts
}

func TestPicturesAreHeldOutByNumberOrByFolder(t *testing.T) {
	for _, c := range []struct {
		name           func(x, y, e int) string
		trained, value int
	}{
		{func(x, y, e int) string { return fmt.Sprintf("x%d_y%d_%d.png", x, y, 8+e) }, 8, 2},
		{func(x, y, e int) string {
			return fmt.Sprintf("%s/%d-%d.png", []string{"test", "val", "train"}[e], x+5, y+5)
		}, 4, 0},
	} {
		folder := t.TempDir()
		for i := range 12 {
			x, y, e := 2*(i%2)-1, 2*(i/2%2)-1, i/4
			p := image.NewRGBA(image.Rect(0, 0, 1, 1))
			p.Set(0, 0, color.RGBA{uint8(e), uint8(9 + x), uint8(9 + y), 255})
			var content bytes.Buffer
			must(t, png.Encode(&content, p))
			must(t, files.Write(filepath.Join(folder, c.name(x, y, e)), content.Bytes()))
		}
		s, err := Pictures(folder)
		must(t, err)
		if s.Trained() != c.trained || !slices.Equal(heldOut(s, 255), slices.Repeat([]int{c.value}, 4)) {
			t.Errorf("%s: %d are trained on, and %v held out", c.name(1, 1, 0), s.Trained(), heldOut(s, 255))
		}
	}
}

func TestVectorsLeaveOutLabelsAndIDs(t *testing.T) {
	rows := frame.NewTable("row", "subject_id", "X", "Y", "size", "split")
	for i := range 8 {
		rows.Add(i, i%3, i%2, i/2%2, i*i, []string{"Test", "training"}[i/4])
	}
	s, err := Vectors(rows.Frame(), nil)
	must(t, err)
	if s.Width() != 1 || !slices.Equal(heldOut(s, 1), []int{0, 4, 1, 9}) {
		t.Errorf("there are %d inputs, and %v are held out", s.Width(), heldOut(s, 1))
	}
	_, err = Vectors(rows.Frame(), []string{"weight"})
	wantError(t, err, `no column "weight"`)
}
