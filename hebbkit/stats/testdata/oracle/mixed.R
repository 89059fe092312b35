# Writes unbalanced.csv, a simulated experiment, and mixed.csv, what lme4, lmerTest and emmeans make of it and of
# lme4's own examples. Those data are under the GPL and are not stored; examples.R writes them out for the test.
suppressMessages(library(lmerTest))
set.seed(2)
d <- expand.grid(participant = 1:24, item = 1:15, cue = c("invalid", "valid"), stringsAsFactors = FALSE)
d <- d[runif(nrow(d)) < 0.25 + d$participant / 40, ]
d$group <- c("a", "b", "c")[1 + (d$participant > 5) + (d$participant > 13)]
d$class <- (d$participant - 1) %/% 3
d$x <- round(rnorm(nrow(d), 5), 2)
own <- function(of, sd) rnorm(max(of) + 1, sd = sd)[of + 1]
signal <- own(d$participant, 1) + own(d$item, 0.6) + own(d$class, 1) + (0.4 + own(d$participant, 0.6)) * (d$x - 5) +
  (0.5 + own(d$item, 0.7)) * (d$cue == "valid") + 0.5 * (d$group == "c")
d$y <- round(signal + rnorm(nrow(d)), 3)
d$choice <- rbinom(nrow(d), 1, plogis(signal - 0.5))
write.csv(d, "unbalanced.csv", row.names = FALSE, quote = FALSE)
source("examples.R")
data <- c(examples, list(unbalanced = d))

answers <- NULL
keep <- function(data, formula, part, ...) for (column in names(list(...)))
  answers <<- rbind(answers, data.frame(data, formula, part, column, value = signif(unname(unlist(list(...)[[column]])), 9)))
tight <- list(optimizer = "bobyqa", optCtrl = list(rhoend = 1e-10, maxfun = 1e5))
fit <- function(name, formula, logistic = FALSE, of = NULL, means = NULL) {
  m <- if (logistic) glmer(as.formula(formula), data[[name]], binomial, control = do.call(glmerControl, c(tight, tolPwrss = 1e-12)))
       else lmer(as.formula(formula), data[[name]], control = do.call(lmerControl, tight))
  fixed <- coef(summary(m))
  spread <- as.data.frame(VarCorr(m))
  ml <- if (logistic) m else update(m, REML = FALSE)
  keep(name, formula, "fixed", estimate = fixed[, 1], se = fixed[, 2], df = if (logistic) rep(1e99, nrow(fixed)) else fixed[, "df"])
  keep(name, formula, "sd", estimate = sort(spread$sdcor[is.na(spread$var2)]))
  if (any(!is.na(spread$var2))) keep(name, formula, "correlation", estimate = sort(spread$sdcor[!is.na(spread$var2)]))
  keep(name, formula, "criteria", log_likelihood = logLik(ml), aic = AIC(ml), bic = BIC(ml))
  if (!logistic) keep(name, formula, "criteria", reml = REMLcrit(m))
  if (!is.null(of)) keep(name, formula, paste("own", of), estimate = c(t(coef(m)[[of]][names(ranef(m)[[of]])])))
  if (!is.null(means)) {
    grid <- emmeans::emmeans(m, means, lmer.df = "satterthwaite")
    rows <- rbind(setNames(summary(grid)[2:4], c("estimate", "SE", "df")), summary(pairs(grid))[2:4])
    keep(name, formula, paste("means", means), estimate = rows$estimate, se = rows$SE, df = pmin(rows$df, 1e99))
  }
}
fit("sleepstudy", "Reaction ~ Days + (Days | Subject)", of = "Subject")
fit("sleepstudy", "Reaction ~ Days + (Days || Subject)")
fit("Penicillin", "diameter ~ 1 + (1 | plate) + (1 | sample)")
fit("Pastes", "strength ~ 1 + (1 | batch/cask)")
fit("cbpp", "ill ~ factor(period) + (1 | herd)", logistic = TRUE, of = "herd")
fit("VerbAgg", "yes ~ Anger + Gender + btype + situ + (1 | id) + (1 | item)", logistic = TRUE, means = "btype")
fit("unbalanced", "y ~ x + cue * group + (1 + x | participant) + (1 + cue | item)", of = "item", means = "group")
fit("unbalanced", "y ~ x * cue + (1 | class/participant) + (0 + x | participant) + (1 | item)")
fit("unbalanced", "y ~ x + (x + cue | participant)")
fit("unbalanced", "choice ~ x + cue + group + (1 + I(x - 5) | participant) + (1 | item)", logistic = TRUE, means = "group")
write.csv(answers, "mixed.csv", row.names = FALSE)
