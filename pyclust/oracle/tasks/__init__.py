"""The tasks, a file for each. task.py says what they have in common."""

from .dbscan import DBSCAN
from .diana import DIANA
from .gaussian_mixture import GAUSSIAN_MIXTURE
from .hdbscan import HDBSCAN
from .kmeans import KMEANS
from .kmeans_own_start import KMEANS_OWN_START
from .kmedoids import KMEDOIDS
from .linkage import LINKAGE
from .numbers import NUMBERS
from .optics import OPTICS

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
    **NUMBERS,
}
