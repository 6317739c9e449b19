"""The tasks: what a function is asked, on which cases, and how its answer is judged.

Read task.py first. Each clustering task then has a file of its own name. The other files are:

partition_cases  what kmeans, kmeans_own_start, kmedoids and gaussian_mixture share
density_cases    what dbscan, hdbscan and optics share
tree_cases       what linkage and diana share
numbers          every task whose answer is one number
index_cases      the small cases of the validity indices
distance_cases   the small cases of the distances
large_numbers    the large cases of both
"""

from .dbscan import DBSCAN
from .diana import DIANA
from .first_batch import FIRST_BATCH
from .gaussian_mixture import GAUSSIAN_MIXTURE
from .hdbscan import HDBSCAN
from .kmeans import KMEANS
from .kmeans_own_start import KMEANS_OWN_START
from .kmedoids import KMEDOIDS
from .linkage import LINKAGE
from .numbers import NUMBERS
from .optics import OPTICS
from .second_batch import SECOND_BATCH

TASKS = {
    "kmeans": KMEANS,
    "kmeans_own_start": KMEANS_OWN_START,
    "kmedoids": KMEDOIDS,
    "gaussian_mixture": GAUSSIAN_MIXTURE,
    "dbscan": DBSCAN,
    "hdbscan": HDBSCAN,
    "optics": OPTICS,
    "linkage": LINKAGE,
    "diana": DIANA,
    **FIRST_BATCH,
    **SECOND_BATCH,
    **NUMBERS,
}
