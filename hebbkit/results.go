package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/study"
)

type (
	// A Result is one or more groups of trained networks.
	Result = study.Result
	// People are the participants of an experiment.
	People = study.People
	// A Study is groups of learners, whether people, networks or both.
	Study = study.Study
	// A Source is anything that holds learners: a [Result], [People] or a [Study].
	Source = study.Source
	// A Ranking says which learners best predict people whom they were not fitted to.
	Ranking = study.Ranking
	// A Population says what the participants of [Result.Simulate] are like.
	Population = study.Population
	// Components are the principal components of the network's inputs.
	Components = study.Components
)

// Train trains a model on a curriculum, many times over and on all cores. The
// paper's settings apply except where others are given.
func Train(model Model, curriculum Curriculum, settings ...Setting) *Result {
	return study.Train(append([]Setting{model, curriculum}, settings...)...)
}

// Sweep trains every combination of the models, curricula and values given.
func Sweep(settings ...Setting) *Result { return study.Sweep(settings...) }

// Join puts the groups of several results, of [Train] and [Sweep] or of
// [Continual], into one. If any is as published, all are.
func Join[R study.Trained](results ...R) R { return study.Join(results...) }

// Humans returns the participants of Flesch, Balaguer, Dekker, Nili and
// Summerfield (2018): experiment "1a", or any of "1a", "1b", "2a" and "2b". The
// groups are blocked200, blocked20, blocked2 and interleaved.
//
// The authors' file is read from the folder HEBBKIT_DATA, by default data, and
// downloaded to it once unless HEBBKIT_OFFLINE is set.
func Humans(experiments ...string) *People { return study.Humans(experiments...) }

// Compare puts people and networks in one study. Its frames start with the
// columns learner (a model's name, or "people") and group, then the experiment
// and settings if those differ, then id. If any source is [Study.AsPublished], all are.
//
// If the human data is not to be had, the rest is still analysed, and plots
// say how to get it.
func Compare(sources ...Source) *Study { return study.Compare(sources...) }

// Rank scores models by the likelihood of held-out participants' test choices.
// Each group of people is predicted by the networks whose curriculum has its name.
//
// A model's free parameters are the settings swept for it, a temperature and a
// lapse rate. They are the same for all groups, and are chosen on four fifths
// of the people to predict the other fifth, five times over. Where a default
// depends on the curriculum, all groups take the one for blocked training.
//
// Yardsticks without a network join the ranking. "rewards only" takes the true
// rewards as its logits. "curve" weighs the relevant and the irrelevant level,
// and "learning curve" does so more with practice. "other people" predicts each person
// from the training folds of their group, and "ceiling" from the whole group.
func Rank(people *People, networks ...*Result) *Ranking { return study.Rank(people, networks...) }

// RankByTrial is [Rank] for every choice. Each candidate of some sweeps, which need
// no curriculum, is trained on each person's own trials, and predicts each choice
// before it learns from that trial, then those of the test. There is one run a
// person unless [Runs] asks for more. The readout has a bias too.
func RankByTrial(people *People, models ...*Result) *Ranking {
	return study.RankByTrial(people, models...)
}

// Track is [RankByTrial] through a readout that learns about each person as they go. People differ, and
// each drifts, so this predicts them far better than any one curve for all. With no models it ranks the yardsticks.
//
//	var tracked = Track(Humans("1a"), Sweep(Hebbian, Forgetful))
//	tracked.On(Humans("2a")).Summary()
//
// In each task a person has three weights: on the relevant level or a network's logit, on the irrelevant
// level, and a bias. A Kalman filter updates them after each choice. [Ranking.Weights] gives them.
func Track(people *People, models ...*Result) *Ranking { return study.Track(people, models...) }

// Conditions has a row per task and stimulus, with the reward for accepting it
// and the choices of two ideal learners: factorised, who has the right boundary
// for each task, and linear, who uses one boundary for all. Of the settings
// only [Angles] matters.
func Conditions(settings ...Setting) dataframe.DataFrame { return study.Conditions(settings...) }

// ModelRDMs holds the three geometries that [Result.RSA] compares, in the
// columns of [Result.RDM]. Of the settings only [Angles] matters.
func ModelRDMs(settings ...Setting) dataframe.DataFrame { return study.ModelRDMs(settings...) }

// Distances turns patterns of activity, such as a brain's, into dissimilarity matrices in the columns of [Result.RDM]:
//
//	Distances(patterns, "crossvalidated", "voxel", "region")
//
// A row's pattern is in the columns whose names start with the prefix. Its condition is in the column condition,
// or in task, x and y. There is a matrix for each participant and each combination of the by columns, and the rows of
// one condition are averaged.
//
// The metric is "euclidean", "correlation", or "crossvalidated" over the column run, which estimates the squared
// Euclidean distance. With "given", each row already holds its distance to every condition.
func Distances(patterns dataframe.DataFrame, metric, prefix string, by ...string) dataframe.DataFrame {
	return study.Distances(patterns, metric, prefix, by...)
}

// RSA compares each matrix of distances with each of the models'. Both are in the columns of [Result.RDM], so the
// models can be [ModelRDMs], a trained network's, or your own. The method is "regression", on all the models together,
// "spearman", or "kendall" for τa.
//
// It has a row for each matrix and geometry, with the coefficient. Regression adds r, the fit of all together.
// The means of ceiling_low and ceiling_high, in each combination of the by
// columns, bound what the true model could reach.
func RSA(distances, models dataframe.DataFrame, method string, by ...string) dataframe.DataFrame {
	return study.RSA(distances, models, method, by...)
}

// PlotRSA draws the result of [RSA]: a bar for each geometry, and for each bound of the noise ceiling.
func PlotRSA(compared dataframe.DataFrame) Chart { return study.PlotRSA(compared) }

// InputPCA analyses the inputs of the Hebbian model. Of the settings [CueScale]
// and [Angles] matter; the paper's Figure 4A has CueScale(6).
func InputPCA(settings ...Setting) Components { return study.InputPCA(settings...) }

// OjaUnit trains single linear units by Oja's rule alone, on interleaved,
// centred inputs, as in the paper's Figure 4C: CueScale(5), Eta(0.04),
// WeightSD(0.001) and Trials(50) unless others are given.
//
// It has a row per run, trial and task, with the weight from that task's cue.
// Which cue ends up positive is chance, so aligned_weight flips the runs in
// which it is not the first.
func OjaUnit(settings ...Setting) dataframe.DataFrame { return study.OjaUnit(settings...) }
