package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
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
	values, err := decode(file.Bytes(), 2)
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
	if values, err := decode(file.Bytes(), 1); err != nil || math.Abs(values[2]-600.0/65535) > 1e-12 {
		t.Errorf("got %v, %v", values, err)
	}
}

func TestARotationTagIsApplied(t *testing.T) {
	p := image.NewGray(image.Rect(0, 0, 16, 16))
	for y := range 16 {
		for x := range 8 {
			p.SetGray(x, y, color.Gray{Y: 255})
		}
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, p, nil); err != nil {
		t.Fatal(err)
	}
	// Orientation 6 asks for a quarter turn clockwise, which brings the white left half to the top.
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	values, err := decode(slices.Insert(file.Bytes(), 2, []byte(exif)...), 2)
	if err != nil {
		t.Fatal(err)
	}
	for pixel, want := range []float64{1, 1, 0, 0} {
		if math.Abs(values[3*pixel]-want) > 0.05 {
			t.Errorf("pixel %d is %g, want %g", pixel, values[3*pixel], want)
		}
	}
}

func FuzzIDX(f *testing.F) {
	f.Add([]byte("\x00\x00\x08\x02\x00\x00\x00\x02\x00\x00\x00\x01\x08\x03"))
	f.Fuzz(func(t *testing.T, file []byte) {
		values, width, err := decodeIDX(bytes.NewReader(file))
		if err == nil && len(values)%width != 0 {
			t.Fatalf("%d values in rows of %d", len(values), width)
		}
	})
}
