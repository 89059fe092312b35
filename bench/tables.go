package main

import (
	"io"
	"path/filepath"

	"hebbkit.local/hebbkit"
)

// onTrials is a job on the simulated trials, which its peer reads from their file.
func (b *bench) onTrials(name, peer string, do func(frame) frame) job {
	return job{name, trialsSize, peer, func(n int) measurement {
		b.trialsFile(n)
		trials := b.trials(n)
		return makes(func() frame { return do(trials) })
	}}
}

func (b *bench) tables() []job {
	of := func(name string, do func(frame) frame) job { return b.onTrials(name, "tables", do) }
	read := func(name, file string) job {
		return job{name, trialsSize, "tables", func(n int) measurement {
			path := b.saved(file, n, func() any { return b.trials(n) })
			return makes(func() frame { return hebbkit.ReadCSV(path) })
		}}
	}
	return []job{
		read("ReadCSV", "trials.csv"),
		{"ReadCSV, wide", wideSize, "tables", func(n int) measurement {
			b.trialsFile(n) // which the peer reads for all its jobs
			path := b.wideFile(n)
			return makes(func() frame { return hebbkit.ReadCSV(path) })
		}},
		of("WriteCSV", func(df frame) frame { return frame{Err: hebbkit.WriteCSV(io.Discard, df)} }),
		of("Save .npz", func(df frame) frame {
			return frame{Err: hebbkit.Save(filepath.Join(b.dir, "frame.npz"), df)}
		}),
		of("Where", func(df frame) frame { return hebbkit.Where(df, "phase", "test") }),
		of("Filter", func(df frame) frame {
			return hebbkit.Filter(df, func(r hebbkit.Row) bool {
				return r.Number("rt") < 1 && r.Text("phase") == "test"
			})
		}),
		of("Sort", func(df frame) frame { return hebbkit.Sort(df, "group", "rt") }),
		of("Summarise", func(df frame) frame { return hebbkit.Summarise(df, "rt", "group", "phase") }),
		of("Average", func(df frame) frame { return hebbkit.Average(df, "participant", "task") }),
		of("Aggregate", func(df frame) frame {
			return hebbkit.Aggregate(df, "q10(rt), q50(rt), q90(rt)", "participant")
		}),
		of("Count", func(df frame) frame { return hebbkit.Count(df, "group", "x") }),
		of("Describe", hebbkit.Describe),
		of("Lowest", func(df frame) frame { return hebbkit.Lowest(df, "rt", "participant") }),
		of("Apply", func(df frame) frame {
			return hebbkit.Apply(df, func(own frame) frame { return hebbkit.Head(own, 3) }, "participant")
		}),
		of("Merge", func(df frame) frame {
			return hebbkit.Merge(df, hebbkit.Aggregate(df, "max(rt)", "participant"), "participant")
		}),
		of("Spread", func(df frame) frame { return hebbkit.Spread(df, "trial", "rt", "participant") }),
		of("Stack", func(df frame) frame { return hebbkit.Stack(df, "feature", "level", "x", "y") }),
		of("Concat", func(df frame) frame { return hebbkit.Concat(df, df) }),
		of("Lag", func(df frame) frame { return hebbkit.Lag(df, "rt", 1) }),
		of("Recode", func(df frame) frame { return hebbkit.Recode(df, "phase", "test", "probe") }),
		of("Derive", func(df frame) frame {
			return hebbkit.Derive(df, "ms", func(r hebbkit.Row) float64 { return 1000 * r.Number("rt") })
		}),
		of("Label", func(df frame) frame { return hebbkit.Label(df, "study", "pilot") }),
		of("Rename", func(df frame) frame { return hebbkit.Rename(df, "rt", "time") }),
		of("Pick", func(df frame) frame { return hebbkit.Pick(df, "participant", "rt") }),
	}
}

// tests start from the trials, so both sides first take each person's means.
func (b *bench) tests() []job {
	of := func(name string, do func(frame) frame) job { return b.onTrials(name, "inference", do) }
	return []job{
		of("Student", func(df frame) frame { return hebbkit.Student(df, "rt", "group") }),
		of("Welch", func(df frame) frame { return hebbkit.Welch(df, "rt", "group") }),
		of("MannWhitney", func(df frame) frame { return hebbkit.MannWhitney(df, "rt", "group") }),
		of("PairedBy", func(df frame) frame { return hebbkit.PairedBy(df, "rt", "phase") }),
		of("WilcoxonBy", func(df frame) frame { return hebbkit.WilcoxonBy(df, "rt", "phase") }),
		of("Paired", func(df frame) frame { return hebbkit.Paired(df, "x", "y") }),
		of("Wilcoxon", func(df frame) frame { return hebbkit.Wilcoxon(df, "x", "y") }),
		of("OneSample", func(df frame) frame { return hebbkit.OneSample(df, "choice", 0.5) }),
		of("Correlate", func(df frame) frame { return hebbkit.Correlate(df, "rt", "choice") }),
		of("Regress", func(df frame) frame { return hebbkit.Regress(df, "rt ~ x * group + y") }),
		of("Logistic", func(df frame) frame { return hebbkit.Logistic(df, "choice ~ x * task + y * task") }),
		of("ANOVA", func(df frame) frame { return hebbkit.ANOVA(df, "rt ~ group * x") }),
		of("Holm and FalseDiscovery", func(df frame) frame {
			return hebbkit.FalseDiscovery(hebbkit.Holm(hebbkit.Student(df, "rt", "group", "trial")))
		}),
		of("Bootstrap", func(df frame) frame {
			return hebbkit.Bootstrap(hebbkit.Average(df, "participant"),
				func(sample frame) float64 { return hebbkit.Mean(sample, "rt") })
		}),
	}
}

func (b *bench) charts() []job {
	saving := func(name, file string, draw func(hebbkit.Chart) hebbkit.Figure) job {
		return b.onTrials(name, "charts", func(df frame) frame {
			return frame{Err: hebbkit.Save(filepath.Join(b.dir, file), draw(hebbkit.Plot(df)))}
		})
	}
	of := func(name string, draw func(hebbkit.Chart) hebbkit.Figure) job {
		return saving("Plot."+name, "chart.png", draw)
	}
	lines := func(c hebbkit.Chart) hebbkit.Figure { return c.Lines("trial", "choice").Colour("group") }
	return []job{
		of("Lines", lines), saving("Save .svg", "chart.svg", lines), saving("Save .pdf", "chart.pdf", lines),
		of("Each", func(c hebbkit.Chart) hebbkit.Figure { return c.Lines("x", "choice").Each("participant") }),
		of("Points", func(c hebbkit.Chart) hebbkit.Figure { return c.Points("trial", "rt").Colour("group") }),
		of("Bars", func(c hebbkit.Chart) hebbkit.Figure { return c.Bars("group", "rt").Colour("phase") }),
		of("Means", func(c hebbkit.Chart) hebbkit.Figure { return c.Means("group", "rt") }),
		of("Histogram", func(c hebbkit.Chart) hebbkit.Figure { return c.Histogram("rt").Colour("group") }),
		of("Heatmap", func(c hebbkit.Chart) hebbkit.Figure { return c.Heatmap("x", "y", "choice") }),
		of("Trend", func(c hebbkit.Chart) hebbkit.Figure { return c.Trend("trial", "rt") }),
		of("Facet", func(c hebbkit.Chart) hebbkit.Figure { return c.Lines("x", "choice").Facet("group", "task") }),
	}
}
