"""The tasks, a file for each. task.py says what they have in common."""

from .dbscan import DBSCAN
from .hdbscan import HDBSCAN
from .kmeans import KMEANS
from .kmedoids import KMEDOIDS
from .linkage import LINKAGE
from .numbers import NUMBERS
from .optics import OPTICS

TASKS = {
    "kmeans": KMEANS,
    "kmedoids": KMEDOIDS,
    "dbscan": DBSCAN,
    "hdbscan": HDBSCAN,
    "optics": OPTICS,
    "linkage": LINKAGE,
    **NUMBERS,
}
