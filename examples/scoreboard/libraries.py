"""The libraries of the scoreboard, their versions, and the terms on which each is judged."""

from typing import NamedTuple

# The kinds of failure. docs/scoreboard.md defines them, and gives the evidence for each row.
FAULT = "fault"
SCALE = "extreme scale"
LIMIT = "documented limit"
CONVENTION = "convention"


class Row(NamedTuple):
    function: str  # as the library names it
    task: str
    adapter: str  # the function of the language's adapter that calls it
    kinds: tuple[str, ...] = ()  # of its known failures
    size: str = "large"  # or "medium", if the large cases would take minutes
    # The rest are options of conform. An empty one is left at its default.
    precision: str = ""
    metric: str = ""
    linkages: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()

    def declared(self):
        """The options of conform that are not at their defaults, by name."""
        names = "precision", "metric", "linkages", "variants"
        return {name: getattr(self, name) for name in names if getattr(self, name)}


class Library(NamedTuple):
    language: str
    version: str
    rows: list[Row]


LIBRARIES = {
    "scikit-learn": Library("Python", "1.9.1", [
        Row("KMeans(tol=0)", "kmeans", "sklearn_kmeans", (SCALE,)),
        Row("KMeans", "kmeans_own_start", "sklearn_kmeans_own_start", variants=("tolerance=1e-4",)),
        Row("DBSCAN", "dbscan", "sklearn_dbscan", (SCALE,)),
        Row("HDBSCAN", "hdbscan", "sklearn_hdbscan"),
        Row("HDBSCAN", "hdbscan", "sklearn_hdbscan_single", variants=("single_cluster",)),
        Row("HDBSCAN", "hdbscan", "sklearn_hdbscan_leaf", variants=("leaf",)),
        Row("OPTICS", "optics", "sklearn_optics", (SCALE,)),
        Row("MeanShift", "mean_shift", "sklearn_mean_shift", (SCALE,)),
        Row("GaussianMixture", "gaussian_mixture", "sklearn_gaussian_mixture", (LIMIT,)),
        Row("GaussianMixture", "gaussian_mixture", "sklearn_diagonal_mixture", (SCALE, LIMIT),
            variants=("covariance=diag",)),
        Row("euclidean_distances", "euclidean", "sklearn_euclidean", (LIMIT,)),
        Row("silhouette_score", "silhouette", "sklearn_silhouette", (SCALE,)),
        Row("silhouette_samples", "silhouette_samples", "sklearn_silhouette_samples", (SCALE,)),
        Row("davies_bouldin_score", "davies_bouldin", "sklearn_davies_bouldin",
            (CONVENTION, SCALE)),
        Row("adjusted_rand_score", "adjusted_rand", "sklearn_adjusted_rand"),
    ]),
    "scipy": Library("Python", "1.17.1", [
        Row("linkage", "linkage", "scipy_linkage"),
        Row("cut_tree", "cut_tree", "scipy_cut_tree", (FAULT,)),
        Row("fcluster", "cut_at_height", "scipy_cut_at_height"),
        Row("kmeans2", "kmeans", "scipy_kmeans"),
        Row("minkowski", "minkowski", "scipy_minkowski", (SCALE,)),
    ]),
    "pyclustering": Library("Python", "0.10.1.2", [
        Row("kmeans", "kmeans", "pyclustering_kmeans"),
        Row("kmedoids", "kmedoids", "pyclustering_kmedoids", (FAULT,), "medium"),
        Row("dbscan", "dbscan", "pyclustering_dbscan", variants=("excludes_self",)),
        Row("silhouette", "silhouette", "pyclustering_silhouette", (CONVENTION,)),
    ]),
    "biopython": Library("Python", "1.89", [
        Row("treecluster", "linkage", "biopython_linkage", (FAULT,),
            linkages=("single", "complete", "centroid")),
    ]),
    "dbscan": Library("Python", "1.0.0", [
        Row("DBSCAN", "dbscan", "dbscan_dbscan", (FAULT, SCALE),
            variants=("min_columns=2", "max_columns=20")),
    ]),
    "hdbscan": Library("Python", "0.8.44", [
        Row("HDBSCAN", "hdbscan", "hdbscan_hdbscan", variants=("excludes_self",)),
        Row("validity_index", "dbcv", "hdbscan_dbcv", (SCALE,)),
    ]),
    "fastcluster": Library("Python", "1.3.0", [
        Row("linkage", "linkage", "fastcluster_linkage"),
    ]),
    "kmedoids": Library("Python", "0.5.5", [
        Row("fasterpam", "kmedoids", "kmedoids_fasterpam", metric="precomputed"),
        Row("alternating", "kmedoids", "kmedoids_alternating", metric="precomputed",
            variants=("alternating",)),
    ]),
    "kmodes": Library("Python", "0.12.2", [
        Row("KModes", "kmodes", "kmodes_kmodes"),
        Row("KPrototypes", "kprototypes", "kmodes_kprototypes", (LIMIT,), "medium"),
        Row("KPrototypes(init)", "kprototypes", "kmodes_kprototypes_from_rows", size="medium"),
    ]),
    "scikit-fuzzy": Library("Python", "0.5.0", [
        Row("cmeans", "fuzzy_cmeans", "skfuzzy_cmeans", (SCALE,)),
    ]),
    "faiss-cpu": Library("Python", "1.16.1", [
        Row("Kmeans", "kmeans", "faiss_kmeans", precision="float32"),
    ]),
    "opencv-python-headless": Library("Python", "5.1.0.95", [
        Row("kmeans", "kmeans", "opencv_kmeans", precision="float32"),
    ]),
    "genieclust": Library("Python", "1.3.0", [
        Row("adjusted_rand_score", "adjusted_rand", "genieclust_adjusted_rand"),
        Row("silhouette_index", "silhouette", "genieclust_silhouette"),
    ]),
    "r-base": Library("R", "4.5.3", [
        Row("hclust", "linkage", "stats_linkage"),
        Row("cutree(k)", "cut_tree", "stats_cut_tree"),
        Row("cutree(h)", "cut_at_height", "stats_cut_at_height"),
        Row('kmeans(algorithm="Lloyd")', "kmeans", "stats_kmeans"),
        Row("kmeans", "kmeans_own_start", "stats_kmeans_own_start"),
    ]),
    "r-cluster": Library("R", "2.1.8.3", [
        Row("pam", "kmedoids", "cluster_kmedoids"),
        Row("diana", "diana", "cluster_diana"),
        Row("silhouette", "silhouette_samples", "cluster_silhouette"),
    ]),
    "r-dbscan": Library("R", "1.2.4", [
        Row("dbscan", "dbscan", "dbscan_dbscan"),
        Row("extractDBSCAN", "dbscan", "dbscan_extract", variants=("border_noise",)),
        Row("optics", "optics", "dbscan_optics"),
        Row("dbcv", "dbcv", "dbscan_dbcv"),
    ]),
    "r-e1071": Library("R", "1.7_17", [
        Row("cmeans", "fuzzy_cmeans", "e1071_cmeans", (FAULT, LIMIT)),
    ]),
    "r-fpc": Library("R", "2.2_14", [
        Row("dbscan", "dbscan", "fpc_dbscan", (FAULT,)),
    ]),
    "r-mclust": Library("R", "6.1.3", [
        Row("Mclust", "gaussian_mixture", "mclust_gaussian_mixture", (LIMIT,)),
        Row("adjustedRandIndex", "adjusted_rand", "mclust_adjusted_rand"),
    ]),
    "ml-hclust": Library("JavaScript", "4.0.0", [
        Row("agnes", "linkage", "hclust_linkage", size="medium"),
    ]),
    "ml-distance": Library("JavaScript", "5.0.0", [
        Row("canberra", "canberra", "distance_canberra", (CONVENTION,)),
        Row("minkowski", "minkowski", "distance_minkowski", (SCALE,)),
        Row("cosine", "cosine_similarity", "distance_cosine"),
    ]),
    "ml-kmeans": Library("JavaScript", "7.0.1", [
        Row("kmeans", "kmeans", "kmeans_kmeans"),
    ]),
    "simple-statistics": Library("JavaScript", "8.0.0", [
        Row("kMeansCluster", "kmeans_own_start", "statistics_kmeans", (LIMIT,)),
        Row("silhouette", "silhouette_samples", "statistics_silhouette"),
    ]),
    "@turf/clusters-dbscan": Library("JavaScript", "7.5.1", [
        Row("clustersDbscan", "dbscan", "turf_dbscan", (FAULT,), metric="haversine"),
    ]),
    "commons-math3": Library("Java", "3.6.1", [
        Row("DBSCANClusterer", "dbscan", "", variants=("excludes_self",)),
        Row("KMeansPlusPlusClusterer", "kmeans_own_start", ""),
        Row("CanberraDistance", "canberra", ""),
    ]),
}  # fmt: skip
