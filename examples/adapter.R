# python -m pyclust conform linkage -- Rscript examples/adapter.R
library(cluster)
library(jsonlite)

linkage <- function(case) {
  squared <- case$linkage %in% c("centroid", "median")  # hclust wants squared distances for these
  method <- switch(case$linkage, ward = "ward.D2", weighted = "mcquitty", case$linkage)
  tree <- hclust(dist(case$points)^(1 + squared), method)
  n <- nrow(case$points)
  nodes <- ifelse(tree$merge < 0, -tree$merge - 1, n + tree$merge - 1)
  sizes <- rep(1, n)
  for (i in seq_len(n - 1)) sizes[n + i] <- sum(sizes[nodes[i, ] + 1])
  cbind(nodes, tree$height^(1 / (1 + squared)), sizes[-(1:n)])
}

kmedoids <- function(case) {
  pam(case$points, length(case$medoids), medoids = case$medoids + 1)$id.med - 1
}

# A line of `cases --answers` can hold "Infinity". jsonlite would read that as text, and would turn
# the numbers beside it into text too. It reads 1e999 as Inf.
read_case <- function(line) fromJSON(gsub('"Infinity"', "1e999", line, fixed = TRUE))

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1))) {
  case <- read_case(line)
  answer <- tryCatch(get(case$task)(case), error = function(e) list(error = unbox(conditionMessage(e))))
  # By default jsonlite writes 4 decimal places, and digits = NA writes 15 digits. A float needs 17.
  cat(toJSON(answer, digits = I(17), na = "string"), "\n")
  flush(stdout())
}
