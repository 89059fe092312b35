# Writes simulated.csv, an unbalanced experiment with missing values, and answers.csv,
# what R makes of it. Run it here with Rscript; it needs the packages afex, car, clubSandwich and emmeans.
set.seed(1)
people <- data.frame(participant = sprintf("p%02d", 1:27), group = rep(c("b", "a", "c"), c(6, 9, 12)),
                     hand = rep(c("left", "right", "right"), 9), own = rnorm(27))
d <- merge(people, expand.grid(level = 1:3, cue = c("valid", "invalid"), repeat. = 1:3, stringsAsFactors = FALSE))
d$x <- round(rnorm(nrow(d)), 3)
d$rt <- round(exp(0.2 * d$own * d$level + 0.1 * d$level * (d$group == "c") + 0.1 * (d$cue == "valid") + 0.1 * d$x + rnorm(nrow(d), sd = 0.2)), 4)
d$choice <- rbinom(nrow(d), 1, plogis(d$x + d$own + 0.5 * (d$group == "a")))
d <- d[-sample(nrow(d), 30), c("participant", "group", "hand", "level", "cue", "x", "rt", "choice")]
for (column in c("x", "rt", "choice")) d[sample(nrow(d), 15), column] <- NA
d$rt[d$participant == "p03" & d$level == 2 & d$cue == "valid"] <- NA
write.csv(d, "simulated.csv", row.names = FALSE, quote = FALSE)

answers <- NULL
keep <- function(test, ...) for (column in names(list(...)))
  answers <<- rbind(answers, data.frame(test, column, value = unname(unlist(list(...)[[column]]))))
clustered <- function(test, fit, rows) {
  robust <- clubSandwich::coef_test(fit, vcov = "CR2", cluster = rows$participant)
  keep(test, estimate = coef(fit), se = robust$SE, df = robust$df_Satt, p = robust$p_Satt)
}
for (f in c("rt ~ level * group", "log(rt) ~ (x + cue + hand)^2 - x:hand + I(x^2)", "rt ~ 0 + group/x", "rt ~ factor(level):cue + cue + scale(x)")) {
  fit <- lm(as.formula(f), d)
  clustered(paste("regress", f), fit, d[rownames(model.frame(fit)), ])
  keep(paste("rows", f), se = coef(summary(fit))[, 2], p = coef(summary(fit))[, 4], ci_low = confint(fit)[, 1])
}
keep("rows rt ~ level * group", r2 = rep(summary(lm(rt ~ level * group, d))$r.squared, 6))
fit <- glm(choice ~ x * group + cue, binomial, d, control = list(epsilon = 1e-14))
# CR2 is applied to the last step of the fit, as a linear model whose rows have equal variances.
root <- sqrt(fitted(fit) * (1 - fitted(fit)))
whitened <- lm(I(root * (predict(fit) + residuals(fit, "working"))) ~ 0 + I(root * model.matrix(fit)))
clustered("logistic", whitened, d[rownames(model.frame(fit)), ])
keep("logistic rows", se = coef(summary(fit))[, 2], p = coef(summary(fit))[, 4], ci_high = confint.default(fit)[, 2])

coded <- transform(d, group = factor(group), cue = relevel(factor(cue), "valid"))
keep("rows rt ~ C(group, sum) * relevel(cue, 'valid')",
     estimate = coef(lm(rt ~ group * cue, coded, contrasts = list(group = "contr.sum"))))
marginal <- function(test, grid) {
  means <- summary(grid)
  pairs <- summary(pairs(grid))
  keep(paste(test, "means"), estimate = means$emmean, se = means$SE, ci_low = means[[ncol(means) - 1]])
  keep(paste(test, "contrasts"), estimate = pairs$estimate, se = pairs$SE, p_tukey = pairs$p.value)
}
marginal("plain", emmeans::emmeans(lm(rt ~ group * cue + hand + x * group, d), ~ group | cue))
marginal("cells", emmeans::emmeans(glm(choice ~ group * cue + x, binomial, d, control = list(epsilon = 1e-14)), ~ group:cue))

