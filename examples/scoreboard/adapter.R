# R packages, as a program that answers cases. The argument names one function below.
#   python -m pyclust conform dbscan -- Rscript examples/scoreboard/adapter.R fpc_dbscan
# The cases count rows from 0 and call noise -1. R counts from 1, and calls noise 0.

# SciPy's rows, from hclust's.
scipy_rows <- function(merge, height) {
  n <- nrow(merge) + 1
  nodes <- ifelse(merge < 0, -merge - 1, n + merge - 1)
  sizes <- rep(1, n)
  for (i in seq_len(n - 1)) sizes[n + i] <- sum(sizes[nodes[i, ] + 1])
  cbind(nodes, height, sizes[-(1:n)])
}

# hclust's tree, from SciPy's rows.
hclust_tree <- function(merges) {
  n <- nrow(merges) + 1
  nodes <- merges[, 1:2, drop = FALSE]
  list(merge = ifelse(nodes < n, -nodes - 1, nodes - n + 1), height = merges[, 3])
}

# hclust updates the distances that it is given. For centroid and median linkage, the result is the
# distance between the clusters' centres only if those are squares.
stats_linkage <- function(points, linkage) {
  power <- if (linkage %in% c("centroid", "median")) 2 else 1
  method <- switch(linkage, ward = "ward.D2", weighted = "mcquitty", linkage)
  tree <- hclust(dist(points)^power, method)
  scipy_rows(tree$merge, tree$height^(1 / power))
}

stats_cut_tree <- function(merges, k) cutree(hclust_tree(merges), k = k)

stats_cut_at_height <- function(merges, height) cutree(hclust_tree(merges), h = height)

stats_kmeans <- function(points, centers) {
  if (length(centers) == 1) centers <- 1  # one number would be read as k
  kmeans(points, centers, iter.max = 100, algorithm = "Lloyd")$cluster
}

stats_kmeans_own_start <- function(points, k) kmeans(points, k, iter.max = 100)$cluster

cluster_kmedoids <- function(points, medoids) {
  I(cluster::pam(points, length(medoids), medoids = medoids + 1)$id.med - 1)
}

cluster_diana <- function(points) {
  tree <- as.hclust(cluster::diana(points))
  scipy_rows(tree$merge, tree$height)
}

cluster_silhouette <- function(points, labels) cluster::silhouette(labels, dist(points))[, 3]

e1071_cmeans <- function(points, k, m) {
  fit <- e1071::cmeans(points, k, iter.max = 10000, m = m)
  list(unname(fit$centers), unname(fit$membership))
}

fpc_dbscan <- function(points, eps, min_points) I(fpc::dbscan(points, eps, min_points)$cluster - 1)

dbscan_dbscan <- function(points, eps, min_points) {
  I(dbscan::dbscan(points, eps, min_points)$cluster - 1)
}

dbscan_extract <- function(points, eps, min_points) {
  I(dbscan::extractDBSCAN(dbscan::optics(points, eps, min_points), eps)$cluster - 1)
}

dbscan_optics <- function(points, min_points) {
  result <- dbscan::optics(points, Inf, min_points)
  list(result$order - 1, result$reachdist)
}

dbscan_dbcv <- function(points, labels) dbscan::dbcv(points, labels + 1)$score

mclust_gaussian_mixture <- function(points, k) {
  suppressMessages(library(mclust))
  d <- ncol(points)
  fit <- Mclust(points, k, if (d == 1) "V" else "VVV", verbose = FALSE)$parameters
  if (is.null(fit)) stop("Mclust gave no model")
  covariances <- array(if (d == 1) fit$variance$sigmasq else fit$variance$sigma, c(d, d, k))
  list(I(fit$pro), t(matrix(fit$mean, d)), aperm(covariances))
}

mclust_adjusted_rand <- function(labels, reference) mclust::adjustedRandIndex(labels, reference)

f <- get(commandArgs(trailingOnly = TRUE))
input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1))) {
  set.seed(1)
  arguments <- jsonlite::fromJSON(line)[names(formals(f))]
  answer <- tryCatch(do.call(f, arguments), error = function(e) list(error = conditionMessage(e)))
  # By default jsonlite writes 4 decimal places, and digits = NA writes 15 digits. A float needs 17.
  cat(jsonlite::toJSON(answer, digits = I(17), na = "string", auto_unbox = TRUE), "\n")
  flush(stdout())
}
