# Writes the benchmark's real tables as CSV, with the target last, into the folder that the first argument names.
data(spam, musk, package = "kernlab")
data(Satellite, LetterRecognition, DNA, Sonar, Shuttle, Vehicle, package = "mlbench")
data(Khan, NCI60, package = "ISLR")
tables <- list(
  spam = spam, musk = musk, Satellite = Satellite, DNA = DNA, Sonar = Sonar, Vehicle = Vehicle, Shuttle = Shuttle,
  letters = LetterRecognition[c(2:17, 1)],
  Khan = data.frame(Khan$xtrain, Khan$ytrain),
  NCI60 = data.frame(NCI60$data, NCI60$labs)
)
for (name in names(tables)) {
  file <- file.path(commandArgs(TRUE)[1], paste0(name, ".csv"))
  write.table(tables[[name]], file, sep = ",", row.names = FALSE, col.names = FALSE)
}
