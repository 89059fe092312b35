package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/frame"
	"hebbkit.local/hebbkit/stats"
	"hebbkit.local/hebbkit/study"
)

// Student compares a measure between each pair of the groups in a column by a
// two-sided t-test, separately for each combination of the by columns.
// Each learner counts once, by the mean of their rows (see [Unit]), and groups
// that share learners are refused: [PairedBy] tests those.
//
// A test is a row: measure, contrast, the sizes n_a and n_b, mean_a and mean_b,
// their difference with its 95% interval from ci_low to ci_high, t, df, p and
// Cohen's d. Missing values are left out. An undefined test has no statistics,
// and its note says why. The last column, counted, is such as "8 participants" or "96 rows".
func Student(df dataframe.DataFrame, measure, group string, by ...string) dataframe.DataFrame {
	return study.Theme.Student(df, measure, group, by...)
}

// Welch is [Student] without the assumption that the groups' variances are equal.
func Welch(df dataframe.DataFrame, measure, group string, by ...string) dataframe.DataFrame {
	return study.Theme.Welch(df, measure, group, by...)
}

// PairedBy is [Student] for the levels of a column that the same learners went
// through. It tests the difference between each learner's means at two levels,
// and leaves out those who lack one.
func PairedBy(df dataframe.DataFrame, measure, condition string, by ...string) dataframe.DataFrame {
	return study.Theme.PairedBy(df, measure, condition, by...)
}

// Paired tests the difference between two columns of the same rows. Its result is like [Student]'s.
func Paired(df dataframe.DataFrame, a, b string, by ...string) dataframe.DataFrame {
	return study.Theme.Paired(df, a, b, by...)
}

// OneSample tests a column against a fixed mean. Its result is like [Student]'s.
func OneSample(df dataframe.DataFrame, measure string, mean float64, by ...string) dataframe.DataFrame {
	return study.Theme.OneSample(df, measure, mean, by...)
}

// MannWhitney is [Student] on ranks. It gives the medians, Hodges and Lehmann's
// difference with its interval, U, p and the rank-biserial correlation r.
func MannWhitney(df dataframe.DataFrame, measure, group string, by ...string) dataframe.DataFrame {
	return study.Theme.MannWhitney(df, measure, group, by...)
}

// Wilcoxon is [Paired] on signed ranks. Its result is like [MannWhitney]'s, with V for U.
func Wilcoxon(df dataframe.DataFrame, a, b string, by ...string) dataframe.DataFrame {
	return study.Theme.Wilcoxon(df, a, b, by...)
}

// WilcoxonBy is [PairedBy] on signed ranks.
func WilcoxonBy(df dataframe.DataFrame, measure, condition string, by ...string) dataframe.DataFrame {
	return study.Theme.WilcoxonBy(df, measure, condition, by...)
}

// Correlate has a row for each method, pearson and spearman, with n, r, its 95%
// interval and p. Where learners have several rows, those two correlate the learners'
// means. The methods "pearson within" and "spearman within" then follow: the mean of
// each learner's own correlation, tested over the learners.
func Correlate(df dataframe.DataFrame, a, b string, by ...string) dataframe.DataFrame {
	return study.Theme.Correlate(df, a, b, by...)
}

// Regress fits one of R's formulas, such as "rt ~ level * group", by least
// squares, in each combination of the by columns. Text is a factor, coded
// against its first level in the alphabet. Rows with a missing value are left out.
//
// It has a row per term: estimate, se, the 95% interval, t, df, p, the
// standardised estimate beta, and the model's r2, n and learners. If learners have
// several rows, the standard errors are clustered by learner, and corrected for there being few.
// A term that is collinear with earlier ones has no estimate, and its note names them.
//
// With lme4's random terms, as in "rt ~ level + (1 + level | participant)", it fits a mixed model by REML.
// The column kind then tells the fixed terms from the standard deviations and correlations that follow them.
// The log_likelihood, aic and bic are those of maximum likelihood. A singular fit has a note.
func Regress(df dataframe.DataFrame, formula string, by ...string) dataframe.DataFrame {
	return study.Theme.Regress(df, formula, by...)
}

