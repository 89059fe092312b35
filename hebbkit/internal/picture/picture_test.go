package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"
)

func TestReduceAveragesAreasOnGrey(t *testing.T) {
	p := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	p.Set(0, 0, color.NRGBA{R: 255, A: 255})
	p.Set(1, 0, color.NRGBA{A: 255})
	var file bytes.Buffer
	if err := png.Encode(&file, p); err != nil {
		t.Fatal(err)
	}
	values, err := Read(file.Bytes(), 2)
	if err != nil {
		t.Fatal(err)
	}
	const grey = 128.0 / 255 * 2 / 3
	for i, got := range values {
		if want := []float64{2.0 / 3, 0, 0, grey, grey, grey}[i%6]; math.Abs(got-want) > 1e-12 {
			t.Errorf("value %d is %g, want %g", i, got, want)
		}
	}
}

func TestSixteenBitsAreKept(t *testing.T) {
	p := image.NewGray16(image.Rect(0, 0, 2, 1))
	p.SetGray16(0, 0, color.Gray16{Y: 200})
	p.SetGray16(1, 0, color.Gray16{Y: 1000})
	var file bytes.Buffer
	if err := png.Encode(&file, p); err != nil {
		t.Fatal(err)
	}
	if values, err := Read(file.Bytes(), 1); err != nil || math.Abs(values[2]-600.0/65535) > 1e-12 {
		t.Errorf("got %v, %v", values, err)
	}
}
