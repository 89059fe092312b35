package chart

import (
	"fmt"
	"image/color"
)

// Network draws the network's layers. With task 1 or 2 it shows gating: that
// task's cue is on, and its weights open every other hidden unit.
func Network(task int) Figure {
	return figureFunc(func() (drawing, error) {
		const width, height = 215, 165
		return drawing{width: width, head: margin + 14, body: height, paint: func(p pen, b box, head float64) {
			left := b.at(0.5, 0).x - width/2
			title := "Network"
			if task != 0 {
				title = fmt.Sprint("Gating in task ", task)
			}
			p.text(titleStyle(), point{left + 30, b.top - margin}, title)
			paintNetwork(p, box{left + margin, b.top - head - height + margin, left + width - margin, b.top - head}, task)
		}}, nil
	})
}

func paintNetwork(p pen, b box, task int) {
	const radius, units = 6.5, 6
	pale, caption := rgb(0xD0D0D0), lettering{size: tickSize, anchor: point{0.5, 1}}
	var pixels, hidden []point
	for i := range 3 {
		pixels = append(pixels, b.at(0.2, 0.92-0.135*float64(i)))
	}
	for j := range units {
		hidden = append(hidden, b.at(0.6, 0.94-0.145*float64(j)))
	}
	cues, output := []point{b.at(0.2, 0.41), b.at(0.2, 0.26)}, b.at(0.87, 0.58)
	open := func(j int) bool { return task == 0 || j%2 == task-1 }
	cueColour := func(k int) color.NRGBA {
		c, _ := meaning(fmt.Sprint("task ", k+1))
		return c
	}

	for j, unit := range hidden {
		if !open(j) {
			continue
		}
		for _, pixel := range pixels {
			p.line(pale, 0.6, nil, pixel, unit)
		}
		p.line(muted(), 0.7, nil, unit, output)
	}
	for k, cue := range cues {
		for j, unit := range hidden {
			switch {
			case task == 0:
				p.line(cueColour(k), 0.7, nil, cue, unit)
			case k == task-1 && open(j):
				p.line(cueColour(k), 1.4, nil, cue, unit)
			case k == task-1:
				p.line(cueColour(k), 0.8, dashes(1), cue, unit)
			}
		}
	}

	side := lettering{size: tickSize, anchor: point{1, 0.4}}
	for i, pixel := range pixels {
		p.ring(muted(), greys(0.55+0.2*float64(i)), pixel, radius)
	}
	p.text(side, pixels[1].plus(-radius-3, 0), "25\npixels")
	for k, cue := range cues {
		fill := white()
		if task == 0 || k == task-1 {
			fill = cueColour(k)
		}
		p.ring(cueColour(k), fill, cue, radius)
		p.text(side, cue.plus(-radius-3, 0), fmt.Sprint("cue ", k+1))
	}
	for j, unit := range hidden {
		fill, sign := white(), "−"
		if task != 0 && open(j) {
			fill, sign = cueColour(task-1), "+"
		}
		p.ring(muted(), fill, unit, radius)
		if task != 0 {
			p.text(lettering{size: labelSize, anchor: point{0.5, 0.4}}, unit, sign)
		}
	}
	p.ring(ink(), white(), output, radius)
	p.text(caption, output.plus(10, -radius-6), "p(accept)")

	label := "100 ReLU units"
	if task != 0 {
		label = "+ opens a unit, − closes it"
	}
	p.text(caption, b.at(0.58, 0.12), label)
}