// Logistic is [Regress] for the log odds of a response of 0 and 1, with odds_ratio
// for beta and McFadden's r2. Terms that separate the responses have no estimate, and a note.
func Logistic(df dataframe.DataFrame, formula string, by ...string) dataframe.DataFrame {
	return study.Theme.Logistic(df, formula, by...)
}

// OwnCoefficients fits a mixed model, and has a row for each level of one grouping and each of its random terms:
//
//	OwnCoefficients(df, "rt ~ level + (1 + level | participant)", "participant")
//
// deviation is that level's likeliest random effect, and estimate adds the fixed terms, with those of its group.
// A response of only 0 and 1 is fitted as by [Logistic], and any other as by [Regress]. The column model says which.
func OwnCoefficients(df dataframe.DataFrame, formula, of string) dataframe.DataFrame {
	return study.Theme.OwnCoefficients(df, formula, of)
}

// LikelihoodRatio tests whether the terms that a larger model adds to a smaller one are needed. Both are fitted to
// the same rows by maximum likelihood, as linear or logistic by the rule of [OwnCoefficients].
// Each has a row, with its parameters, log_likelihood, aic and bic. The second has the test: chi2, df and p.
func LikelihoodRatio(df dataframe.DataFrame, smaller, larger string, by ...string) dataframe.DataFrame {
	return study.Theme.LikelihoodRatio(df, smaller, larger, by...)
}

// MarginalMeans gives a model's mean at each level of a factor, and then the contrast of each pair of levels.
// The factor may be several, as in "group:cue". The result is repeated at each level of any factors named last.
// The levels of the other factors count equally, and numbers are at their means.
//
// The model is linear or logistic by the rule of [OwnCoefficients], and the means of a logistic one are log odds.
// p_tukey is corrected for comparing every pair.
func MarginalMeans(df dataframe.DataFrame, formula, factor string, at ...string) dataframe.DataFrame {
	return study.Theme.MarginalMeans(df, formula, factor, at...)
}

// ANOVA tests the factors of a formula such as "accuracy ~ group * stimulus", on
// each learner's mean in each cell. A factor that varies within a learner is a
// repeated measure. Numbers are levels too, unless written as
// covariate(age), and a learner who lacks a cell is left out.
//
// It has a row per term: its kind (between, within or mixed), the type III F, df
// and df_error, Greenhouse and Geisser's epsilon, p with that correction and
// p_uncorrected, partial_eta2 with its 95% interval, and n learners.
func ANOVA(df dataframe.DataFrame, formula string, by ...string) dataframe.DataFrame {
	return study.Theme.ANOVA(df, formula, by...)
}

// Holm adds p_holm to a frame of tests: p corrected for the chance of any false
// discovery among them. Each combination of the by columns is a family of its own.
func Holm(tests dataframe.DataFrame, by ...string) dataframe.DataFrame {
	return frame.Adjust(tests, "p_holm", stats.Holm, by...)
}

// FalseDiscovery is [Holm] for the share of discoveries that are false. It adds Benjamini and Hochberg's p_fdr.
func FalseDiscovery(tests dataframe.DataFrame, by ...string) dataframe.DataFrame {
	return frame.Adjust(tests, "p_fdr", stats.FalseDiscovery, by...)
}

// Bootstrap gives any statistic of a frame a standard error and a 95% interval,
// from 2,000 resamples of whole learners, each within their group. In a resample
// the learners have new IDs. The same frame always gives the same interval.
func Bootstrap(df dataframe.DataFrame, statistic func(dataframe.DataFrame) float64, by ...string) dataframe.DataFrame {
	return study.Theme.Bootstrap(df, statistic, by...)
}
