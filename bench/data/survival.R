# Writes cohorts of R's survival package, and their listing, into the folder that it is given.
library(survival)
folder <- commandArgs(trailingOnly = TRUE)[1]

# `ending` is 0 for censored, 1 for the event and 2 for a competing one.
cohort <- function(name, table, time, ending, horizon, drop) {
  file <- paste0(name, ".csv")
  written <- cbind(table[setdiff(names(table), drop)], followed = time, ending = ending)
  write.csv(written, file.path(folder, file), row.names = FALSE, na = "")
  sprintf(
    '{"file": "%s", "target": "ending", "positive": 1, "time": "followed", "horizon": %d, "competing": [%s]}',
    file, horizon, if (any(ending == 2)) "2" else ""
  )
}

deaths <- colon[colon$etype == 2, ]
listing <- c(
  cohort("lung", lung, lung$time, lung$status - 1, 365, c("inst", "time", "status")),
  cohort("pbc", pbc, pbc$time, c(0, 2, 1)[pbc$status + 1], 1826, c("id", "time", "status")),
  cohort("gbsg", gbsg, gbsg$rfstime, gbsg$status, 1826, c("pid", "rfstime", "status")),
  cohort("colon", deaths, deaths$time, deaths$status, 1826, c("id", "study", "time", "status", "etype")),
  cohort(
    "mgus2", mgus2, mgus2$ptime, ifelse(mgus2$pstat == 1, 1, 2 * mgus2$death), 120,
    c("id", "dxyr", "ptime", "pstat", "futime", "death")
  ),
  cohort(
    "rotterdam", rotterdam, ifelse(rotterdam$recur == 1, rotterdam$rtime, rotterdam$dtime),
    ifelse(rotterdam$recur == 1, 1, 2 * rotterdam$death), 1826, c("pid", "year", "rtime", "recur", "dtime", "death")
  ),
  cohort("nwtco", nwtco, nwtco$edrel, nwtco$rel, 1096, c("seqno", "rel", "edrel", "in.subcohort")),
  cohort("flchain", flchain, flchain$futime, flchain$death, 3652, c("sample.yr", "futime", "death", "chapter")),
  cohort("nafld1", nafld1, nafld1$futime, nafld1$status, 3652, c("id", "case.id", "futime", "status"))
)
writeLines(c("[", paste(listing, collapse = ",\n"), "]"), file.path(folder, "cohorts.json"))
