package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
)

// geometry draws a facet's points in an oblique view of a box, with one
// scale on all three axes so that shapes are true. A translucent pane through
// each colour's points shows their depth.
func (h *sheet) geometry(f *facet) freehand {
	return func(p pen, plt *plot.Plot, at func(x, y float64) point) {
		from, to := at(plt.X.Min, plt.Y.Min), at(plt.X.Max, plt.Y.Max)
		h.paintGeometry(p.within(box{from.x - 20, from.y - 20, to.x + 20, to.y + 20}),
			box{from.x, from.y, to.x, to.y}, f)
	}
}

func (h *sheet) paintGeometry(p pen, plot box, f *facet) {
	const depthX, depthY = 0.62, -0.36 // the x axis comes towards the reader
	var across, reach float64
	for _, t := range f.traces {
		for _, c := range t.cells {
			across, reach = max(across, math.Abs(c.x)), max(reach, math.Abs(c.y), math.Abs(c.z))
		}
	}
	reach = cmp.Or(max(1.15*reach, 0.4*across), 1)
	across = max(across, 0.75*reach)
	room := box{plot.left + 10, plot.bottom + 14, plot.right - 2, plot.top}
	zoom := min(room.width()/(2*across+2*depthX*reach), room.height()/(2*reach*(1-depthY)))
	view := func(x, depth, y float64) point {
		return room.at(0.5, 0.5).plus(zoom*(x+depthX*depth), zoom*(y+depthY*depth))
	}

	p.polygon(rgb(0xF3F3F3), view(-across, -reach, -reach), view(across, -reach, -reach),
		view(across, reach, -reach), view(-across, reach, -reach))
	origin := view(-across, -reach, -reach)
	p.arrow(muted(), 0.7, origin, view(-across, -reach, reach))
	p.line(stroke(muted(), 0.7), origin, view(-across, reach, -reach))
	p.arrow(muted(), 0.7, origin, view(-across, reach*0.9, -reach))
	p.arrow(muted(), 0.7, view(-across, reach, -reach), view(across, reach, -reach))
	p.text(h.small(0.5, 0).turned(), view(-across, -reach, 0).plus(-3, 0), h.y.name)
	p.text(h.small(1, 1), view(-across, 0.45*reach, -reach).plus(-3, -1), h.value.name)
	p.text(h.small(0.5, 1), view(0, reach, -reach).plus(0, -3), h.x.name)

	for _, t := range f.traces {
		c, middle := h.paint[t.colour], 0.0
		for _, cell := range t.cells {
			middle += cell.x / float64(len(t.cells))
		}
		pane := []point{
			view(middle, -reach, -reach), view(middle, reach, -reach),
			view(middle, reach, reach), view(middle, -reach, reach),
		}
		p.polygon(fade(c, 0.08), pane...)
		p.line(stroke(fade(c, 0.5), 0.5), append(pane, pane[0])...)
	}
	type node struct {
		rank, spread [2]float64
		at           point
		colour       color.NRGBA
	}
	var nodes []node
	for _, t := range f.traces {
		first := len(nodes)
		for _, c := range t.cells {
			a := node{at: view(c.x, c.z, c.y), colour: h.paint[t.colour]}
			a.rank, a.spread = c.layer.place(c.row)
			for _, b := range nodes[first:] {
				if math.Abs(a.rank[0]-b.rank[0])+math.Abs(a.rank[1]-b.rank[1]) == 1 {
					p.line(stroke(mix(a.colour, ink(), 0.2), 0.7), a.at, b.at)
				}
			}
			nodes = append(nodes, a)
		}
	}
	// Large markers go first, so that those which coincide stay visible.
	slices.SortStableFunc(nodes, func(a, b node) int { return cmp.Compare(b.rank[0], a.rank[0]) })
	for _, n := range nodes {
		fill := mix(n.colour, white(), -0.42*n.spread[1])
		if n.spread[1] > 0 {
			fill = mix(n.colour, ink(), 0.28*n.spread[1])
		}
		p.glyph(ring(mix(n.colour, ink(), 0.45), fill, 3.1+0.65*n.spread[0]), n.at)
	}
}

// place returns a row's rank along each grid column, and those ranks spread from −2 to 2.
func (d *columns) place(row int) (rank, spread [2]float64) {
	for i, column := range d.grid {
		if d.gridLevels[i] == nil {
			d.gridLevels[i] = slices.Compact(slices.Sorted(slices.Values(column.Numbers)))
		}
		if levels := d.gridLevels[i]; len(levels) > 1 {
			at, _ := slices.BinarySearch(levels, column.Numbers[row])
			rank[i], spread[i] = float64(at), 4*float64(at)/float64(len(levels)-1)-2
		}
	}
	return rank, spread
}
