package chart

import (
	"cmp"
	"math"
	"slices"
)

// paintGeometry draws a facet's points in an oblique view of a box, with one
// scale on all three axes so that shapes are true. A translucent pane through
// each task's points shows their depth.
func (s *scene) paintGeometry(p pen, plot box, f *facet) {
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

	p.polygon(rgb(0xF3F3F3), view(-across, -reach, -reach), view(across, -reach, -reach), view(across, reach, -reach), view(-across, reach, -reach))
	origin := view(-across, -reach, -reach)
	p.arrow(muted(), 0.7, origin, view(-across, -reach, reach))
	p.line(muted(), 0.7, nil, origin, view(-across, reach, -reach))
	p.arrow(muted(), 0.7, origin, view(-across, reach*0.9, -reach))
	p.arrow(muted(), 0.7, view(-across, reach, -reach), view(across, reach, -reach))
	p.text(lettering{size: tickSize, anchor: point{0.5, 0}, turned: true, faint: true}, view(-across, -reach, 0).plus(-3, 0), "MDS y")
	p.text(tickStyle(point{1, 1}), view(-across, 0.45*reach, -reach).plus(-3, -1), "MDS x")
	p.text(tickStyle(point{0.5, 1}), view(0, reach, -reach).plus(0, -3), "MDS task")

	for _, t := range f.traces {
		c, middle := s.colours.colour(t.colour), 0.0
		for _, cell := range t.cells {
			middle += cell.x / float64(len(t.cells))
		}
		pane := []point{view(middle, -reach, -reach), view(middle, reach, -reach), view(middle, reach, reach), view(middle, -reach, reach)}
		p.polygon(fade(c, 0.08), pane...)
		p.line(fade(c, 0.5), 0.5, nil, append(pane, pane[0])...)
	}
	var all []cell
	var colours []string
	for _, t := range f.traces {
		for i, a := range t.cells {
			all, colours = append(all, a), append(colours, t.colour)
			ax, ay := a.stimulus()
			for _, b := range t.cells[:i] {
				if bx, by := b.stimulus(); math.Abs(ax-bx)+math.Abs(ay-by) == 1 {
					p.line(mix(s.colours.colour(t.colour), ink(), 0.2), 0.7, nil, view(a.x, a.z, a.y), view(b.x, b.z, b.y))
				}
			}
		}
	}
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	// Large markers go first, so that those which coincide stay visible.
	slices.SortStableFunc(order, func(a, b int) int {
		ax, _ := all[a].stimulus()
		bx, _ := all[b].stimulus()
		return cmp.Compare(bx, ax)
	})
	for _, i := range order {
		x, y := all[i].stimulus()
		c := s.colours.colour(colours[i])
		fill := mix(c, white(), -0.42*y)
		if y > 0 {
			fill = mix(c, ink(), 0.28*y)
		}
		p.ring(mix(c, ink(), 0.45), fill, view(all[i].x, all[i].z, all[i].y), 3.1+0.65*x)
	}
}

// stimulus returns the feature levels of a geometry's cell, from −2 to 2.
func (c cell) stimulus() (x, y float64) {
	level := func(i int) float64 {
		if numbers := c.layer.stimulus[i].Numbers; numbers != nil && finite(numbers[c.row]) {
			return max(-2, min(2, numbers[c.row]))
		}
		return 0
	}
	return level(0), level(1)
}
