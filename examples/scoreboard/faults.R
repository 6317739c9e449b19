# The failures of an R package, without pyclust: Rscript faults.R r-fpc
# Each line has a function, an input, what the package gives, what the oracle's definition gives,
# and the kind of the difference. Nothing is printed for an input on which the two agree.

show <- function(name, given, gives, defined, kind) {
  gives <- paste(gives, collapse = " ")
  cells <- c(sprintf("`%s`", name), given, gives, defined, kind)
  if (gives != defined) writeLines(paste(cells, collapse = "\t"))
}
asked <- commandArgs(trailingOnly = TRUE)

if ("r-base" %in% asked) {
  gives <- c("last height", max(hclust(dist(c(0, 4, 6)), "centroid")$height))
  show("hclust", "0, 4, 6; centroid linkage, not squared", gives, "last height 5", "convention")
}

if ("r-e1071" %in% asked) {
  gives <- tryCatch(e1071::cmeans(c(5, 6), 1)$centers, error = function(e) "an error")
  show("cmeans", "5, 6; k = 1, the centre", gives, "5.5", "fault")

  # A change of units should change nothing else.
  first_center <- function(unit) {
    fit <- e1071::cmeans(unit * c(0, 3, 5), unit * c(0, 3))
    signif(fit$centers[1] / unit, 2)
  }
  given <- "1e-9 times (0, 3, 5); from the first two, the first centre"
  show("cmeans", given, 1e-9 * first_center(1e-9), 1e-9 * first_center(1), "documented limit")
}

if ("r-fpc" %in% asked) {
  # 7 has four points within eps: 4, 7, 9 and 10. So it is core, and it cannot be noise.
  labels <- fpc::dbscan(c(4, -2, -1, 0, 1, 7, 9, 10), eps = 3.5, MinPts = 4)$cluster
  gives <- if (labels[6] == 0) "7 is noise" else "7 is core"
  show("dbscan", "4, -2, -1, 0, 1, 7, 9, 10; eps 3.5, 4 points", gives, "7 is core", "fault")
}

if ("r-dbscan" %in% asked) {
  # The last eight split off at eps 28 and part at eps 6, so their stability is 8 (1/6 - 1/28) = 1.05.
  # Their halves end at eps 3 and 4, and have only 4 (1/3 - 1/6) + 4 (1/4 - 1/6) = 1.
  # The package keeps the last pair of each half until eps 2, and so gives them 1 + 0.83.
  points <- c(0, 18, 20, 48, 50, 51, 53, 59, 61, 63, 65)
  count <- max(dbscan::hdbscan(matrix(points), minPts = 3)$cluster)
  show("hdbscan", paste0(toString(points), "; 3 points"), c(count, "clusters"), "2 clusters", "fault")
}

if ("r-mclust" %in% asked) {
  suppressMessages(library(mclust))
  fit <- Mclust(c(0, 1, 2, 10, 11, 12) * 1e-9, 2, "V", verbose = FALSE)
  gives <- if (is.null(fit)) "no model" else "two components"
  given <- "1e-9 times (0, 1, 2, 10, 11, 12); k = 2"
  show("Mclust", given, gives, "two components", "documented limit")
}
