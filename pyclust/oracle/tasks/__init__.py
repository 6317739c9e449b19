"""The tasks: what a function is asked, on which cases, and how its answer is judged.

Read task.py first. Each clustering task then has a file of its own name. The other files are:

cutting           cut_tree and cut_at_height, with their trees in cut_cases
partition_cases   what kmeans, kmeans_own_start, kmedoids and gaussian_mixture share
mixture_cases     the cases of gaussian_mixture
category_cases    what kmodes and kprototypes share
density_cases     what dbscan, hdbscan and optics share
tree_cases        what linkage and diana share
typical_distance  a length from which a case takes its gamma or its bandwidth
stored_places     centres and modes in a stored answer
numbers           every task whose answer is one number
index_cases       the small cases of the validity indices
distance_cases    the small cases of the distances
large_numbers     the large cases of both
"""

from .cutting import CUT_AT_HEIGHT, CUT_TREE
from .dbscan import DBSCAN
from .diana import DIANA
from .fuzzy_cmeans import FUZZY_CMEANS
from .gaussian_mixture import GAUSSIAN_MIXTURE
from .hdbscan import HDBSCAN
from .kmeans import KMEANS
from .kmeans_own_start import KMEANS_OWN_START
from .kmedoids import KMEDOIDS
from .kmodes import KMODES
from .kprototypes import KPROTOTYPES
from .linkage import LINKAGE
from .mean_shift import MEAN_SHIFT
from .numbers import NUMBERS
from .optics import OPTICS
from .silhouette_samples import SILHOUETTE_SAMPLES

TASKS = {
    "kmeans": KMEANS,
    "kmeans_own_start": KMEANS_OWN_START,
    "kmedoids": KMEDOIDS,
    "kmodes": KMODES,
    "kprototypes": KPROTOTYPES,
    "fuzzy_cmeans": FUZZY_CMEANS,
    "gaussian_mixture": GAUSSIAN_MIXTURE,
    "dbscan": DBSCAN,
    "hdbscan": HDBSCAN,
    "optics": OPTICS,
    "mean_shift": MEAN_SHIFT,
    "linkage": LINKAGE,
    "diana": DIANA,
    "cut_tree": CUT_TREE,
    "cut_at_height": CUT_AT_HEIGHT,
    "silhouette_samples": SILHOUETTE_SAMPLES,
    **NUMBERS,
}
