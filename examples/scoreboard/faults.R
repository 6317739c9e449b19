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

if ("r-dbscan" %in% asked) {
  # The last eight split off at eps 28 and part at eps 6, so their stability is 8 (1/6 - 1/28) = 1.05.
  # Their halves end at eps 3 and 4, and have only 4 (1/3 - 1/6) + 4 (1/4 - 1/6) = 1.
  points <- c(0, 18, 20, 48, 50, 51, 53, 59, 61, 63, 65)
  count <- max(dbscan::hdbscan(matrix(points), minPts = 3)$cluster)
  show("hdbscan", paste0(toString(points), "; 3 points"), c(count, "clusters"), "2 clusters")
}

if ("r-mclust" %in% asked) {
  suppressMessages(library(mclust))
  fit <- Mclust(c(0, 1, 2, 10, 11, 12) * 1e-9, 2, "V", verbose = FALSE)
  gives <- if (is.null(fit)) "no model" else "two components"
  show("Mclust", "1e-9 times (0, 1, 2, 10, 11, 12); k = 2 (documented)", gives, "two components")
}
