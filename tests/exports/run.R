# Runs each script in a folder, and writes what it printed and what it left behind next to it.
pdf(NULL)

# A warning fails a script, except the one that e1071 itself causes in cross-validating a regression.
muffle <- function(w) if (startsWith(conditionMessage(w), "Recycling array")) invokeRestart("muffleWarning")

for (path in list.files(commandArgs(TRUE), "\\.R$", full.names = TRUE)) {
  script <- new.env()
  outcome <- tryCatch({
    printed <- capture.output(
      withCallingHandlers(source(path, local = script, encoding = "UTF-8"), warning = muffle)
    )
    writeLines(printed, paste0(path, ".printed"))
    labels <- vapply(as.character(script$predicted), function(text) paste(utf8ToInt(text), collapse = ","), "")
    sprintf(
      '{"f": [%s], "predicted": [%s], "agrees": %s}',
      paste(sprintf("%.17g", t(script$f)), collapse = ","),
      paste0("[", labels, "]", collapse = ","),
      tolower(script$agrees)
    )
  }, error = conditionMessage, warning = conditionMessage)
  writeLines(outcome, paste0(path, ".outcome"))
}
