# Gathers lme4's examples (Bates, Mächler, Bolker and Walker, 2015). Given a folder, it writes them there.
# sleepstudy is from Belenky and others (2003), Penicillin and Pastes from Davies and Goldsmith (1972),
# cbpp from Lesnoff and others (2004), and VerbAgg from De Boeck and Wilson (2004).
herds <- lme4::cbpp[rep(seq_len(nrow(lme4::cbpp)), lme4::cbpp$size), ]
herds$ill <- as.integer(sequence(lme4::cbpp$size) <= herds$incidence)
examples <- list(sleepstudy = lme4::sleepstudy, Penicillin = lme4::Penicillin, Pastes = lme4::Pastes, cbpp = herds,
                 VerbAgg = transform(lme4::VerbAgg, yes = as.integer(r2 == "Y")))
for (folder in commandArgs(TRUE)) for (name in names(examples))
  write.csv(examples[[name]], file.path(folder, paste0(name, ".csv")), row.names = FALSE)
