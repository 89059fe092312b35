package study

import (
	"errors"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/chart"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/sweep"
)

// Theme tells the packages frame and chart what the kit's columns and levels mean.
var Theme = chart.Theme{
	Convention: frame.Convention{
		Numbered: []frame.Numbered{
			{Column: "id", Beside: "learner"}, {Column: "run"}, {Column: "seed", Beside: "method"},
		},
		Scopes:   []string{"experiment", "study"},
		Labels:   []string{"learner", "model", "method", "group", "curriculum"},
		Settings: append([]string{"experiment"}, sweep.Names()...),
		Within: []string{
			"phase", "trial", "task", "x", "y", "layer", "unit", "units", "source", "dimension", "level",
		},
	},
	// Tasks and curricula have Okabe and Ito's colour-blind-safe set, and learners Paul Tol's muted one.
	Colours: map[string]uint32{
		"task 1": 0xE69F00, "task 2": 0x56B4E9,
		"blocked": 0x009E73, "blocked200": 0x009E73, "blocked20": 0x0072B2, "blocked2": 0xD55E00,
		"interleaved": 0xCC79A7, "agnostic": 0x999999,
		"vanilla":          0x882255,
		"sgd":              0x882255,
		"hebbian":          0x117733,
		"sluggish-hebbian": 0x44AA99,
		"manual-gating":    0x777777,
		"forgetful":        0x661100,
		"owm":              0x332288,
		"cab":              0xCC6677,
		"ewc":              0x999933,
		"online-ewc":       0xDDCC77,
		"si":               0xAA4499,
		"joint":            0x88CCEE,
		"replay":           0x228833,
		"nearest-mean":     0xEE7733,
	},
	Names:  map[string]string{"alpha": "α", "eta": "η", "mds_task": "MDS task", "mds_x": "MDS x", "mds_y": "MDS y"},
	Series: "task",
	Grid:   [2]string{"x", "y"},
}

// Plot starts a chart of a frame, in the kit's theme.
// The details are at hebbkit.Plot.
func Plot(df dataframe.DataFrame) chart.Chart {
	if Unavailable(df.Err) {
		work.Watch.Absent(df.Err)
		return Theme.Of(dataframe.DataFrame{}).Notice(df.Err.Error())
	}
	return Theme.Of(df)
}

// Unavailable reports whether an error only means that public data could not
// be fetched, which leaves a notice in place of a result and fails nothing.
func Unavailable(err error) bool {
	return errors.Is(err, dataset.ErrUnavailable) ||
		errors.Is(err, features.ErrNoMNIST) || errors.Is(err, features.ErrAbsent)
}
