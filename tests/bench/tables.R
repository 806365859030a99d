# Writes the benchmark's real tables as CSV into the folder that the first argument names.
data(spam, package = "kernlab")
data(Satellite, LetterRecognition, package = "mlbench")
for (name in c("spam", "Satellite", "LetterRecognition")) {
  write.csv(get(name), file.path(commandArgs(TRUE)[1], paste0(name, ".csv")), row.names = FALSE)
}
