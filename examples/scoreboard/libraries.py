"""The libraries of the scoreboard, their versions, and the terms on which each is judged."""

from typing import NamedTuple


class Row(NamedTuple):
    function: str  # as the library names it
    task: str
    adapter: str  # the function of the language's adapter that calls it
    options: str = ""  # for pyclust conform


class Library(NamedTuple):
    language: str
    version: str
    rows: list[Row]


LIBRARIES = {
    "scikit-learn": Library("Python", "1.9.1", [
        Row("KMeans(tol=0)", "kmeans", "sklearn_kmeans"),
        Row("KMeans", "kmeans_own_start", "sklearn_kmeans_own_start", "--variants tolerance=1e-4"),
        Row("DBSCAN", "dbscan", "sklearn_dbscan"),
        Row("HDBSCAN", "hdbscan", "sklearn_hdbscan"),
        Row("OPTICS", "optics", "sklearn_optics"),
        Row("GaussianMixture", "gaussian_mixture", "sklearn_gaussian_mixture"),
        Row("euclidean_distances", "euclidean", "sklearn_euclidean"),
        Row("silhouette_score", "silhouette", "sklearn_silhouette"),
        Row("davies_bouldin_score", "davies_bouldin", "sklearn_davies_bouldin"),
        Row("adjusted_rand_score", "adjusted_rand", "sklearn_adjusted_rand"),
    ]),
    "scipy": Library("Python", "1.17.1", [
        Row("linkage", "linkage", "scipy_linkage"),
        Row("kmeans2", "kmeans", "scipy_kmeans"),
        Row("minkowski", "minkowski", "scipy_minkowski"),
    ]),
    "pyclustering": Library("Python", "0.10.1.2", [
        Row("kmeans", "kmeans", "pyclustering_kmeans"),
        Row("kmedoids", "kmedoids", "pyclustering_kmedoids"),
        Row("dbscan", "dbscan", "pyclustering_dbscan", "--variants excludes_self"),
        Row("silhouette", "silhouette", "pyclustering_silhouette"),
    ]),
    "biopython": Library("Python", "1.89", [
        Row("treecluster", "linkage", "biopython_linkage", "--linkages single,complete,centroid"),
    ]),
    "dbscan": Library("Python", "1.0.0", [
        Row("DBSCAN", "dbscan", "dbscan_dbscan", "--variants min_columns=2,max_columns=20"),
    ]),
    "hdbscan": Library("Python", "0.8.44", [
        Row("HDBSCAN", "hdbscan", "hdbscan_hdbscan", "--variants excludes_self"),
        Row("validity_index", "dbcv", "hdbscan_dbcv"),
    ]),
    "fastcluster": Library("Python", "1.3.0", [
        Row("linkage", "linkage", "fastcluster_linkage"),
    ]),
    "kmedoids": Library("Python", "0.5.5", [
        Row("fasterpam", "kmedoids", "kmedoids_fasterpam", "--metric precomputed"),
        Row("alternating", "kmedoids", "kmedoids_alternating",
            "--metric precomputed --variants alternating"),
    ]),
    "faiss-cpu": Library("Python", "1.16.1", [
        Row("Kmeans", "kmeans", "faiss_kmeans", "--precision float32"),
    ]),
    "opencv-python-headless": Library("Python", "5.1.0.95", [
        Row("kmeans", "kmeans", "opencv_kmeans", "--precision float32"),
    ]),
    "genieclust": Library("Python", "1.3.0", [
        Row("adjusted_rand_score", "adjusted_rand", "genieclust_adjusted_rand"),
        Row("silhouette_index", "silhouette", "genieclust_silhouette"),
    ]),
    "r-base": Library("R", "4.5.3", [
        Row("hclust", "linkage", "stats_linkage"),
        Row('kmeans(algorithm="Lloyd")', "kmeans", "stats_kmeans"),
        Row("kmeans", "kmeans_own_start", "stats_kmeans_own_start"),
    ]),
    "r-cluster": Library("R", "2.1.8.3", [
        Row("pam", "kmedoids", "cluster_kmedoids"),
        Row("diana", "diana", "cluster_diana"),
        Row("silhouette", "silhouette", "cluster_silhouette"),
    ]),
    "r-dbscan": Library("R", "1.2.4", [
        Row("dbscan", "dbscan", "dbscan_dbscan"),
        Row("extractDBSCAN", "dbscan", "dbscan_extract", "--variants border_noise"),
        Row("optics", "optics", "dbscan_optics"),
        Row("dbcv", "dbcv", "dbscan_dbcv"),
    ]),
    "r-fpc": Library("R", "2.2_14", [
        Row("dbscan", "dbscan", "fpc_dbscan"),
    ]),
    "r-mclust": Library("R", "6.1.3", [
        Row("Mclust", "gaussian_mixture", "mclust_gaussian_mixture"),
        Row("adjustedRandIndex", "adjusted_rand", "mclust_adjusted_rand"),
    ]),
    "ml-hclust": Library("JavaScript", "4.0.0", [
        Row("agnes", "linkage", "hclust_linkage",
            "--linkages single,complete,average,weighted,ward"),
        Row("agnes(centroid, median)", "linkage", "hclust_linkage", "--linkages centroid,median"),
    ]),
    "ml-distance": Library("JavaScript", "5.0.0", [
        Row("canberra", "canberra", "distance_canberra"),
        Row("minkowski", "minkowski", "distance_minkowski"),
        Row("cosine", "cosine_similarity", "distance_cosine"),
    ]),
    "ml-kmeans": Library("JavaScript", "7.0.1", [
        Row("kmeans", "kmeans", "kmeans_kmeans"),
    ]),
    "simple-statistics": Library("JavaScript", "8.0.0", [
        Row("kMeansCluster", "kmeans_own_start", "statistics_kmeans"),
        Row("silhouette", "silhouette", "statistics_silhouette"),
    ]),
    "@turf/clusters-dbscan": Library("JavaScript", "7.5.1", [
        Row("clustersDbscan", "dbscan", "turf_dbscan", "--metric haversine"),
    ]),
    "commons-math3": Library("Java", "3.6.1", [
        Row("DBSCANClusterer", "dbscan", "", "--variants excludes_self"),
        Row("KMeansPlusPlusClusterer", "kmeans_own_start", ""),
        Row("CanberraDistance", "canberra", ""),
    ]),
}  # fmt: skip
