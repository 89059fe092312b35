package study

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
)

// Go panics when a method of an embedded struct is called through a nil pointer.
// These stand in front of [Study]'s, so that a nil result gives an error instead.

func (r *Result) study() *Study {
	if r == nil {
		return nil
	}
	return &r.Study
}

// Err is [Study.Err].
func (r *Result) Err() error { return r.study().Err() }

// Behaviour is [Study.Behaviour].
func (r *Result) Behaviour() dataframe.DataFrame { return r.study().Behaviour() }

// Choices is [Study.Choices].
func (r *Result) Choices() dataframe.DataFrame { return r.study().Choices() }

// Profiles is [Study.Profiles].
func (r *Result) Profiles() dataframe.DataFrame { return r.study().Profiles() }

// Sigmoids is [Study.Sigmoids].
func (r *Result) Sigmoids() dataframe.DataFrame { return r.study().Sigmoids() }

// Psychophysics is [Study.Psychophysics].
func (r *Result) Psychophysics() dataframe.DataFrame { return r.study().Psychophysics() }

// PsychophysicsFromOneStart is [Study.PsychophysicsFromOneStart].
func (r *Result) PsychophysicsFromOneStart() dataframe.DataFrame {
	return r.study().PsychophysicsFromOneStart()
}

// Tests is [Study.Tests].
func (r *Result) Tests(measures ...string) dataframe.DataFrame { return r.study().Tests(measures...) }

// PlotMeasure is [Study.PlotMeasure].
func (r *Result) PlotMeasure(measure string) chart.Chart { return r.study().PlotMeasure(measure) }

// PlotChoices is [Study.PlotChoices].
func (r *Result) PlotChoices() chart.Chart { return r.study().PlotChoices() }

// PlotSigmoids is [Study.PlotSigmoids].
func (r *Result) PlotSigmoids() chart.Chart { return r.study().PlotSigmoids() }

func (p *People) study() *Study {
	if p == nil {
		return nil
	}
	return &p.Study
}

// Err is [Study.Err].
func (p *People) Err() error { return p.study().Err() }

// Behaviour is [Study.Behaviour].
func (p *People) Behaviour() dataframe.DataFrame { return p.study().Behaviour() }

// Choices is [Study.Choices].
func (p *People) Choices() dataframe.DataFrame { return p.study().Choices() }

// Profiles is [Study.Profiles].
func (p *People) Profiles() dataframe.DataFrame { return p.study().Profiles() }

// Sigmoids is [Study.Sigmoids].
func (p *People) Sigmoids() dataframe.DataFrame { return p.study().Sigmoids() }

// Psychophysics is [Study.Psychophysics].
func (p *People) Psychophysics() dataframe.DataFrame { return p.study().Psychophysics() }

// PsychophysicsFromOneStart is [Study.PsychophysicsFromOneStart].
func (p *People) PsychophysicsFromOneStart() dataframe.DataFrame {
	return p.study().PsychophysicsFromOneStart()
}

// Tests is [Study.Tests].
func (p *People) Tests(measures ...string) dataframe.DataFrame { return p.study().Tests(measures...) }

// PlotMeasure is [Study.PlotMeasure].
func (p *People) PlotMeasure(measure string) chart.Chart { return p.study().PlotMeasure(measure) }

// PlotChoices is [Study.PlotChoices].
func (p *People) PlotChoices() chart.Chart { return p.study().PlotChoices() }

// PlotSigmoids is [Study.PlotSigmoids].
func (p *People) PlotSigmoids() chart.Chart { return p.study().PlotSigmoids() }

func (r *Ranking) study() *Study {
	if r == nil {
		return nil
	}
	return &r.Study
}

// Err is [Study.Err].
func (r *Ranking) Err() error { return r.study().Err() }

// Behaviour is [Study.Behaviour].
func (r *Ranking) Behaviour() dataframe.DataFrame { return r.study().Behaviour() }

// Choices is [Study.Choices].
func (r *Ranking) Choices() dataframe.DataFrame { return r.study().Choices() }

// Profiles is [Study.Profiles].
func (r *Ranking) Profiles() dataframe.DataFrame { return r.study().Profiles() }

// Sigmoids is [Study.Sigmoids].
func (r *Ranking) Sigmoids() dataframe.DataFrame { return r.study().Sigmoids() }

// Psychophysics is [Study.Psychophysics].
func (r *Ranking) Psychophysics() dataframe.DataFrame { return r.study().Psychophysics() }

// PsychophysicsFromOneStart is [Study.PsychophysicsFromOneStart].
func (r *Ranking) PsychophysicsFromOneStart() dataframe.DataFrame {
	return r.study().PsychophysicsFromOneStart()
}

// Tests is [Study.Tests].
func (r *Ranking) Tests(measures ...string) dataframe.DataFrame { return r.study().Tests(measures...) }

// PlotMeasure is [Study.PlotMeasure].
func (r *Ranking) PlotMeasure(measure string) chart.Chart { return r.study().PlotMeasure(measure) }

// PlotChoices is [Study.PlotChoices].
func (r *Ranking) PlotChoices() chart.Chart { return r.study().PlotChoices() }

// PlotSigmoids is [Study.PlotSigmoids].
func (r *Ranking) PlotSigmoids() chart.Chart { return r.study().PlotSigmoids() }
