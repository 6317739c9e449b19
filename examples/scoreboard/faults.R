# The faults of an R package, without pyclust: Rscript faults.R r-fpc
# Each line has a function, an input, what the package gives, and what is right.

show <- function(name, given, gives, right) {
  gives <- paste(gives, collapse = " ")
  if (gives != right) writeLines(paste(sprintf("`%s`", name), given, gives, right, sep = "\t"))
}
asked <- commandArgs(trailingOnly = TRUE)

if ("r-fpc" %in% asked) {
  # 7 has four points within eps: 4, 7, 9 and 10. So it is core, and it cannot be noise.
  labels <- fpc::dbscan(c(4, -2, -1, 0, 1, 7, 9, 10), eps = 3.5, MinPts = 4)$cluster
  gives <- if (labels[6] == 0) "7 is noise" else "7 is core"
  show("dbscan", "4, -2, -1, 0, 1, 7, 9, 10; eps 3.5, 4 points", gives, "7 is core")
}
