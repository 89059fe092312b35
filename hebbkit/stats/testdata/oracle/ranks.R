# Writes ranks.csv: small samples with ties and zeros, and what wilcox.test makes of them. It needs R 4.6 or later.
stopifnot(getRversion() >= "4.6")
set.seed(1)
cases <- NULL
for (case in 1:40) {
  n <- sample(c(3:12, 30, 49), 1)
  a <- sample(1:6, n, replace = TRUE) + case %% 2
  b <- sample(1:6, n, replace = TRUE)
  a[seq_len(case %% 3)] <- NA
  two <- wilcox.test(a, b)
  paired <- wilcox.test(a, b, paired = TRUE)
  cases <- rbind(cases, data.frame(case, a, b, U = unname(two$statistic), p_U = two$p.value,
                                   V = unname(paired$statistic), p_V = paired$p.value))
}
write.csv(cases, "ranks.csv", row.names = FALSE)
