// Package picture turns image files into small vectors, and reads the formats of MNIST and CIFAR-10.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // Each format registers itself.
	_ "image/jpeg"
	_ "image/png"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
)

// decode returns the red, green and blue of each pixel of a square, row by row from the top and
// from 0 to 1. The picture is turned upright as its rotation tag says, and laid on mid-grey.
// Each value is the mean of the area that it covers.
func decode(data []byte, side int) ([]float64, error) {
	const mostPixels = 1 << 26
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it cannot be read (%w): save it as PNG", err)
	}
	if size.Width*size.Height > mostPixels || size.Width*size.Height == 0 {
		return nil, fmt.Errorf("it is %d × %d, and a picture may have from 1 to %d pixels",
			size.Width, size.Height, mostPixels)
	}
	decoded, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(format == "jpeg"))
	if err != nil {
		return nil, fmt.Errorf("it is damaged or cut short: %w", err)
	}
	bounds := image.Rectangle{Max: decoded.Bounds().Size()}
	lay := func(on draw.Image) {
		draw.Draw(on, bounds, image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
		draw.Draw(on, bounds, decoded, decoded.Bounds().Min, draw.Over)
	}
	model := decoded.ColorModel()
	if model != color.Gray16Model && model != color.RGBA64Model && model != color.NRGBA64Model {
		laid := image.NewRGBA(bounds)
		lay(laid)
		return reduce(laid.Pix, 1, bounds.Max, side), nil
	}
	laid := image.NewRGBA64(bounds) // A microscope may use only the lowest of its 16 bits.
	lay(laid)
	values := reduce(laid.Pix, 2, bounds.Max, side)
	for i, low := range reduce(laid.Pix[1:], 2, bounds.Max, side) {
		values[i] = (256*values[i] + low) / 257
	}
	return values, nil
}

// reduce takes a byte for each of four channels, step bytes apart.
func reduce(pix []byte, step int, size image.Point, side int) []float64 {
	width, height := size.X, size.Y
	rows, values := make([]int, 3*width), make([]float64, 0, 3*side*side)
	for top := range side {
		clear(rows)
		cover(top, side, height, func(y, share int) {
			line := pix[4*step*width*y:]
			for x := range width {
				sum, pixel := rows[3*x:][:3], line[4*step*x:][:2*step+1]
				sum[0] += share * int(pixel[0])
				sum[1] += share * int(pixel[step])
				sum[2] += share * int(pixel[2*step])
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
