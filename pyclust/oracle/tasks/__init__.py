"""The tasks, a file for each. task.py says what they have in common."""

from .dbscan import DBSCAN
from .diana import DIANA
from .kmeans import KMEANS
from .kmedoids import KMEDOIDS
from .linkage import LINKAGE
from .numbers import NUMBERS

TASKS = {
    "kmeans": KMEANS,
    "kmedoids": KMEDOIDS,
    "dbscan": DBSCAN,
    "linkage": LINKAGE,
    "diana": DIANA,
    **NUMBERS,
}
