package study

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/sweep"
)

// Mistake reports what is wrong with one of the kit's values, so that a notebook can fail the cell that made it.
// It is the value's Err, except for what may be meant as a part of something else: a chart without
// marks, and a sweep for a ranking, which needs no curriculum and may diverge at some settings.
func Mistake(value any) error {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	switch v := value.(type) {
	case dataframe.DataFrame:
		return v.Err
	case *Result:
		return v.mistake()
	case chart.Chart:
		return chart.Mistake(v)
	case interface{ Err() error }:
		return v.Err()
	case Components:
		return v.Variances.Err
	case sweep.Setting:
		return sweep.Mistake(v)
	}
	return nil
}

func (r *Result) mistake() (err error) {
	if r.planErr != nil {
		return r.Err()
	}
	for _, p := range r.plans {
		if p.Complete() != nil {
			return nil
		}
		err = cmp.Or(err, p.Mistake())
	}
	if len(r.plans) == 1 {
		return r.Err()
	}
	return err
}

// Shape counts the learners of a result and their groups, or names a model or a curriculum. It trains nothing.
func Shape(value any) string {
	var s *Study
	switch v := value.(type) {
	case sweep.Model, sweep.Curriculum, sweep.Stimuli:
		return fmt.Sprint(v)
	case Source:
		s = v.study()
	case *ContinualResult:
		s = v.networks()
	}
	if s == nil || s.found == nil {
		return ""
	}
	groups, learners := s.size()
	return frame.Counted(groups, "group") + ", " + frame.Counted(learners, "learner")
}

func (s *Study) size() (groups, learners int) {
	switch {
	case s.original != nil:
		return s.original.size()
	case s.parts != nil:
		for _, part := range s.parts {
			moreGroups, moreLearners := part.size()
			groups, learners = groups+moreGroups, learners+moreLearners
		}
	case s.plans != nil:
		for _, p := range s.plans {
			groups, learners = groups+1, learners+p.Runs
		}
	case s.found != nil && s.found.roster != nil:
		for _, g := range s.found.roster.groups {
			groups, learners = groups+1, learners+len(g.Members)
		}
	}
	return groups, learners
}