options(contrasts = c("contr.sum", "contr.poly"))
means <- aggregate(rt ~ participant + group + hand, d, mean)
between <- car::Anova(lm(rt ~ group * hand, means), type = 3)[2:4, ]
keep("between", F = between$`F value`, df = between$Df, p = between$`Pr(>F)`)
cells <- tapply(d$rt, list(d$participant, interaction(d$level, d$cue)), mean, na.rm = TRUE)
inner <- expand.grid(level = factor(1:3), cue = factor(c("invalid", "valid")))
mixed <- suppressWarnings(summary(car::Anova(lm(cells ~ group, people), idata = inner, idesign = ~ level * cue, type = 3), multivariate = FALSE))
terms <- c("group", "level", "cue", "group:level", "group:cue", "level:cue", "group:level:cue")
tests <- mixed$univariate.tests[terms, ]
corrected <- mixed$pval.adjustments[match(terms, rownames(mixed$pval.adjustments)), ]
keep("mixed", F = tests[, 5], df = tests[, 2], df_error = tests[, 4], p_uncorrected = tests[, 6], partial_eta2 = tests[, 1] / (tests[, 1] + tests[, 3]),
     epsilon = ifelse(is.na(corrected[, 1]), 1, corrected[, 1]), p = ifelse(is.na(corrected[, 2]), tests[, 6], corrected[, 2]))
bound <- function(p) uniroot(function(l) pf(tests[2, 5], 2 * corrected[2, 1], tests[2, 4] * corrected[2, 1], l * corrected[2, 1]) - p, c(0, 200), tol = 1e-12)$root
keep("level", ci_high = bound(0.025) / (bound(0.025) + 2 * 26))

d$age <- 20 + as.integer(substring(d$participant, 2))^2 %% 17
timed <- d[!is.na(d$rt), ]
timed$age <- timed$age - mean(tapply(timed$age, timed$participant, mean))
timed$group <- factor(timed$group)
ancova <- afex::aov_car(rt ~ group + age + Error(participant / cue), timed, fun_aggregate = mean, factorize = FALSE)$anova_table
ancova <- ancova[c("group", "age", "cue", "group:cue", "age:cue"), ]
keep("ancova", F = ancova$F, df_error = ancova$`den Df`, p = ancova$`Pr(>F)`)

ranked <- function(test, w) keep(test, statistic = w$statistic, p = w$p.value)
shifted <- function(test, w) { ranked(test, w); keep(test, difference = w$estimate, ci_low = w$conf.int[1], ci_high = w$conf.int[2]) }
shifted("mann-whitney", wilcox.test(means$rt[means$group == "a"], means$rt[means$group == "c"], conf.int = TRUE))
ranked("mann-whitney ties", wilcox.test(d$level[d$choice %in% 0], d$level[d$choice %in% 1], exact = FALSE))
cues <- tapply(d$rt, list(d$participant, d$cue), mean, na.rm = TRUE)
shifted("wilcoxon", wilcox.test(cues[, "invalid"], cues[, "valid"], paired = TRUE, conf.int = TRUE))
ranked("wilcoxon ties", wilcox.test(d$level - 2, d$choice, paired = TRUE, exact = FALSE))
both <- aggregate(cbind(rt, x) ~ participant, d, mean)
pearson <- cor.test(both$rt, both$x)
few <- cor.test(both$rt[1:9], both$x[1:9], method = "spearman")
keep("few", p = few$p.value)
spearman <- cor.test(both$rt, both$x, method = "spearman", exact = FALSE)
keep("correlate", r = c(pearson$estimate, spearman$estimate), p = c(pearson$p.value, spearman$p.value))
keep("pearson", ci_low = pearson$conf.int[1], ci_high = pearson$conf.int[2])
p <- coef(summary(lm(rt ~ level * group, d, contrasts = list(group = "contr.treatment"))))[, 4]
keep("corrections", p_holm = p.adjust(p, "holm"), p_fdr = p.adjust(p, "BH"))
keep("quantiles", q10_rt = tapply(d$rt, d$participant, quantile, 0.1, na.rm = TRUE))
write.csv(answers, "answers.csv", row.names = FALSE)
