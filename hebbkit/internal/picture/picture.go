// Package picture turns image files into small vectors.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // each format registers itself
	_ "image/jpeg"
	_ "image/png"
	"path"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
)

// Is reports whether a file is a picture by its name, even one that [Decode] refuses.
// Hidden files, such as those that macOS adds, are not.
func Is(name string) bool {
	hidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || strings.Contains(name, "__MACOSX")
	return !hidden && slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".avif", ".svg"}, strings.ToLower(path.Ext(name)))
}

// Part reports whether a word marks the test or the training data, as test, Testing and train_set do.
func Part(word string) (test, marks bool) {
	word = strings.ToLower(strings.TrimSpace(word))
	for _, ending := range []string{"set", "data", "images", "pictures"} {
		word = strings.TrimRight(strings.TrimSuffix(word, ending), "_- ")
	}
	test = slices.Contains([]string{"test", "testing", "val", "valid", "validation", "holdout", "heldout"}, word)
	return test, test || word == "train" || word == "training"
}

// Decode lays a picture on mid-grey.
func Decode(data []byte) (*image.RGBA, error) {
	const mostPixels = 1 << 26
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it cannot be read (%w): save it as PNG", err)
	}
	if size.Width*size.Height > mostPixels || size.Width*size.Height == 0 {
		return nil, fmt.Errorf("it is %d × %d, and a picture may have from 1 to %d pixels", size.Width, size.Height, mostPixels)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	laid := image.NewRGBA(image.Rect(0, 0, decoded.Bounds().Dx(), decoded.Bounds().Dy()))
	draw.Draw(laid, laid.Rect, image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
	draw.Draw(laid, laid.Rect, decoded, decoded.Bounds().Min, draw.Over)
	return laid, nil
}

// Reduce returns the red, green and blue of each pixel of a square, row by row
// from the top and from 0 to 1. Each is the mean of the area that it covers.
func Reduce(p *image.RGBA, side int) []float64 {
	width, height := p.Rect.Dx(), p.Rect.Dy()
	rows, values := make([]int, 3*width), make([]float64, 0, 3*side*side)
	for top := range side {
		clear(rows)
		cover(top, side, height, func(y, share int) {
			line := p.Pix[y*p.Stride:][:4*width]
			for x := range width {
				sum, pixel := rows[3*x:][:3], line[4*x:][:3]
				sum[0], sum[1], sum[2] = sum[0]+share*int(pixel[0]), sum[1]+share*int(pixel[1]), sum[2]+share*int(pixel[2])
			}
		})
		for i := range 3 * side {
			sum := 0
			cover(i/3, side, width, func(x, share int) { sum += share * rows[3*x+i%3] })
			values = append(values, float64(sum)/float64(255*width*height))
		}
	}
	return values
}

// cover visits the pixels, among n, under the i-th of some equal parts. Their shares add up to n.
func cover(i, parts, n int, visit func(pixel, share int)) {
	for pixel := i * n / parts; pixel*parts < (i+1)*n; pixel++ {
		visit(pixel, min((pixel+1)*parts, (i+1)*n)-max(pixel*parts, i*n))
	}
}
