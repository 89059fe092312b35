package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"hebbkit.local/hebbkit/internal/version"
)

// A raster is gonum's image canvas, except for long paths, on which that takes
// time quadratic in how often they cross a row of pixels.
type raster struct {
	*vgimg.Canvas
	colour      color.Color
	width       vg.Length
	dashes      []vg.Length
	transformed int // the depth of Push
}

func newRaster(w, h vg.Length, dpi int) *raster {
	return &raster{Canvas: vgimg.NewWith(vgimg.UseWH(w, h), vgimg.UseDPI(dpi))}
}

func (r *raster) SetColor(c color.Color)   { r.colour = c; r.Canvas.SetColor(c) }
func (r *raster) SetLineWidth(w vg.Length) { r.width = w; r.Canvas.SetLineWidth(w) }
func (r *raster) Push()                    { r.transformed++; r.Canvas.Push() }
func (r *raster) Pop()                     { r.transformed--; r.Canvas.Pop() }

func (r *raster) SetLineDash(dashes []vg.Length, offset vg.Length) {
	r.dashes = dashes
	r.Canvas.SetLineDash(dashes, offset)
}

// long returns the points of a path that is one long run of straight lines, and otherwise nil.
func (r *raster) long(path vg.Path) (points []point) {
	for i := 0; i < len(path) && len(path) > 500 && r.transformed == 0 && r.colour != nil; i++ {
		if part := path[i]; i == 0 || part.Type == vg.LineComp {
			points = append(points, point{float64(part.Pos.X), float64(part.Pos.Y)})
		} else if part.Type == vg.CloseComp && i == len(path)-1 {
			points = append(points, points[0])
		} else {
			return nil
		}
	}
	return points
}

func (r *raster) Fill(path vg.Path) {
	if points := r.long(path); points != nil {
		r.fill(points, func(add func(...point)) { add(points...) })
	} else {
		r.Canvas.Fill(path)
	}
}

// Stroke fills a box for each segment or dash, and a wedge for each corner. All wind the same way, so that they add up.
func (r *raster) Stroke(path vg.Path) {
	points := r.long(path)
	if points == nil || r.width <= 0 || slices.ContainsFunc(r.dashes, func(d vg.Length) bool { return d <= 0 }) {
		r.Canvas.Stroke(path)
		return
	}
	r.fill(points, func(add func(...point)) {
		var before point
		dash, used := 0, 0.0
		for i, to := range points[1:] {
			from := points[i]
			length := math.Hypot(to.x-from.x, to.y-from.y)
			along := point{(to.x - from.x) / length, (to.y - from.y) / length}
			side := point{-along.y * float64(r.width) / 2, along.x * float64(r.width) / 2}
			for done := 0.0; done < length; before = side {
				step := length - done
				if len(r.dashes) > 0 {
					step = min(step, float64(r.dashes[dash%len(r.dashes)])-used)
				}
				a, b := from.plus(done*along.x, done*along.y), from.plus((done+step)*along.x, (done+step)*along.y)
				if dash%2 == 0 {
					add(a.plus(side.x, side.y), a.plus(-side.x, -side.y),
						b.plus(-side.x, -side.y), b.plus(side.x, side.y))
					if before.x*side.y > before.y*side.x {
						add(a, a.plus(-before.x, -before.y), a.plus(-side.x, -side.y))
					} else {
						add(a, a.plus(side.x, side.y), a.plus(before.x, before.y))
					}
				}
				done, used = done+step, used+step
				if len(r.dashes) > 0 && used >= float64(r.dashes[dash%len(r.dashes)])-1e-9 {
					dash, used = dash+1, 0
				}
			}
		}
	})
}

// fill paints the polygons that shapes adds, which lie within a line's width of the points.
func (r *raster) fill(points []point, shapes func(add func(...point))) {
	zoom, page := r.DPI()/72, r.Image().Bounds()
	var area image.Rectangle
	for _, p := range points {
		x, y := int(p.x*zoom), page.Dy()-int(p.y*zoom)
		area = area.Union(image.Rect(x-1, y-1, x+1, y+1))
	}
	area = area.Inset(-1 - int(float64(r.width)*zoom)).Intersect(page)
	cover := vector.NewRasterizer(area.Dx(), area.Dy())
	shapes(func(polygon ...point) {
		reach := cover.MoveTo
		for _, p := range polygon {
			reach(float32(p.x*zoom)-float32(area.Min.X), float32(page.Dy()-area.Min.Y)-float32(p.y*zoom))
			reach = cover.LineTo
		}
		cover.ClosePath()
	})
	cover.Draw(r.Image(), area, image.NewUniform(r.colour), image.Point{})
}

// WriteTo records the dots per inch, from which other programs take the picture's size, and the version.
func (r *raster) WriteTo(w io.Writer) (int64, error) {
	const afterHeader = 33
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, r.Image()); err != nil {
		return 0, err
	}
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(r.DPI()/0.0254)))
	n, err := w.Write(slices.Insert(encoded.Bytes(), afterHeader, slices.Concat(
		pngChunk("pHYs", slices.Concat(perMetre, perMetre, []byte{1})),
		pngChunk("tEXt", []byte("Software\x00"+version.Maker)),
	)...))
	return int64(n), err
}

func pngChunk(kind string, data []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
