package agent

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A halt ends an agent's function from within a method of its session.
type halt struct{ error }

func stop(err error) { panic(halt{err}) }

var errDiverged = errors.New("a prediction is negative, infinite or not a number")

func diverge() { stop(errDiverged) }

// run plays a session once, and returns the log-likelihood of its responses.
func (a Agent) run(s *Session) (likelihood float64, err error) {
	s.score.reset()
	if !s.simulating {
		s.random = nil
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case halt:
			err = cause.error
		default:
			err = explained(cause)
		}
	}()
	a.play(s)
	return s.score.logLikelihood(), nil
}

func explained(cause any) error {
	text := strings.TrimPrefix(fmt.Sprint(cause), "runtime error: ")
	if strings.Contains(text, "index out of range [-1]") {
		text += ". Choose and Softmax return -1 on a trial without a choice"
	}
	return errors.New(text)
}

// blame says whose session failed.
func (a Agent) blame(s *Session, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s, on %s: %w", a.name, s.sheet.who(s.person), err)
}

// meet plays a session to find out its parameters. An agent may diverge at first, so it gets several tries.
func (a Agent) meet(s *Session) error {
	for _, share := range []float64{0.3, 0.03, 0.6, 0.003, 0.9} {
		s.shares, s.next = slices.Repeat([]float64{share}, len(s.shares)), func() float64 { return share }
		_, err := a.run(s)
		s.next = nil
		if !errors.Is(err, errDiverged) {
			return cmp.Or(err, s.checkUnchanged())
		}
	}
	return nil
}

// checkUnchanged refuses an agent that has written to the data, since its next run would then differ.
func (s *Session) checkUnchanged() error {
	for _, c := range s.columns {
		if recorded, _ := s.recorded(c.name); !sameNumbers(recorded, c.values) {
			return fmt.Errorf("the function changes the column %q: do that only if Simulating is true", c.name)
		}
	}
	return nil
}

func sameNumbers(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) })
}
