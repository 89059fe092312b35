# Answers each line from mixed.py with the CPU seconds that it took.
suppressMessages(library(lmerTest))
requests <- file("stdin", "r")
while (length(request <- readLines(requests, 1))) {
  cost <- system.time(switch(request,
    "Regress, mixed" = coef(summary(lmer(log(rt) ~ level * group + (1 + level | participant) + (1 | item), trials))),
    "Logistic, mixed" = coef(summary(glmer(choice ~ level * group + (1 + level | participant), trials, binomial))),
    trials <- read.csv(sub("read ", "", request))
  ))
  cat(sum(cost[1:2]), "\n")
  flush(stdout())
}
