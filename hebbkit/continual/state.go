package continual

import (
	"cmp"
)

// A State is all that a run has to go on with after a task. Its fields are exported for gob.
type State struct {
	Run        *Run
	Done, Next int
	Pool       [][2]int // joint training's tasks and rows, in their present order
	Sources    [3][]byte
	Layers     []layerState
	Means      classMeans
}

type layerState struct {
	Steps, Pending int
	// Singles and Doubles follow [vectors].
	Singles [][]float32
	Doubles [][]float64
}

// vectors returns a learner's memory. It first makes any part that comes with the first task.
func vectors(of learner, c *Config) (singles [][]float32, doubles [][]float64) {
	l := of.core()
	singles = [][]float32{l.all.Data}
	if l.momentum > 0 && !c.onePass() {
		singles = append(singles, sized(&l.velocity, l.weights.Rows, l.weights.Cols).Data)
	}
	if v, ok := of.(*convolution); ok && (c.Method == OWM || c.Method == CAB) {
		if v.patches == nil {
			v.patches = newPatchProjector(v.patch())
		}
		doubles = [][]float64{v.patches.p, v.patches.u}
	} else if l.projector != nil || c.Method == CAB {
		if l.projector == nil {
			l.projector = NewProjector(l.weights.Rows)
		}
		singles = append(singles, l.projector.p.Data, l.projector.u.Data)
	}
	if a := l.anchor; a != nil {
		a.prepare()
		singles = append(singles, a.importance, a.centre, a.keep, a.pull, a.previous)
	}
	return singles, doubles
}

func (t *trainer) state() *State {
	s := &State{Run: t.run, Done: t.done, Next: t.next, Means: t.means}
	for i := 0; t.Method == Joint && i < len(t.pool); i++ {
		s.Pool = append(s.Pool, [2]int{t.pool[i].index, t.pool[i].row})
	}
	for i, source := range t.sources {
		s.Sources[i], _ = source.MarshalBinary() // it cannot fail
	}
	for _, l := range t.net.learners {
		own := layerState{Steps: l.core().steps}
		own.Singles, own.Doubles = vectors(l, t.Config)
		if l.core().projector != nil {
			own.Pending = l.core().projector.pending
		}
		s.Layers = append(s.Layers, own)
	}
	return s
}

func (t *trainer) restore(s *State) (err error) {
	t.run, t.done, t.next, t.means, t.pool = s.Run, s.Done, s.Next, s.Means, nil
	tasks := make([]*task, t.Tasks)
	for _, e := range s.Pool {
		if tasks[e[0]] == nil {
			tasks[e[0]] = t.task(e[0])
		}
		t.pool = append(t.pool, example{tasks[e[0]], e[1]})
	}
	for i, source := range t.sources {
		err = cmp.Or(err, source.UnmarshalBinary(s.Sources[i]))
	}
	for i, l := range t.net.learners {
		singles, doubles := vectors(l, t.Config)
		for k, v := range singles {
			copy(v, s.Layers[i].Singles[k])
		}
		for k, v := range doubles {
			copy(v, s.Layers[i].Doubles[k])
		}
		l.core().steps = s.Layers[i].Steps
		if l.core().projector != nil {
			l.core().projector.pending = s.Layers[i].Pending
		}
	}
	return err
}
