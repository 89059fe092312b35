package continual

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/gemm"
)

// An Extractor is a trained network without its output, or its CDP module.
type Extractor struct {
	Config  Config
	Shape   features.Shape
	Weights [][]float32
}

func (n *network) eachBelowTheHead(visit func(i int, l *layer)) (stages int) {
	for i, s := range n.stack[:len(n.stack)-1] {
		if l, ok := s.(learner); ok {
			visit(i, l.core())
			stages++
		}
	}
	return stages
}

func (t *trainer) extractor() *Extractor {
	e := &Extractor{Config: *t.Config, Shape: t.set.Shape()}
	t.net.eachBelowTheHead(func(_ int, l *layer) { e.Weights = append(e.Weights, l.all.Data) })
	return e
}

// Apply returns a set with the activity of the last hidden layer in place of each example's features.
func (e *Extractor) Apply(set *features.Set) (*features.Set, error) {
	if len(e.Weights) == 0 {
		return nil, errors.New("the extractor has no hidden layer or convolution")
	}
	grey := set.Side == e.Shape.Side && set.Channels == 1 && e.Shape.Channels == 3
	if set.Shape() != e.Shape && !grey {
		return nil, fmt.Errorf("the extractor was trained on %v, and this data is %v", e.Shape, set.Shape())
	}
	c := e.Config
	c.Method, c.Exact = SGD, false // which keeps no projectors
	net := newNetwork(e.Shape, 1, scoringRows, &c, rand.New(source(0, 0, 0)))
	stages := net.eachBelowTheHead(func(i int, l *layer) { copy(l.all.Data, e.Weights[i]) })
	out, extracted := net.stack[stages].inputs(), *set
	extracted.Width, extracted.Side, extracted.Channels = out.Cols, 0, 0
	for _, part := range []*features.Examples{&extracted.Train, &extracted.Test} {
		from := gemm.Matrix{Rows: set.Count(*part), Cols: set.Width, Stride: set.Width, Data: part.Values}
		part.Values = make([]float32, 0, from.Rows*out.Cols)
		for first := 0; first < from.Rows; first += scoringRows {
			count := min(scoringRows, from.Rows-first)
			for i := range count {
				row, inputs := from.Row(first+i), net.features(i)
				if !grey {
					copy(inputs, row)
					continue
				}
				for j := range 3 * len(row) {
					inputs[j] = row[j/3]
				}
			}
			net.forward(count, 0, stages, false)
			for i := range count {
				part.Values = append(part.Values, out.Row(i)...)
			}
		}
	}
	return &extracted, nil
}
