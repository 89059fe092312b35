package study

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/frame"
)

// Overview returns the plots and tables that stand for a result, or nil if the item is none.
func Overview(item any) []any {
	accuracy := func(s *Study, r *roster) dataframe.DataFrame {
		return frame.Label(Theme.Summarise(s.Behaviour(), "accuracy", r.labelColumns()...), "measure", "accuracy")
	}
	var s *Study
	switch v := item.(type) {
	case Source:
		s = v.study()
	case *ContinualResult:
		s = v.networks()
	default:
		return nil
	}
	r, err := s.learners()
	if err != nil {
		return []any{err}
	}
	switch v := item.(type) {
	case interface {
		PlotScores() chart.Chart
		Summary() dataframe.DataFrame
	}:
		return []any{v.PlotScores(), v.Summary()}
	case interface{ Summary() dataframe.DataFrame }:
		return []any{Theme.Average(v.Summary(), append(r.labelColumns(), r.shown...)...)}
	case *People:
		return []any{accuracy(s, r)}
	}
	if r.comparable(r.group) {
		return []any{s.PlotMeasure("accuracy"), s.Tests("accuracy")}
	}
	return []any{s.PlotMeasure("accuracy"), accuracy(s, r)}
}
