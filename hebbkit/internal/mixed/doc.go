// Package mixed fits linear and logistic models with random effects.
//
// The predictor is Xβ + Zb. Each level of a grouping has its own effects b, which are normal with the grouping's
// covariance Σ = ΛΛᵀ. The search is over the entries of Λ, as in lme4 (Bates, Mächler, Bolker and Walker, 2015).
// Unlike lme4's it has exact gradients, and no bounds, since a column of Λ means the same with either sign.
//
// All the algebra is in one [system]. The grouping with the most effects is eliminated level by level,
// which leaves one dense matrix for the others, as in MixedModels.jl.
package mixed
